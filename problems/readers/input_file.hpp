#pragma once

#include <amk/problems/readers/compression.hpp>

#include <cstdio>
#include <memory>

namespace amk {

/// The bytes of a file or, for `-`, of standard input, with its compression undone and checksums
/// verified. Throws InputError, or LimitError if they expand too far.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(InputFile&&) = delete;

  /// What messages call the file.
  const std::string& name() const { return name_; }
  /// The program that would undo its compression, if it has any.
  std::string_view expander() const { return compression_ ? compression_->program : ""; }
  /// Returns how many bytes it read: 0 at the end.
  std::size_t read(std::span<char> buffer);
  /// The rest, but it stops once that is longer than `most`.
  std::string read_all(std::size_t most = std::string::npos);
  /// A checksum comes after its text, so damage first shows as bad syntax. This reads on for a
  /// while, and throws if the file is damaged.
  void check_for_damage();

 private:
  std::size_t read_stored(std::span<char> buffer);
  [[noreturn]] void fail() const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  /// A pipe cannot be rewound, so the first bytes, which tell the compression, are kept.
  std::string opening_;
  const Compression* compression_ = nullptr;
  ByteSource source_ = [this](std::span<char> buffer) { return read_stored(buffer); };
  std::uint64_t stored_bytes_ = 0;
  std::uint64_t bytes_read_ = 0;
  bool has_ended_ = false;
};

}  // namespace amk
