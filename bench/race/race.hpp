#pragma once

#include <amk/bench/race/field.hpp>
#include <amk/bench/results/results.hpp>
#include <amk/support/process.hpp>

namespace amk {

/// The process `plots.race`, which decides what is measured and concludes.
class Referee {
 public:
  explicit Referee(const std::vector<std::string>& command);
  Referee(const Referee&) = delete;
  ~Referee();

  /// Sends a line and returns the line that answers it.
  Json ask(const Json& message);

 private:
  Json receive();

  Descriptor to_referee_;
  Descriptor from_referee_;
  pid_t process_;
};

struct RaceResult {
  /// An entry of the context's `amk_compare`.
  Json conclusion;
  std::vector<Json> rows;
  /// A wrong answer, or answers that disagree. There is then no verdict.
  bool unsound = false;
};

/// Races the field until the referee is done, the deadline comes, or Ctrl-C is pressed.
RaceResult run_race(Referee& referee, const NamedModel& model, const Field& field,
                    const Settings& settings, Clock::time_point deadline);

}  // namespace amk
