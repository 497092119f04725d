#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/results/results.hpp>
#include <amk/engine/policy.hpp>
#include <amk/support/build_info.hpp>

#include <benchmark/benchmark.h>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>

#include <cmath>
#include <fstream>
#include <ranges>
#include <set>

namespace amk {
namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "";
}

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

Json machine_context() {
  const benchmark::CPUInfo& cpu = benchmark::CPUInfo::Get();
  const utsname system = system_names();
  return {{"date", fmt::format("{:%FT%T}+00:00", fmt::gmtime(std::time(nullptr)))},
          {"host_name", host_name()},
          {"executable", std::filesystem::read_symlink("/proc/self/exe").filename()},
          {"num_cpus", cpu.num_cpus},
          {"mhz_per_cpu", std::lround(cpu.cycles_per_second / 1e6)},
          {"cpu_scaling_enabled", cpu.scaling == benchmark::CPUInfo::ENABLED},
          {"load_avg", cpu.load_avg},
          {"amk_cpu", cpu_name()},
          {"amk_os", fmt::format("{} {} {}", system.sysname, system.release, system.machine)}};
}

/// Five digits are more than any timing holds, and keep files small.
double rounded(double value) { return std::stod(fmt::format("{:.5g}", value)); }

bool is_factor(std::string_view key_and_value) {
  return std::ranges::any_of(catalogues(), [&](const Catalogue& catalogue) {
    return std::ranges::count(catalogue.factors, key_and_value.substr(0, key_and_value.find(':')),
                              &CaseFlag::name) > 0;
  });
}

/// A row's name without what cannot change the answer: encoding, solver and factors.
std::string problem_of(const Json& row) {
  std::string problem;
  int position = 0;
  for (const auto range :
       std::views::split(row.at("run_name").get_ref<const std::string&>(), '/')) {
    const std::string_view part(range.begin(), range.end());
    if ((position == 0 || position > 2) && !is_factor(part)) problem.append(part).append("/");
    ++position;
  }
  return problem;
}

void add_bounds(Json& row, const Record& record) {
  const Record::Bounds& last = record.trace().back();
  if (last.cost) row["cost"] = *last.cost;
  row["lower_bound"] = last.proved;
  row["optimal"] = record.label == Label::sat;
  for (const auto& [seconds, cost, proved] : record.trace()) {
    row["trace"].push_back({rounded(seconds), or_null(cost), proved});
  }
}

/// What a row claims that another's checked solution shows to be false, if anything.
std::optional<std::string> refuted_claim(const Json& row, const Json& solved) {
  if (row.value("label", "") == "unsat") return "the answer was unsat";
  if (!row.contains("lower_bound") || !solved.contains("cost")) return std::nullopt;
  const bool is_better = row.contains("maximize") ? solved["cost"] > row["lower_bound"]
                                                  : solved["cost"] < row["lower_bound"];
  if (!is_better) return std::nullopt;
  return "no solution was to be better than " + to_text(row["lower_bound"]);
}

/// A spreadsheet must not take text, such as a solver's message, for a formula.
std::string csv_field(const Json& value) {
  if (!value.is_string()) return value.is_null() ? "" : to_text(value);
  const auto& text = value.get_ref<const std::string&>();
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

void warn_of_contention(const std::vector<Json>& rows) {
  double real = 0;
  double processor = 0;
  for (const Json& row : rows) {
    if (row.value("label", "") != "sat" && row.value("label", "") != "unsat") continue;
    real += row.value("real_time", 0.0);
    processor += row.value("cpu_time", 0.0);
  }
  if (real <= 1.2 * processor) return;
  fmt::print(stderr,
             "Warning: the machine was busy. Runs had a processor for {:.0f}% of their time.\n",
             100 * processor / real);
}

}  // namespace

std::string host_name() { return system_names().nodename; }

Json make_context(const Settings& settings, const std::vector<Cell>& cells) {
  Json context = machine_context();
  context.update({{"amk_format", std::to_string(results_format)},
                  {"amk_version", build_info.version},
                  {"amk_commit", build_info.commit},
                  {"amk_commit_date", build_info.commit_date},
                  {"amk_build_type", build_info.build_type},
                  {"amk_compiler", build_info.compiler},
                  {"amk_suite", to_string(settings.suite)},
                  {"amk_seed", settings.seed},
                  {"amk_replicates", settings.replicates},
                  {"amk_timeout_s", settings.limits.seconds.value_or(0)},
                  {"amk_memory_bytes", settings.limits.memory_bytes.value_or(0)},
                  {"amk_max_literals", settings.limits.max_literals},
                  {"amk_flags", settings.flags},
                  {"amk_solvers", Json::object()}});
  for (const Encoding& encoding : encodings()) {
    context["amk_encodings"][std::string(encoding.name)] = {
        {"max_k", or_null(encoding.max_k)},
        {"arc_consistent", encoding.arc_consistent},
        {"paper", encoding.paper}};
  }
  std::set<decltype(Case::describe)> told{nullptr};
  for (const Cell& cell : cells) {
    if (cell.front().solver) add_solver(context, *cell.front().solver);
    if (told.insert(cell.front().describe).second) cell.front().describe(context);
  }
  return context;
}

void add_solver(Json& context, const SolverSpec& solver) {
  Json& entry = context["amk_solvers"][escape_name(solver.label())];
  if (entry.is_null()) entry = {{"version", solver.version()}, {"options", solver.settings()}};
}

Json make_row(const Case& subject, const Record& measurement, const Settings& settings,
              int replicate) {
  Json row{{"name", subject.name()},
           {"run_name", subject.name()},
           {"run_type", "iteration"},
           {"repetitions", settings.replicates},
           {"repetition_index", replicate},
           {"threads", 1},
           {"iterations", 1},
           {"real_time", rounded(measurement.total_seconds() * 1e6)},
           {"cpu_time", rounded(measurement.cpu_seconds * 1e6)},
           {"time_unit", "us"},
           {"label", to_string(measurement.label)},
           {"seed", settings.seed_of(replicate)},
           {"simplify_s", rounded(measurement.seconds(Phase::simplify))},
           {"encode_s", rounded(measurement.seconds(Phase::encode))},
           {"load_s", rounded(measurement.seconds(Phase::load))},
           {"solve_s", rounded(measurement.seconds(Phase::solve))}};
  for (const auto& [name, value] : measurement.counters()) {
    const bool is_count = value == std::floor(value) && std::abs(value) < 0x1p53;
    if (!std::isfinite(value)) continue;
    row[std::string(name.view())] = is_count ? Json(std::llround(value)) : Json(value);
  }
  if (!measurement.trace().empty()) add_bounds(row, measurement);
  if (!measurement.trace().empty() && subject.decimals > 0) row["decimals"] = subject.decimals;
  if (!subject.input.empty()) row["input"] = subject.input;
  if (!subject.topic.empty()) row.update({{"topic", subject.topic}, {"flags", subject.flags}});
  if (subject.expected) row["expected"] = subject.expected == Answer::sat ? "sat" : "unsat";
  if (!measurement.note.view().empty()) row["note"] = measurement.note.view();
  row["host"] = host_name();
  return row;
}

void relabel_refuted(std::vector<Json>& rows) {
  std::map<std::string, const Json*> best_solved;
  for (const Json& row : rows) {
    if (row.value("label", "") != "sat" && !row.contains("cost")) continue;
    const Json*& best = best_solved[problem_of(row)];
    const bool is_better = best && row.contains("cost") &&
                           (row["cost"] > best->value("cost", Json())) == row.contains("maximize");
    if (!best || is_better) best = &row;
  }
  for (Json& row : rows) {
    const auto solved = best_solved.find(problem_of(row));
    if (solved == best_solved.end()) continue;
    if (const auto claim = refuted_claim(row, *solved->second)) {
      const std::string witness = solved->second->at("run_name");
      row["label"] = "wrong";
      row["note"] =
          fmt::format("contenders disagree: {}, but {} found a solution that passed the check",
                      *claim, witness);
    }
  }
}

bool report_faults(std::vector<Json>& rows) {
  warn_of_contention(rows);
  relabel_refuted(rows);
  std::set<std::string> reported;
  for (const Json& row : rows) {
    const std::string label = row.value("label", "");
    const std::string name = row.at("run_name");
    if ((label == "wrong" || label == "crash") && reported.insert(name).second) {
      fmt::print(stderr, "FAILED {}: {}: {}\n", name, label, row.value("note", ""));
    }
  }
  return !reported.empty();
}

std::string results_as_json(const Json& context, const std::vector<Json>& rows) {
  std::string text = "{\n\"context\": {";
  const char* separator = "\n";
  for (const auto& item : context.items()) {
    text += fmt::format("{}  {}: {}", std::exchange(separator, ",\n"), to_text(item.key()),
                        to_text(item.value()));
  }
  text += "\n},\n\"benchmarks\": [";
  separator = "\n";
  for (const Json& row : rows) text.append(std::exchange(separator, ",\n")).append(to_text(row));
  return text + "\n]\n}\n";
}

std::string results_as_csv(const std::vector<Json>& rows) {
  Json columns = Json::object();
  for (const Json& row : rows) columns.update(row);
  std::vector<std::string> names;
  for (const auto& item : columns.items()) names.push_back(item.key());
  std::string text = fmt::format("{}\n", fmt::join(names, ","));
  for (const Json& row : rows) {
    for (const std::string& name : names) text += csv_field(row.value(name, Json())) + ",";
    text.back() = '\n';
  }
  return text;
}

}  // namespace amk
