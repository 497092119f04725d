#pragma once

#include <amk/support/durable_file.hpp>

#include <map>

namespace amk {

/// A folder in which amk chooses the names. It replaces and deletes only what it wrote, as listed
/// in the folder's `.amk-report`: a line for each file, with its name, a tab and its CRC-32. A name
/// alone stands for any contents. plots/files.py keeps the same record.
class OutputFolder {
 public:
  using NameTest = std::function<bool(const std::string&)>;

  /// Makes the folder, or throws if it cannot be written. `is_ours` is asked about the files that
  /// the record does not name, as version 1.0 left some out.
  explicit OutputFolder(std::filesystem::path root, Recogniser is_ours = nullptr);

  std::filesystem::path path_of(const std::string& name) const { return root_ / name; }

  /// Throws UsageError if someone else's file has this name, or amk's own has since been edited.
  void require_free(const std::string& name) const;

  /// Writes a file aside. Until commit(), the folder stays as it is.
  void add(const std::string& name, const WriteFile& write);
  void add(const std::string& name, std::string_view contents) { add(name, writer_of(contents)); }

  /// Deletes amk's earlier files whose names are stale, and then puts the added ones in place.
  /// Whenever it is killed, the record covers all that stands.
  void commit(const NameTest& is_stale = nullptr);

 private:
  /// Names with their checksums, which are empty where any contents count.
  using Listing = std::multimap<std::string, std::string>;

  Listing read_record() const;
  void write_record(const Listing& listing) const;
  bool owns(const Listing& listing, const std::string& name) const;
  void require_free(const Listing& listing, const std::string& name) const;
  /// Of amk's files, those that are stale or about to be replaced.
  std::vector<std::string> outgoing(const Listing& listing, const NameTest& is_stale) const;

  std::filesystem::path root_;
  Recogniser is_ours_;
  std::map<std::string, Draft> drafts_;
};

}  // namespace amk
