#include <amk/bench/google/output_flags.hpp>
#include <amk/cnf/names.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

Format parse_format(const std::string& word) {
  struct Named {
    std::string_view name;
    Format format;
  };
  static constexpr std::array<Named, 3> formats{
      {{"console", Format::console}, {"json", Format::json}, {"csv", Format::csv}}};
  return find_by_name(formats, word, "format").format;
}

/// By the library's own rule.
bool is_truthy(const std::string& word) {
  return std::ranges::none_of(std::array{"false", "no", "off", "f", "n", "0"},
                              [&](const char* denial) { return same_name(word, denial); });
}

}  // namespace

std::vector<std::string> flags_from_environment() {
  std::vector<std::string> flags;
  const auto setting = [](std::string name) -> std::string {
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
    const char* const value = std::getenv(("BENCHMARK_" + name).c_str());
    return value ? value : "";
  };
  for (const char* name :
       {"filter", "repetitions", "out", "out_format", "format", "context", "color", "time_unit"}) {
    if (setting(name).empty()) continue;
    flags.push_back(fmt::format("--benchmark_{}={}", name, setting(name)));
  }
  for (const char* name :
       {"list_tests", "counters_tabular", "display_aggregates_only", "report_aggregates_only"}) {
    if (setting(name).empty()) continue;
    flags.push_back(fmt::format("--benchmark_{}={}", name, is_truthy(setting(name))));
  }
  return flags;
}

void add_users_context(Json& context, const Json& pairs) {
  for (const auto& item : pairs.items()) {
    if (item.key() == "amk_format" || !context.value(item.key(), Json("")).is_string()) {
      throw InputError(fmt::format("--benchmark_context: {} is amk's to set", item.key()));
    }
    context[item.key()] = item.value();
  }
}

void OutputFlags::declare(Command& command) {
  command.text("--benchmark_out FILE", file, "Write the results to this file");
  command.value("--benchmark_out_format NAME", file_format, parse_format,
                "json (the default), csv or console");
  command.value("--benchmark_format NAME", screen_format, parse_format,
                "The same for standard output; console by default");
  const auto add_pair = [this](const std::string& pair) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) throw InputError("'" + pair + "' must read KEY=VALUE");
    context[pair.substr(0, equals)] = pair.substr(equals + 1);
  };
  command.list("--benchmark_context", add_pair, "KEY=VALUE pairs to record");
  const auto wants_color = [automatic = color](const std::string& word) {
    return word == "auto" ? automatic : is_truthy(word);
  };
  command.value("--benchmark_color", color, wants_color, "auto (the default), true or false");
  command.flag("--benchmark_counters_tabular", tabular, "Counters in columns");
  command.flag("--benchmark_display_aggregates_only", display_aggregates,
               "No single replicates in the table");
  command.flag("--benchmark_report_aggregates_only", report_aggregates,
               "Nor in the file, which `amk report` then cannot judge");
  const auto refuse = [](const std::string&) {
    throw InputError("it would count the process that waits, not the worker");
  };
  command.option("--benchmark_perf_counters", refuse, "");
}

}  // namespace amk
