#pragma once

#include <amk/bench/results/results.hpp>
#include <amk/support/process.hpp>

#include <map>

namespace amk {

/// Appends rows, one a line, to a new file in `folder`. No file is ever continued, so a torn line
/// stays a last line.
class ShardWriter {
 public:
  explicit ShardWriter(const std::filesystem::path& folder);
  /// The row then outlives a kill. A power cut may cost the last second's rows.
  void append(Json row);

 private:
  std::string path_;
  Descriptor file_;
  Clock::time_point synced_;
};

/// Follows the files of a folder as they grow.
class ShardReader {
 public:
  explicit ShardReader(std::filesystem::path folder) : folder_(std::move(folder)) {}
  /// Hands over each whole line that it has not yet read, the earliest file first.
  void read_new(const std::function<void(const std::string&)>& take);
  void skip_all();

 private:
  std::filesystem::path folder_;
  std::map<std::filesystem::path, std::uintmax_t> bytes_read_;
};

}  // namespace amk
