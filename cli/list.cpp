#include <amk/bench/cases/suites.hpp>
#include <amk/bench/results/json.hpp>
#include <amk/cli/commands.hpp>
#include <amk/encoders/cardinality/encoding.hpp>
#include <amk/encoders/integer/encoding.hpp>
#include <amk/encoders/weighted/encoding.hpp>
#include <amk/engine/hidato/policy.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/problems/workloads/integer_workloads.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace amk {
namespace {

/// The same entries as text and as JSON.
struct Listing {
  std::string text;
  Json json;
  std::string key;

  void begin(const std::string& json_key, std::string_view title) {
    key = json_key;
    text += fmt::format("{}{}\n", text.empty() ? "" : "\n", title);
  }

  void add_line(std::string_view name, std::string_view words) {
    text += fmt::format("  {:<14} {}\n", name, words);
  }

  /// The `columns` stand for the `fields` in the text.
  void add(std::string_view name, const Json& fields, std::string_view columns) {
    json[key].push_back({{"name", name}});
    json[key].back().update(fields);
    add_line(name, columns);
  }

  void add_summary(std::string_view name, std::string_view summary) {
    add(name, {{"summary", summary}}, summary);
  }

  void add_encoding(const auto& encoding, Json fields, std::string_view columns,
                    std::string_view remark = "") {
    fields.update({{"certified", encoding.is_certified()}, {"paper", encoding.paper}});
    const char* const proofs = encoding.is_certified() ? "certified" : "no proofs";
    add(encoding.name, fields, fmt::format("{}{}  {}{}", columns, proofs, encoding.paper, remark));
  }
};

void list_encodings(Listing& list) {
  const auto strength = [](const auto& encoding) {
    return fmt::format("{:<16}", encoding.arc_consistent ? "arc-consistent" : "weaker");
  };
  list.begin("encodings", "Encodings");
  for (const Encoding& one : encodings()) {
    const bool is_default = &one == &default_encoding();
    const Json fields{{"max_k", or_null(one.max_k)},
                      {"arc_consistent", one.arc_consistent},
                      {"default", is_default}};
    list.add_encoding(one, fields, (one.max_k ? "k = 1  " : "any k  ") + strength(one),
                      is_default ? " (the default for -n)" : "");
  }
  list.add_line("Auto", "Chooses and shapes these for each constraint: the default for a model");
  list.begin("weighted_encodings", "Weighted encodings (--weighted)");
  for (const WeightedEncoding& one : weighted_encodings())
    list.add_encoding(one, {{"arc_consistent", one.arc_consistent}}, strength(one));
  list.begin("integer_encodings", "Integer encodings (--integer)");
  for (const IntegerEncoding& one : integer_encodings())
    list.add(one.name, {{"paper", one.paper}}, one.paper);
  list.begin("strategies", "Strategies of amk optimize (--strategy)");
  for (const Strategy& one : strategies()) list.add_summary(one.name, one.summary);
  list.begin("objective_encodings", "Objective encodings (--objective)");
  for (const IncrementalEncoding& one : incremental_encodings()) list.add_encoding(one, {}, "");
  list.begin("hidato_encodings", "Hidato encodings");
  for (const hidato::Encoding& one : hidato::encodings()) {
    std::vector<std::string_view> solvers;
    for (const SolverLibrary& library : solver_libraries()) {
      if (one.sat || library.speaks_smt) solvers.push_back(library.name);
    }
    list.add(one.name, {{"solvers", solvers}, {"summary", one.summary}},
             fmt::format("{:<13}{}", fmt::to_string(fmt::join(solvers, ", ")), one.summary));
  }
}

}  // namespace

int list_command(Command& command) {
  bool json = false;
  command.flag("--json", json, "As JSON");
  command.parse();

  Listing list;
  list_encodings(list);
  list.begin("solvers", "Solvers (or any DIMACS program; on z3 also the contender Native)");
  for (const SolverLibrary& one : solver_libraries())
    list.add(one.name, {{"version", one.version()}}, one.version());
  list.begin("workloads", "Workloads");
  for (const Workload& one : workloads()) list.add_summary(one.name, one.summary);
  list.add_summary(encode_workload, "Building at most k of n, with no solver");
  list.add_summary("Model", "Your own models: bench_amk --amk_model");
  list.add_summary("Hidato", "Puzzles: bench_hidato");
  list.begin("integer_workloads", "Workloads of integers (--amk_suite=integers)");
  for (const IntegerWorkload& one : integer_workloads()) list.add_summary(one.name, one.summary);
  fmt::print("{}", json ? list.json.dump(2) + "\n" : list.text);
  return exit_ok;
}

}  // namespace amk
