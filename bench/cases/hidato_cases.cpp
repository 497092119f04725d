#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/cases/puzzle_sets.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/cnf/names.hpp>
#include <amk/engine/hidato/solve.hpp>
#include <amk/problems/hidato/generator.hpp>

#include <nlohmann/json.hpp>

namespace amk {
namespace {

using hidato::NamedPuzzle;
using hidato::Tier;

bool is_worth_running(const hidato::Policy& policy, bool on_first_solver, Tier tier) {
  const hidato::Encoding& encoding = *policy.encoding;
  switch (tier) {
    case Tier::small:
      return true;
    case Tier::medium:
      return encoding.pruned;
    case Tier::large:
      return encoding.sat ? encoding.pruned && on_first_solver : encoding.guided;
    default:
      return encoding.guided && (on_first_solver || encoding.smt);
  }
}

/// The policy under each combination of switches that the settings ask for. A switch that does not
/// apply to the encoding stays as it is.
std::vector<hidato::Policy> with_switches(const hidato::Policy& plain, const Settings& settings) {
  std::vector<hidato::Policy> policies{plain};
  const auto vary = [&](const char* factor, const auto& set) {
    if (settings.chosen(factor).empty()) return;
    for (const hidato::Policy& policy : std::exchange(policies, {})) {
      for (const std::string& setting : settings.chosen(factor)) {
        hidato::Policy changed = policy;
        set(changed, setting);
        policies.push_back(changed.misfit() ? policy : changed);
      }
    }
  };
  vary("amo",
       [](hidato::Policy& policy, const auto& name) { policy.at_most_one = &find_encoding(name); });
  vary("prune", [](hidato::Policy& policy, const auto& word) { policy.prune = word == "on"; });
  vary("guide", [](hidato::Policy& policy, const auto& word) { policy.guide = word == "on"; });
  return policies;
}

/// What a suite shows of the switches when none is asked for: one change at a time.
std::vector<hidato::Policy> sample_switches(const hidato::Policy& plain, Tier tier) {
  std::vector<hidato::Policy> policies;
  const std::string_view name = plain.encoding->name;
  if (tier == Tier::small && (name == "Direct" || name == "Int")) {
    policies.emplace_back(plain).prune = false;
  }
  if (tier == Tier::large && name == "Direct") {
    for (const Encoding& encoding : encodings()) {
      if (encoding.max_k == 1) policies.emplace_back(plain).at_most_one = &encoding;
    }
  }
  if (tier == Tier::large && plain.guide && plain.encoding->sat) {
    policies.emplace_back(plain).guide = false;
  }
  return policies;
}

nlohmann::ordered_json to_rows(const hidato::Grid& grid) {
  nlohmann::ordered_json rows;
  for (std::size_t square = 0; square < grid.squares.size(); ++square) {
    rows[square / grid.columns].push_back(grid.squares[square]);
  }
  return rows;
}

void describe_hidato(nlohmann::ordered_json& context) {
  for (const hidato::Encoding& encoding : hidato::encodings()) {
    context["amk_hidato_encodings"][std::string(encoding.name)]["kind"] =
        encoding.smt ? "smt" : "sat";
  }
  const hidato::Grid puzzle = hidato::example_puzzle();
  context["amk_hidato_sample"] = {
      {"name", "example"},
      {"puzzle", to_rows(puzzle)},
      {"solution", to_rows(hidato::solve(puzzle, hidato::Policy()).solutions.at(0))}};
}

Case make_case(const NamedPuzzle& puzzle, const hidato::Policy& policy) {
  Keys keys{{"set", puzzle.set}, {"puzzle", puzzle.name}};
  if (policy.at_most_one) keys.emplace_back("amo", policy.at_most_one->name);
  if (policy.prune != policy.encoding->pruned) keys.emplace_back("prune", "off");
  if (policy.guide != policy.encoding->guided) keys.emplace_back("guide", "off");
  const auto job = [make = puzzle.make, policy](const Context& context) {
    return label_of(hidato::solve(make(), policy, context).answer);
  };
  return {"Hidato",
          std::string(policy.encoding->name),
          policy.solver,
          std::move(keys),
          puzzle.expected,
          job,
          {},
          describe_hidato};
}

std::vector<hidato::Policy> contenders(const Settings& settings, Tier tier) {
  const bool shows_switches =
      settings.suite != Suite::ci &&
      std::ranges::all_of(std::array{"puzzles", "amo", "prune", "guide"},
                          [&](auto flag) { return settings.chosen(flag).empty(); });
  const std::vector<SolverSpec> solvers = settings.solvers_or(linked_solvers());
  std::vector<hidato::Policy> policies;
  for (const SolverSpec& solver : solvers) {
    for (const hidato::Encoding& encoding : hidato::encodings()) {
      hidato::Policy plain(encoding);
      plain.solver = solver;
      if (plain.misfit() || !is_worth_running(plain, &solver == &solvers.front(), tier)) continue;
      std::ranges::copy(with_switches(plain, settings), std::back_inserter(policies));
      if (shows_switches)
        std::ranges::copy(sample_switches(plain, tier), std::back_inserter(policies));
    }
  }
  return policies;
}

std::vector<Case> hidato_cases(const Settings& settings) {
  std::vector<std::vector<hidato::Policy>> by_tier;
  for (const Tier tier : {Tier::small, Tier::medium, Tier::large, Tier::huge}) {
    by_tier.push_back(contenders(settings, tier));
  }
  const std::vector<std::string>& files = settings.chosen("puzzles");
  std::vector<Case> cases;
  for (const NamedPuzzle& puzzle :
       files.empty() ? hidato::suite_puzzles(settings.suite) : hidato::read_puzzle_sets(files)) {
    const std::string input = files.empty() ? "" : fingerprint(to_text(puzzle.make()));
    for (const hidato::Policy& policy : by_tier[static_cast<std::size_t>(puzzle.tier)]) {
      cases.emplace_back(make_case(puzzle, policy)).input = input;
      cases.back().file = puzzle.file;
    }
  }
  return cases;
}

std::string spell_switch(const std::string& word) {
  if (same_name(word, "on") || same_name(word, "off")) return same_name(word, "on") ? "on" : "off";
  throw InputError("'" + word + "' is neither on nor off");
}

}  // namespace

Catalogue hidato_catalogue() {
  const auto spell_encoding = [](const std::string& word) {
    return std::string(find_encoding(word).name);
  };
  return {"bench_hidato",
          "Measures Hidato encodings",
          {"puzzles", "Your own puzzle, or a folder of them"},
          {{"amo", "At-most-one encodings", spell_encoding},
           {"prune", "Pruning on, off, or on,off", spell_switch},
           {"guide", "Guidance on, off, or on,off", spell_switch}},
          false,
          hidato_cases};
}

}  // namespace amk
