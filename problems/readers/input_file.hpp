#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <streambuf>
#include <string>

namespace amk {

/// The bytes of a file or, for `-`, of standard input, with gzip, xz or bzip2 undone and their
/// checksums verified. Throws InputError, or LimitError if they expand too far.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  ~InputFile();

  /// What messages call the file.
  const std::string& name() const { return name_; }
  /// Returns how many bytes it read: 0 at the end.
  std::size_t read(std::span<char> buffer);
  /// A checksum comes after its text, so damage first shows as bad syntax. This reads on for a
  /// while, and throws if the file is damaged.
  void check_for_damage();

 private:
  class Stored;

  std::string name_;
  std::unique_ptr<Stored> stored_;
  /// Null if the file is not compressed.
  std::unique_ptr<std::streambuf> expanded_;
  std::uint64_t bytes_read_ = 0;
  bool has_ended_ = false;
};

}  // namespace amk
