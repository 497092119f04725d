#include <amk/cnf/errors.hpp>
#include <amk/problems/readers/input_file.hpp>
#include <amk/problems/readers/limits.hpp>

#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <vector>

namespace amk {
namespace {

namespace io = boost::iostreams;

constexpr std::streamsize block_bytes = 1 << 16;

template <class Decompressor, class Source>
std::unique_ptr<std::streambuf> expanding(Source& source) {
  auto chain = std::make_unique<io::filtering_istreambuf>();
  chain->push(Decompressor(), block_bytes);
  chain->push(boost::ref(source), block_bytes);
  return chain;
}

}  // namespace

/// The bytes as they are stored, as a source for Boost.Iostreams. A pipe cannot be rewound, so the
/// first few, which tell the compression, are kept.
class InputFile::Stored : public io::source {
 public:
  Stored(const std::string& path, const std::string& name)
      : name_(name), file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close_file) {
    if (!file_) fail();
    opening_.resize(fetch(opening_.data(), opening_.size()));
  }

  bool starts_with(std::string_view magic) const { return opening_.starts_with(magic); }
  std::uint64_t bytes_read() const { return bytes_read_; }

  /// -1 at the end.
  std::streamsize read(char* buffer, std::streamsize room) {
    const auto size = static_cast<std::size_t>(room);
    std::size_t count = opening_.copy(buffer, size);
    opening_.erase(0, count);
    count += fetch(buffer + count, size - count);
    return count == 0 ? -1 : static_cast<std::streamsize>(count);
  }

 private:
  static int close_file(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

  std::size_t fetch(char* buffer, std::size_t size) {
    const std::size_t count = std::fread(buffer, 1, size, file_.get());
    if (std::ferror(file_.get()) != 0) fail();
    bytes_read_ += count;
    return count;
  }

  [[noreturn]] void fail() const {
    throw InputError(fmt::format("{}: {}", name_, std::strerror(errno)));
  }

  const std::string& name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string opening_ = std::string(8, '\0');
  std::uint64_t bytes_read_ = 0;
};

InputFile::InputFile(const std::string& path) : name_(path == "-" ? "<stdin>" : path) {
  if (path.empty()) throw InputError("the model's file name is empty");
  stored_ = std::make_unique<Stored>(path, name_);
  if (stored_->starts_with("\x1F\x8B")) {
    expanded_ = expanding<io::gzip_decompressor>(*stored_);
  } else if (stored_->starts_with("\3757zXZ")) {
    expanded_ = expanding<io::lzma_decompressor>(*stored_);
  } else if (stored_->starts_with("BZh")) {
    expanded_ = expanding<io::bzip2_decompressor>(*stored_);
  }
}

InputFile::~InputFile() = default;

std::size_t InputFile::read(std::span<char> buffer) {
  std::streamsize count = 0;
  // It stays set if the reading throws.
  if (std::exchange(has_ended_, true)) return 0;
  try {
    count = expanded_ ? expanded_->sgetn(buffer.data(), std::ssize(buffer))
                      : stored_->read(buffer.data(), std::ssize(buffer));
  } catch (const std::ios_base::failure&) {
    throw InputError(name_ + ": the compressed data is truncated or damaged");
  }
  if (count <= 0) return 0;
  has_ended_ = false;
  bytes_read_ += static_cast<std::uint64_t>(count);
  if (bytes_read_ > free_expansion_bytes && bytes_read_ > stored_->bytes_read() * max_expansion) {
    throw LimitError(
        fmt::format("{}: expands more than {} times, the limit for a compressed model; if it is "
                    "meant to, decompress it first",
                    name_, max_expansion));
  }
  return static_cast<std::size_t>(count);
}

void InputFile::check_for_damage() {
  std::vector<char> buffer(block_bytes);
  // Far enough for a checksum of most files, and too short to delay or hide the first error.
  while (expanded_ && bytes_read_ + buffer.size() <= free_expansion_bytes && read(buffer) > 0) {
  }
}

}  // namespace amk
