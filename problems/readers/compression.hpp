#pragma once

#include <amk/problems/readers/read_model.hpp>

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace amk {

/// How many of a file's first bytes tell its compression.
inline constexpr std::size_t magic_bytes = 6;

/// The text in `stored` if its `opening` bytes show gzip, bzip2, xz, LZMA or Zstandard, and
/// otherwise null. The source throws std::ios_base::failure if the data is cut or damaged.
ByteSource expanding(std::string_view opening, const ByteSource& stored);
/// The program that does the same under `-dc`, or nothing.
std::string_view expander_for(std::string_view opening);

using WriteStream = std::function<void(std::FILE*)>;

/// Writes what `write` does, compressed if the name ends in `.gz`, `.bz2`, `.xz`, `.lzma` or
/// `.zst`. The caller checks the stream for errors.
WriteStream compressing(const std::filesystem::path& path, const WriteStream& write);

/// The name without such an ending.
std::filesystem::path uncompressed(std::filesystem::path path);

}  // namespace amk
