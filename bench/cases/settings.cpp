#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/cases/settings.hpp>
#include <amk/cnf/names.hpp>
#include <amk/engine/policy.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace amk {
namespace {

constexpr int max_n = 10'000'000;
constexpr std::size_t max_list_length = 100'000;
/// For the user's own problems, which the suite's limits were not made for.
constexpr double least_custom_seconds = 10;

struct SuiteDefaults {
  std::string_view name;
  Suite suite;
  int replicates;
  double seconds;
  std::uint64_t max_literals;
};

/// The ci suite's time limit is far above any of its cases, so that a busy runner causes no
/// timeout.
constexpr std::array<SuiteDefaults, 4> suites{{
    {"quick", Suite::quick, 10, 4, 6'000'000},
    {"ci", Suite::ci, 3, 20, 6'000'000},
    {"full", Suite::full, 15, 30, default_max_literals},
    {"integers", Suite::integers, 10, 4, 6'000'000},
}};

const SuiteDefaults& defaults_of(Suite suite) {
  return *std::ranges::find(suites, suite, &SuiteDefaults::suite);
}

void require_short_list(std::size_t length) {
  if (length > max_list_length) {
    throw LimitError(fmt::format("a list may have {} numbers at most", max_list_length));
  }
}

/// `12`, `4..24`, or with a step `10..100:10`.
std::vector<int> parse_range(const std::string& item, int least) {
  const std::size_t dots = item.find("..");
  const auto first = parse_integer(item.substr(0, dots), least, max_n);
  if (dots == std::string::npos) return {static_cast<int>(first)};
  const std::string rest = item.substr(dots + 2);
  const std::size_t colon = rest.find(':');
  const auto last = parse_integer(rest.substr(0, colon), first, max_n);
  const auto step =
      colon == std::string::npos ? 1 : parse_integer(rest.substr(colon + 1), 1, max_n);
  require_short_list(static_cast<std::size_t>((last - first) / step + 1));
  std::vector<int> numbers;
  for (auto number = first; number <= last; number += step) {
    numbers.push_back(static_cast<int>(number));
  }
  return numbers;
}

/// `n/2`, `3n/4`, `n-1` or `n/2+1`.
Bound parse_share_of_n(const std::string& item) {
  const std::size_t letter = item.find('n');
  const std::size_t sign = std::min(item.find_first_of("+-", letter), item.size());
  const std::string fraction = item.substr(letter + 1, sign - letter - 1);
  const std::string refusal = fmt::format("'{}' is no share of n, such as n/2, 3n/4 or n-1", item);
  if (!fraction.empty() && !fraction.starts_with('/')) throw InputError(refusal);
  try {
    Bound bound{.numerator = letter == 0 ? 1 : parse_integer(item.substr(0, letter), 1, max_n)};
    if (!fraction.empty()) bound.denominator = parse_integer(fraction.substr(1), 1, max_n);
    if (sign < item.size()) {
      bound.offset = (item[sign] == '-' ? -1 : 1) * parse_integer(item.substr(sign + 1), 0, max_n);
    }
    return bound;
  } catch (const InputError&) {
    throw InputError(refusal);
  }
}

void add_sizes(std::vector<int>& sizes, const std::string& item) {
  std::ranges::copy(parse_range(item, 1), std::back_inserter(sizes));
  require_short_list(sizes.size());
}

void add_bounds(std::vector<Bound>& bounds, const std::string& item) {
  if (item.find('n') != std::string::npos) {
    bounds.push_back(parse_share_of_n(item));
  } else {
    for (const int k : parse_range(item, 0)) bounds.push_back({.offset = k});
  }
  require_short_list(bounds.size());
}

}  // namespace

void Settings::declare(Command& command) {
  using Word = const std::string&;
  // Declares an --amk_ flag, and keeps a record of each time that it is given.
  const auto add = [&](Word name, Word shape, Word help, const Command::Setter& set) {
    const auto record = [this, name, is_list = shape == "LIST", set](Word word) {
      std::ranges::for_each(is_list ? split_list(word) : std::vector{word}, set);
      flags.push_back("--amk_" + name + "=" + word);
    };
    command.repeatable("--amk_" + name + " " + shape, record, help);
  };
  command.text("--benchmark_filter REGEX", filter,
               "Only cases whose name matches; -REGEX excludes");
  command.flag("--benchmark_list_tests", only_list, "Print the cases' names and stop");
  command
      .integer("--benchmark_repetitions N", replicates, 1, 10'000,
               "Replicates of each case; by default 10 (quick), 3 (ci) or 15 (full)")
      .shown_default("");
  // Workers repeat short cases and warm up by themselves.
  for (const char* name : {"--benchmark_min_time", "--benchmark_min_warmup_time"})
    command.option(name, [](Word) {}, "");
  command.flag("--amk_optimize", optimizing, "Prove the optimum of each --amk_model");
  add("suite", "NAME", "quick (the default), ci, full or integers",
      [&](Word word) { suite = find_by_name(suites, word, "suite").suite; });
  add("n", "LIST", "Only the workloads over n and k, at these n: 4,8,12 or 4..24 or 10..100:10",
      [&](Word item) { add_sizes(n, item); });
  add("k", "LIST", "The same for k, which may also be a share of n: n/2, 3n/4 or n-1",
      [&](Word item) { add_bounds(k, item); });
  add("solver", "LIST",
      "cadical, z3, with options as cadical+factor=1, or a program such as minisat",
      [&](Word item) { solvers.emplace_back(item); });
  for (const Catalogue& catalogue : catalogues()) {
    const std::string suffix = fmt::format(" ({})", catalogue.program);
    add(catalogue.input.name, "PATH", catalogue.input.help + suffix, [&](Word path) {
      choices[catalogue.input.name].push_back(path);
      is_custom = true;
    });
    for (const CaseFlag& factor : catalogue.factors) {
      add(factor.name, "LIST", factor.help + suffix,
          [&](Word item) { choices[factor.name].push_back(factor.spell(item)); });
    }
  }
  add("timeout", "SECONDS", "For one measurement",
      [&](Word word) { limits.seconds = parse_seconds(word); });
  add("memory", "SIZE", "For one measurement: 512M or 2G (the default)",
      [&](Word word) { limits.memory_bytes = parse_bytes(word); });
  limits.max_literals = 0;  // not said
  add("max_literals", "N", "A larger formula is not built", [&](Word word) {
    limits.max_literals = static_cast<std::uint64_t>(parse_integer(word, 1, 1'000'000'000'000));
  });
  add("seed", "N", "Replicate r uses the seed N + r; 1 by default",
      [&](Word word) { seed = static_cast<std::uint64_t>(parse_integer(word, 0, max_seed)); });
}

void Settings::complete() {
  if (optimizing && chosen("model").empty()) throw InputError("--amk_optimize needs --amk_model");
  if (optimizing) flags.emplace_back("--amk_optimize");
  if (!optimizing && narrows_optimizer())
    throw InputError("--amk_strategy and --amk_objective need --amk_optimize");
  const SuiteDefaults& usual = defaults_of(suite);
  is_custom |= !n.empty() || !k.empty();
  replicates_given = replicates > 0;
  if (!replicates_given) replicates = usual.replicates;
  if (!limits.seconds)
    limits.seconds = std::max(usual.seconds, is_custom ? least_custom_seconds : 0);
  if (limits.max_literals == 0)
    limits.max_literals = is_custom ? default_max_literals : usual.max_literals;
}

const std::vector<std::string>& Settings::chosen(std::string_view flag) const {
  static const std::vector<std::string> none;
  const auto found = choices.find(flag);
  return found == choices.end() ? none : found->second;
}

bool Settings::narrows_optimizer() const {
  return std::ranges::any_of(policy_options(), [&](const PolicyOption& option) {
    return option.has(PolicyOption::only_optimizing) && !chosen(option.flag).empty();
  });
}

std::string_view to_string(Suite suite) { return defaults_of(suite).name; }

}  // namespace amk
