#include <amk/bench/cases/chosen_policies.hpp>
#include <amk/bench/compare/field.hpp>
#include <amk/cnf/names.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>

#include <fmt/format.h>

#include <set>

namespace amk {
namespace {

/// The rest follow in the order of their table.
constexpr std::array<std::string_view, 6> usual_best_encodings{
    "Compact", "Totalizer", "ModTotalizer", "Knuth", "CardNetwork", "Adder"};
constexpr std::array<std::string_view, 4> usual_winners{"Totalizer/grouped", "Compact", "Totalizer",
                                                        "Native"};

/// A race changes one factor at a time, and seldom gets further than this from its start.
constexpr int most_changes = 3;

/// The level that leaves a policy as it is.
constexpr std::string_view unset = "default";

using Levels = std::vector<std::string>;

struct Factor {
  /// Of a PolicyOption.
  std::string flag;
  /// The most promising first.
  Levels levels;
};

/// What the user chose, if that has a built-in name; otherwise the usual levels and the programs.
Levels levels_of(const Levels& chosen, Levels usual) {
  if (!std::ranges::all_of(chosen, names_program)) return chosen;
  usual.insert(usual.begin(), std::string(unset));
  usual.insert(usual.begin() + 1, chosen.begin(), chosen.end());
  return usual;
}

class FieldMaker {
 public:
  FieldMaker(const std::vector<NamedModel>& models, const FieldRules& rules,
             const SolverSpec& solver)
      : models_(models), rules_(rules), solver_(solver) {
    for (const NamedModel& named : models) {
      const Model& model = *named.model;
      present_ |= traits_present(*named.stated, model);
      for (const Constraint row : model.constraints) {
        const Shape shape = Shape::of(row);
        if (!shape.trivial()) present_ |= PolicyOption::only_counters;
        has_at_most_one_ |= !shape.trivial() && shape.within(1);
        has_other_bounds_ |= !shape.within(1);
      }
    }
    // A weighted constraint may turn out to be any cardinality constraint.
    if (!has(PolicyOption::only_weights)) return;
    present_ |= PolicyOption::only_counters;
    has_other_bounds_ = true;
  }

  std::vector<Contender> make() const {
    std::vector<Factor> all = factors();
    int changes = rules_.is_study ? 1 : most_changes;
    if (rules_.is_study && names_its_contenders()) {
      std::erase_if(all, [&](const Factor& factor) { return rules_.chosen(factor.flag).empty(); });
      changes = std::numeric_limits<int>::max();
    }
    Contender usual;
    usual.policy.seed = rules_.seed;
    usual.solver = solver_;
    std::vector<Contender> field;
    vary(usual, all, changes, field);
    std::erase_if(field, [&](const Contender& one) {
      return !is_possible(one.policy, solver_, rules_.optimizing);
    });
    if (field.empty()) return field;
    for (const Factor& factor : all) usual.levels.emplace_back(factor.flag, unset);
    if (!rules_.is_study) field.push_back(usual);
    name_and_sift(field, all);
    for (const std::string& path : rules_.formulas) field.push_back(ready(path, usual));
    return field;
  }

 private:
  bool has(PolicyOption::Trait trait) const { return (present_ & trait) != 0; }

  /// Encoder programs alone join the usual field.
  bool names_its_contenders() const {
    if (rules_.choices.empty()) return !rules_.formulas.empty() || !rules_.programs.empty();
    return std::ranges::any_of(rules_.choices, [](const auto& list) {
      return !std::ranges::all_of(list.second, names_program);
    });
  }

  /// The last is varied first, so the optimiser's and then the encodings come early in a race.
  std::vector<Factor> factors() const {
    std::vector<Factor> all;
    for (const PolicyOption& option : policy_options()) {
      Levels usual = option.applies(present_) ? option.usual_values : Levels();
      // Which of these can take a model depends on its bounds.
      if (option.flag == "encoding") usual = usual_encodings();
      if (option.flag == "amo") usual = usual_at_most_one();
      all.insert(option.has(PolicyOption::only_optimizing) ? all.end() : all.begin(),
                 {option.flag, levels_of(rules_.chosen(option.flag), std::move(usual))});
    }
    return all;
  }

  void set(Policy& policy, const Factor& factor, const std::string& level) const {
    policy.set(factor.flag, level);
    if (policy.strategy == &strategies().front()) policy.strategy = nullptr;
    if (has_other_bounds_) policy = policy.for_any_count();
  }

  Levels usual_encodings() const {
    Levels names;
    if (solver_.offers_native()) names.emplace_back("Native");
    if (!has(PolicyOption::only_counters)) return names;
    names.insert(names.end(), usual_best_encodings.begin(), usual_best_encodings.end());
    for (const Encoding& encoding : encodings()) {
      if (!encoding.max_k || !has_other_bounds_) names.emplace_back(encoding.name);
    }
    return names;
  }

  Levels usual_at_most_one() const {
    Levels names;
    const bool wanted = has_at_most_one_ && has_other_bounds_ &&
                        std::ranges::all_of(rules_.chosen("encoding"), names_program);
    for (const Encoding& encoding : encodings()) {
      if (wanted && encoding.max_k) names.emplace_back(encoding.name);
    }
    return names;
  }

  /// Adds `base` at each setting of the factors in which few are off their first level.
  void vary(const Contender& base, std::span<const Factor> factors, int changes,
            std::vector<Contender>& field) const {
    if (factors.empty()) return field.push_back(base);
    const Factor& factor = factors.front();
    for (const std::string& level : factor.levels) {
      const int remaining = changes - (level == factor.levels.front() ? 0 : 1);
      if (remaining < 0) return;
      Contender varied = base;
      if (level != unset) set(varied.policy, factor, level);
      varied.levels.emplace_back(factor.flag, shown(level));
      vary(varied, factors.subspan(1), remaining, field);
    }
  }

  /// Keeps the first of each name.
  void name_and_sift(std::vector<Contender>& field, const std::vector<Factor>& factors) const {
    std::set<std::string> names;
    std::set<Keys::value_type> unmet;
    for (const Factor& factor : factors) {
      for (const std::string& level : rules_.chosen(factor.flag))
        unmet.emplace(factor.flag, shown(level));
    }
    std::vector<Contender> kept;
    for (Contender& contender : field) {
      contender.name = shown(contender.policy.name());
      if (!names.insert(contender.name).second) continue;
      contender.favourite = std::ranges::count(usual_winners, contender.name) > 0;
      for (const auto& level : contender.levels) contender.named |= unmet.erase(level) > 0;
      kept.push_back(std::move(contender));
    }
    field = std::move(kept);
  }

  Contender ready(const std::string& path, Contender usual) const {
    if (models_.size() > 1) throw InputError("--formula: a formula belongs to one model; give one");
    if (has(PolicyOption::only_integers))
      throw InputError("--formula: a formula does not tell a model's integers");
    usual.name = "formula:" + shown(path);
    usual.formula = std::make_shared<const ReadyFormula>(path);
    usual.named = true;
    usual.levels.clear();
    return usual;
  }

  const std::vector<NamedModel>& models_;
  const FieldRules& rules_;
  const SolverSpec& solver_;
  /// The traits of the options that bear on some model.
  int present_ = 0;
  bool has_at_most_one_ = false;
  bool has_other_bounds_ = false;
};

}  // namespace

std::vector<std::string> Contender::flags() const {
  if (program) return {"--program", program->name + "=" + program->command};
  return formula ? Levels{"--formula", formula->path} : policy.flags();
}

bool Contender::has_encoder_program() const { return names_program(policy.encodings_name()); }

std::vector<Contender> choose_field(const std::vector<NamedModel>& models,
                                    const FieldRules& rules) {
  std::vector<Contender> field;
  for (const SolverSpec& solver : rules.solvers) {
    for (Contender& contender : FieldMaker(models, rules, solver).make()) {
      if (rules.solvers.size() > 1) contender.name += " on " + shown(solver.label());
      field.push_back(std::move(contender));
    }
  }
  if (field.empty()) {
    throw InputError("no contender has these settings and runs on " + rules.solvers[0].label());
  }
  for (const RivalProgram& program : rules.programs) {
    const std::string name = shown(program.name);
    if (std::ranges::any_of(field, [&](const Contender& one) {
          return one.name == name || (!one.program && one.policy.encodings_name() == name);
        })) {
      throw InputError("--program: another contender is called " + name);
    }
    field.push_back({.name = name,
                     .policy = {},
                     .solver = rules.solvers[0],
                     .program = program,
                     .named = true});
  }
  return field;
}

std::string shown(std::string_view text) {
  std::string result;
  for (std::size_t slash = 0; (slash = text.find('/')) != std::string_view::npos;) {
    result.append(escape_name(text.substr(0, slash))).append("/");
    text.remove_prefix(slash + 1);
  }
  return result + escape_name(text);
}

}  // namespace amk
