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

/// What the shards of a sweep hold. A round, which is one replicate of all of a cell's cases,
/// counts from one origin only, a machine and a build, or its rows would not be pairs.
class StoredRows {
 public:
  /// Lines that are torn or damaged count as not measured.
  explicit StoredRows(const std::filesystem::path& folder);

  /// How many of a round's cases have a row that counts.
  std::size_t measured(const std::string& cell, int replicate) const;
  /// Whether this build on this machine has measured the case.
  bool measured_here(const Case& subject, int replicate) const;
  /// The row that counts, if there is one.
  std::optional<Json> row(const std::string& name, int replicate) const;

 private:
  using LinesByCase = std::map<std::string, std::string>;
  using LinesByOrigin = std::map<std::string, LinesByCase>;

  void add(const std::string& line);
  const LinesByCase& counted(const std::string& cell, int replicate) const;

  std::map<std::pair<std::string, int>, LinesByOrigin> rounds_;
};

}  // namespace amk
