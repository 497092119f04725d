#pragma once

#include <amk/problems/readers/read_model.hpp>

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace amk {

/// How many of a file's first bytes tell its compression.
inline constexpr std::size_t magic_bytes = 6;

using WriteStream = std::function<void(std::FILE*)>;

struct Compression {
  std::string_view ending;
  /// What expands it, under `-dc`.
  std::string_view program;
  std::string_view magic;
  /// The result throws std::ios_base::failure if the data is cut or damaged.
  ByteSource (*expanding)(const ByteSource& stored);
  void (*write)(std::FILE* file, const WriteStream& write);
};

/// gzip, bzip2, xz, LZMA or Zstandard, by a file's first bytes; or null.
const Compression* compression_in(std::string_view opening);

/// Writes what `write` does, compressed if the name ends in `.gz`, `.bz2`, `.xz`, `.lzma` or
/// `.zst`. The caller checks the stream for errors.
WriteStream compressing(const std::filesystem::path& path, const WriteStream& write);

/// The name without such an ending.
std::filesystem::path uncompressed(std::filesystem::path path);

}  // namespace amk
