#pragma once

#include <amk/bench/compare/comparison.hpp>

namespace amk {

/// What `amk compare` leaves behind, but for the report: the formulas, results.json and
/// recommendation.json.
class ComparisonFolder {
 public:
  /// Throws now if a file of the user's is in the way. Files wait in `drafts` until the controller
  /// moves them in.
  ComparisonFolder(std::filesystem::path root, std::filesystem::path drafts, Comparison& comparison,
                   Controller& controller);

  std::filesystem::path results_file() const { return root_ / "results.json"; }

  /// Replaces all that an earlier comparison left, in one step, and notes the formulas in the
  /// conclusion. Returns why formulas are missing, such as the deadline.
  std::vector<std::string> publish(Json& conclusion, Clock::time_point deadline);

 private:
  std::string formula_name(const NamedModel& model) const;
  std::vector<std::string> write_formulas(Json& conclusion, Clock::time_point deadline) const;

  std::filesystem::path root_;
  std::filesystem::path drafts_;
  Comparison& comparison_;
  Controller& controller_;
  std::vector<std::string> inputs_;
};

}  // namespace amk
