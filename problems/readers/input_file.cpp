#include <amk/problems/readers/compression.hpp>
#include <amk/problems/readers/input_file.hpp>
#include <amk/problems/readers/limits.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

namespace amk {

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
            [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }) {
  if (path.empty()) throw InputError("the file name is empty");
  if (!file_) fail();
  std::array<char, magic_bytes> first{};
  opening_.assign(first.data(), read_stored(first));
  compression_ = compression_in(opening_);
  if (compression_) source_ = compression_->expanding(source_);
}

void InputFile::fail() const {
  throw InputError(fmt::format("{}: {}", name_, std::strerror(errno)));
}

std::size_t InputFile::read_stored(std::span<char> buffer) {
  const std::size_t kept = opening_.copy(buffer.data(), buffer.size());
  opening_.erase(0, kept);
  const std::size_t count = std::fread(buffer.data() + kept, 1, buffer.size() - kept, file_.get());
  if (std::ferror(file_.get()) != 0) fail();
  stored_bytes_ += count;
  return kept + count;
}

std::size_t InputFile::read(std::span<char> buffer) {
  std::size_t count = 0;
  // It stays set if the reading throws.
  if (std::exchange(has_ended_, true)) return 0;
  try {
    count = source_(buffer);
  } catch (const std::ios_base::failure&) {
    throw InputError(name_ + ": the compressed data is truncated or damaged");
  }
  if (count == 0) return 0;
  has_ended_ = false;
  bytes_read_ += count;
  if (bytes_read_ > free_expansion_bytes && bytes_read_ > stored_bytes_ * max_expansion) {
    throw LimitError(
        fmt::format("{}: expands more than {} times, the limit for a compressed model; if it is "
                    "meant to, decompress it first",
                    name_, max_expansion));
  }
  return count;
}

std::string InputFile::read_all(std::size_t most) {
  std::string text;
  std::array<char, 4096> block{};
  while (!has_ended_ && text.size() <= most) text.append(block.data(), read(block));
  return text;
}

void InputFile::check_for_damage() {
  std::vector<char> buffer(std::size_t{1} << 16);
  // Far enough for a checksum of most files, and too short to delay or hide the first error.
  while (compression_ && bytes_read_ + buffer.size() <= free_expansion_bytes && read(buffer) > 0) {
  }
}

}  // namespace amk
