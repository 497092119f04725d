#pragma once

#include <amk/engine/jobs/job.hpp>
#include <amk/solvers/solver_spec.hpp>

#include <nlohmann/json_fwd.hpp>

namespace amk {

using Keys = std::vector<std::pair<std::string, std::string>>;

/// One contender on one problem and solver. docs/results.md describes the names.
struct Case {
  std::string workload;
  std::string encoding;
  /// None where no solver runs.
  std::optional<SolverSpec> solver;
  Keys keys;
  /// The known answer, if there is one. Any other is `wrong`.
  std::optional<Answer> expected;
  /// Listing a case must be cheap, so what is costly belongs in here.
  Job job;
  /// For a problem from a user's file: its fingerprint, by which a sweep notices an edit.
  std::string input = {};
  /// If given, adds to a results file's context what a report needs to know of this kind of case.
  void (*describe)(nlohmann::ordered_json& context) = nullptr;
  /// Runs and checks users' encoder programs, before the job and outside its worker.
  std::function<void(const Limits&)> prepare = [](const Limits&) {};
  /// The user's file, which no output may replace.
  std::string file = {};
  /// Its costs count in units of 10 to the minus this.
  int decimals = 0;
  /// What the policy has to encode, such as `weights`. The report gives its advice by topic.
  std::string_view topic = {};
  /// With a topic: the flags that make the commands follow its policy.
  std::string flags = {};

  std::string name() const;
  /// The name without the encoding. The cases of one cell are the contenders of one verdict.
  std::string cell() const;
};

/// Users' text as one part of a name: `%`, `/`, control characters and stray bytes become %XX.
std::string escape_name(std::string_view text);

}  // namespace amk
