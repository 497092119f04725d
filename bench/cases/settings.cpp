#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/cases/settings.hpp>
#include <amk/cnf/names.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace amk {
namespace {

constexpr int max_n = 10'000'000;
constexpr std::size_t max_list_length = 100'000;
constexpr std::uint64_t default_memory = std::uint64_t{2} << 30;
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
constexpr std::array<SuiteDefaults, 3> suites{{
    {"quick", Suite::quick, 7, 4, 6'000'000},
    {"ci", Suite::ci, 3, 20, 6'000'000},
    {"full", Suite::full, 15, 30, default_max_literals},
}};

const SuiteDefaults& defaults_of(Suite suite) {
  return *std::ranges::find(suites, suite, &SuiteDefaults::suite);
}

/// Adds `12` or `4..24`.
void add_numbers(std::vector<int>& numbers, const std::string& item, int least) {
  const std::size_t dots = item.find("..");
  const auto first = parse_integer(item.substr(0, dots), least, max_n);
  const auto last =
      dots == std::string::npos ? first : parse_integer(item.substr(dots + 2), first, max_n);
  if (numbers.size() + static_cast<std::size_t>(last - first) >= max_list_length) {
    throw LimitError(fmt::format("a list may have {} numbers at most", max_list_length));
  }
  for (auto number = first; number <= last; ++number) numbers.push_back(static_cast<int>(number));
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
  flags.value("suite", "NAME", "quick (the default), ci or full", [&](const std::string& word) {
    settings.suite = find_by_name(suites, word, "suite").suite;
  });
  flags.list("n", "Only the workloads over n and k, at these n: 4,8,12 or 4..24",
             [&](const std::string& item) { add_numbers(settings.n, item, 1); });
  flags.list("k", "The same for k",
             [&](const std::string& item) { add_numbers(settings.k, item, 0); });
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
               "Replicates of each case; by default 7 (quick), 3 (ci) or 15 (full)")
      .shown_default("");
  // Workers repeat short cases and warm up by themselves.
  for (const char* name : {"--benchmark_min_time", "--benchmark_min_warmup_time"}) {
    command.option(name, [](const std::string&) {}, "").hidden();
  }
  FlagSet flags{command, *settings};
  declare_problems(flags, *settings);
  declare_choices(flags, *settings);
  declare_limits(flags, *settings);
  return [settings] { return with_defaults(*settings); };
}

}  // namespace amk
