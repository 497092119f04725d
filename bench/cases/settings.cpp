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

/// Declares --amk_ flags, and keeps a record of those that are given.
struct FlagSet {
  Command& command;
  Settings& settings;

  void value(const std::string& name, const std::string& shape, const std::string& help,
             const Command::Setter& set) {
    const auto record = [&given = settings.flags, name, set](const std::string& word) {
      set(word);
      given.push_back("--amk_" + name + "=" + word);
    };
    command.repeatable("--amk_" + name, record, help).value_name(shape);
  }

  void list(const std::string& name, const std::string& help, const Command::Setter& add) {
    value(name, "LIST", help,
          [add](const auto& word) { std::ranges::for_each(split_list(word), add); });
  }
};

void declare_problems(FlagSet& flags, Settings& settings) {
  flags.value(
      "suite", "NAME", "quick (the default), ci, full or integers",
      [&](const std::string& word) { settings.suite = find_by_name(suites, word, "suite").suite; });
  flags.list("n", "Only the workloads over n and k, at these n: 4,8,12 or 4..24 or 10..100:10",
             [&](const std::string& item) { add_sizes(settings.n, item); });
  flags.list("k", "The same for k, which may also be a share of n: n/2, 3n/4 or n-1",
             [&](const std::string& item) { add_bounds(settings.k, item); });
}

void declare_choices(FlagSet& flags, Settings& settings) {
  flags.list("solver",
             "cadical, z3, with options as cadical+factor=1, or a program such as minisat",
             [&](const std::string& item) { settings.solvers.emplace_back(item); });
  for (const Catalogue& catalogue : catalogues()) {
    const std::string suffix = fmt::format(" ({})", catalogue.program);
    flags.value(catalogue.input.name, "PATH", catalogue.input.help + suffix,
                [&](const std::string& path) {
                  settings.choices[catalogue.input.name].push_back(path);
                  settings.is_custom = true;
                });
    for (const CaseFlag& factor : catalogue.factors) {
      flags.list(factor.name, factor.help + suffix, [&](const std::string& item) {
        settings.choices[factor.name].push_back(factor.spell(item));
      });
    }
  }
}

void declare_limits(FlagSet& flags, Settings& settings) {
  flags.value("timeout", "SECONDS", "For one measurement",
              [&](const std::string& word) { settings.limits.seconds = parse_seconds(word); });
  flags.value("memory", "SIZE", "For one measurement: 512M or 2G (the default)",
              [&](const std::string& word) { settings.limits.memory_bytes = parse_bytes(word); });
  flags.value("max_literals", "N", "A larger formula is not built", [&](const std::string& word) {
    settings.limits.max_literals =
        static_cast<std::uint64_t>(parse_integer(word, 1, 1'000'000'000'000));
  });
  // Seeds stay exact as JSON numbers.
  flags.value("seed", "N", "Replicate r uses the seed N + r; 1 by default",
              [&](const std::string& word) {
                settings.seed = static_cast<std::uint64_t>(parse_integer(word, 0, 1LL << 52));
              });
}

Settings with_defaults(Settings settings) {
  const SuiteDefaults& suite = defaults_of(settings.suite);
  Limits& limits = settings.limits;
  if (settings.optimizing && settings.chosen("model").empty()) {
    throw UsageError("--amk_optimize needs --amk_model");
  }
  if (settings.optimizing) settings.flags.emplace_back("--amk_optimize");
  if (!settings.optimizing && settings.narrows_optimizer()) {
    throw UsageError("--amk_strategy and --amk_objective need --amk_optimize");
  }
  settings.is_custom |= !settings.n.empty() || !settings.k.empty();
  if (settings.replicates == 0) settings.replicates = suite.replicates;
  if (!limits.memory_bytes) limits.memory_bytes = default_memory;
  if (!limits.seconds) {
    limits.seconds = std::max(suite.seconds, settings.is_custom ? least_custom_seconds : 0);
  }
  if (limits.max_literals == 0) {
    limits.max_literals = settings.is_custom ? default_max_literals : suite.max_literals;
  }
  return settings;
}

}  // namespace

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

std::function<Settings()> declare_settings(Command& command) {
  const auto settings = std::make_shared<Settings>();
  settings->limits.max_literals = 0;  // not said
  command
      .text("--benchmark_filter", settings->filter,
            "Only cases whose name matches; -REGEX excludes")
      .value_name("REGEX");
  command.flag("--benchmark_list_tests", settings->only_list, "Print the cases' names and stop");
  command
      .integer("--benchmark_repetitions", settings->replicates, 1, 10'000,
               "Replicates of each case; by default 10 (quick), 3 (ci) or 15 (full)")
      .shown_default("");
  // Workers repeat short cases and warm up by themselves.
  for (const char* name : {"--benchmark_min_time", "--benchmark_min_warmup_time"}) {
    command.option(name, [](const std::string&) {}, "").hidden();
  }
  command.flag("--amk_optimize", settings->optimizing, "Prove the optimum of each --amk_model");
  FlagSet flags{command, *settings};
  declare_problems(flags, *settings);
  declare_choices(flags, *settings);
  declare_limits(flags, *settings);
  return [settings] { return with_defaults(*settings); };
}

}  // namespace amk
