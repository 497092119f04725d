#include <amk/bench/cases/suites.hpp>
#include <amk/cli/commands.hpp>
#include <amk/encoders/cardinality/encoding.hpp>
#include <amk/encoders/integer/encoding.hpp>
#include <amk/encoders/weighted/encoding.hpp>
#include <amk/engine/hidato/policy.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/problems/workloads/integer_workloads.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace amk {
namespace {

using Json = nlohmann::ordered_json;

/// What an encoding's entry has, whatever its table.
Json entry_of(const auto& encoding, const Json& particulars = Json::object()) {
  Json entry{{"name", encoding.name}};
  entry.update(particulars);
  entry["certified"] = encoding.is_certified();
  entry["paper"] = encoding.paper;
  return entry;
}

std::string_view certified_column(const Json& entry) {
  return entry["certified"] ? "certified  " : "no proofs  ";
}

Json catalogue() {
  Json all;
  for (const Encoding& encoding : encodings()) {
    all["encodings"].push_back(
        entry_of(encoding, {{"max_k", encoding.max_k ? Json(*encoding.max_k) : Json()},
                            {"arc_consistent", encoding.arc_consistent},
                            {"default", &encoding == &default_encoding()}}));
  }
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    all["weighted_encodings"].push_back(
        entry_of(encoding, {{"arc_consistent", encoding.arc_consistent}}));
  }
  for (const IntegerEncoding& encoding : integer_encodings()) {
    all["integer_encodings"].push_back({{"name", encoding.name}, {"paper", encoding.paper}});
  }
  for (const Strategy& strategy : strategies()) {
    all["strategies"].push_back({{"name", strategy.name}, {"summary", strategy.summary}});
  }
  for (const IncrementalEncoding& encoding : incremental_encodings()) {
    all["objective_encodings"].push_back(entry_of(encoding));
  }
  for (const hidato::Encoding& encoding : hidato::encodings()) {
    Json solvers = Json::array();
    for (const SolverLibrary& library : solver_libraries()) {
      if (encoding.sat || library.speaks_smt) solvers.push_back(library.name);
    }
    all["hidato_encodings"].push_back(
        {{"name", encoding.name}, {"solvers", solvers}, {"summary", encoding.summary}});
  }
  for (const SolverLibrary& library : solver_libraries()) {
    all["solvers"].push_back({{"name", library.name}, {"version", library.version()}});
  }
  const auto add_workload = [&](std::string_view name, std::string_view summary) {
    all["workloads"].push_back({{"name", name}, {"summary", summary}});
  };
  for (const Workload& workload : workloads()) add_workload(workload.name, workload.summary);
  add_workload(encode_workload, "Building at most k of n, with no solver");
  add_workload("Model", "Your own models: bench_amk --amk_model");
  add_workload("Hidato", "Puzzles: bench_hidato");
  for (const IntegerWorkload& workload : integer_workloads()) {
    all["integer_workloads"].push_back({{"name", workload.name}, {"summary", workload.summary}});
  }
  return all;
}

void print_catalogue(const Json& all) {
  const auto section = [&](const char* key, const char* title, const auto& describe) {
    fmt::print("{}\n", title);
    for (const Json& entry : all[key]) {
      fmt::print("  {:<14} {}\n", entry.value("name", ""), describe(entry));
    }
  };
  section("encodings", "Encodings", [](const Json& entry) {
    return fmt::format("{:<7}{:<16}{}{}{}", entry["max_k"].is_null() ? "any k" : "k = 1",
                       entry["arc_consistent"] ? "arc-consistent" : "weaker",
                       certified_column(entry), entry.value("paper", ""),
                       entry["default"] ? " (the default for -n)" : "");
  });
  fmt::print("  {:<14} Chooses and shapes these for each constraint: the default for a model\n",
             "Auto");
  section("weighted_encodings", "\nWeighted encodings (--weighted)", [](const Json& entry) {
    return fmt::format("{:<16}{}{}", entry["arc_consistent"] ? "arc-consistent" : "weaker",
                       certified_column(entry), entry.value("paper", ""));
  });
  section("integer_encodings", "\nInteger encodings (--integer)",
          [](const Json& entry) { return entry.value("paper", ""); });
  section("strategies", "\nStrategies of amk optimize (--strategy)",
          [](const Json& entry) { return entry.value("summary", ""); });
  section("objective_encodings", "\nObjective encodings (--objective)", [](const Json& entry) {
    return fmt::format("{}{}", certified_column(entry), entry.value("paper", ""));
  });
  section("hidato_encodings", "\nHidato encodings", [](const Json& entry) {
    const auto solvers = entry["solvers"].get<std::vector<std::string>>();
    return fmt::format("{:<13}{}", fmt::format("{}", fmt::join(solvers, ", ")),
                       entry.value("summary", ""));
  });
  section("solvers", "\nSolvers (or any DIMACS program; on z3 also the contender Native)",
          [](const Json& entry) { return entry.value("version", ""); });
  section("workloads", "\nWorkloads", [](const Json& entry) { return entry.value("summary", ""); });
  section("integer_workloads", "\nWorkloads of integers (--amk_suite=integers)",
          [](const Json& entry) { return entry.value("summary", ""); });
}

}  // namespace

void add_list_command(Command& amk) {
  const auto json = std::make_shared<bool>(false);
  Command command = amk.subcommand("list", "Show the encodings, solvers and workloads");
  command.flag("--json", *json, "As JSON");
  command.action([json] {
    if (*json) {
      fmt::print("{}\n", catalogue().dump(2));
    } else {
      print_catalogue(catalogue());
    }
    return exit_ok;
  });
}

}  // namespace amk
