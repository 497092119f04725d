#pragma once

#include <amk/bench/results/results.hpp>
#include <amk/support/process.hpp>

#include <fstream>
#include <map>

namespace amk {

/// The runs of an unfinished race, one a line, in a hidden folder of its own. The controller always
/// asks the same of the same answers, so a race that was killed resumes by being told them again.
class Journal {
 public:
  /// A batch is one request of the controller's.
  struct Batch {
    /// By model, replicate and contender: the `result` for the controller, and the `row`.
    std::map<std::tuple<int, int, std::string>, Json> lines;
    /// The budget that was left after it, once it is over.
    std::optional<double> left;

    /// Whether every run of the block was made.
    bool has(const Json& block) const;
  };

  static std::filesystem::path folder_in(const std::filesystem::path& output) {
    return output / ".amk-race";
  }

  /// Continues the journal in `output` if it is of this race, and otherwise starts one. Throws
  /// InputError if a live race holds it.
  Journal(const std::filesystem::path& output, const std::string& race);

  const std::filesystem::path& folder() const { return folder_; }
  /// Processes that were forked from this one may append too.
  void append(const Json& line) const;
  void close_batch(const std::string& name, double left) const;
  /// With all that has been appended so far.
  const Batch& batch(const std::string& name);
  /// For a race that has come to its end.
  void discard() const { std::filesystem::remove_all(folder_); }

 private:
  std::filesystem::path folder_;
  Descriptor file_;
  std::ifstream unread_;
  std::map<std::string, Batch> batches_;
};

}  // namespace amk
