#pragma once

#include <amk/bench/race/batch.hpp>
#include <amk/bench/race/controller.hpp>

namespace amk {

struct RacePlan {
  /// What is left of the budget for measuring.
  double seconds = 0;
  /// What follows that, for the estimate of the time left.
  double closing_seconds = 0;
  int jobs = 1;
  std::optional<SlurmRequest> slurm;
};

struct RaceResult {
  /// As the controller gave it.
  Json conclusion;
  std::vector<Json> rows;
  /// A wrong answer, or answers that disagree. There is then no verdict.
  bool unsound = false;
  /// Of the plan's seconds.
  double left = 0;
};

/// Makes the runs that the controller asks for, until it is done, the time is up, or Ctrl-C is
/// pressed. What the journal holds is not measured again.
RaceResult run_race(const RaceStudy& study, Controller& controller, Journal& journal,
                    const RacePlan& plan);

}  // namespace amk
