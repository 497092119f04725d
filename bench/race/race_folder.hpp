#pragma once

#include <amk/bench/race/race.hpp>

namespace amk {

/// What a race leaves behind, but for the report: the formulas, results.json and
/// recommendation.json.
class RaceFolder {
 public:
  /// Throws now if a file of the user's is in the way. `model_flags` are what a command
  /// needs to read a model as the race did.
  RaceFolder(const std::filesystem::path& root, const RaceStudy& study, Controller& controller,
             std::vector<std::string> model_flags);

  std::filesystem::path results_file() const;

  /// Replaces all that an earlier race left, in one step, and completes the result's conclusion
  /// with files and commands. Returns why formulas are missing, such as the deadline.
  std::vector<std::string> publish(RaceResult& result, Clock::time_point deadline);

 private:
  std::string formula_name(const NamedModel& model) const;
  std::string command_for(const char* verb, const Contender& contender,
                          const NamedModel& model) const;
  void hand_over(Json& conclusion, Clock::time_point deadline, std::vector<std::string>& failures);
  void describe_race(Json& conclusion) const;

  std::filesystem::path root_;
  /// Where files wait until the controller moves them in.
  std::filesystem::path drafts_;
  const RaceStudy& study_;
  Controller& controller_;
  std::vector<std::string> model_flags_;
  std::vector<std::string> inputs_;
};

}  // namespace amk
