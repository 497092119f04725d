// A compressed file gives its whole text or an error, however it is cut or damaged.

#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <gtest/gtest.h>
#include <tests/problems/readers/reading.hpp>
#include <unistd.h>
#include <zstd.h>

#include <filesystem>
#include <fstream>

namespace amk::test {
namespace {

namespace io = boost::iostreams;

/// With no counts in the header, either half of the text is a model that draws no warning.
const std::string first_half = "p cnf\n1 -2 3 0\n4 5 -6 0\n";
const std::string second_half = "-1 0\n7 8 9 0\n2 6 0\n";

template <class Compressor>
std::string packed(const Compressor& compressor, const std::string& text) {
  std::string bytes;
  io::filtering_ostream stream(compressor | io::back_inserter(bytes));
  stream << text;
  stream.reset();
  return bytes;
}

/// With a checksum, as the program zstd writes it.
struct Zstandard {};
std::string packed(Zstandard /*unused*/, const std::string& text) {
  std::string bytes(ZSTD_compressBound(text.size()), '\0');
  ZSTD_CCtx* const context = ZSTD_createCCtx();
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  bytes.resize(ZSTD_compress2(context, bytes.data(), bytes.size(), text.data(), text.size()));
  ZSTD_freeCCtx(context);
  return bytes;
}

template <class Compressor>
class Compression : public testing::Test {
 protected:
  ~Compression() override { std::filesystem::remove(path_); }

  static std::string compressed(const std::string& text) { return packed(Compressor(), text); }

  /// "whole", "another model", or the error after the file's name.
  std::string outcome(const std::string& bytes,
                      const std::string& text = first_half + second_half) {
    std::filesystem::remove(path_);  // overwriting would wait for the disk
    std::ofstream(path_, std::ios::binary) << bytes;
    try {
      const Model model = read_model(path_, [](const std::string&) {});
      return same_model(model, read_text(text).model) ? "whole" : "another model";
    } catch (const InputError& error) {
      return error.what() + path_.size();
    }
  }

  const std::string damaged = ": the compressed data is truncated or damaged";
  /// No format needs more bytes to be recognised.
  static constexpr std::size_t magic_bytes = 6;

 private:
  std::string path_ = testing::TempDir() + "amk-compression-" + std::to_string(getpid());
};

using Compressors =
    testing::Types<io::gzip_compressor, io::bzip2_compressor, io::lzma_compressor, Zstandard>;
TYPED_TEST_SUITE(Compression, Compressors);

TYPED_TEST(Compression, MembersAreJoined) {
  std::string text = first_half;
  std::string bytes = this->compressed(first_half) + this->compressed("");
  for (int member = 1; member <= 3; ++member) {
    std::string clauses;
    for (int line = 1; line < 9000; ++line) clauses += std::to_string(line * member) + " -7 0\n";
    text += clauses;
    bytes += this->compressed(clauses);
  }
  EXPECT_EQ(this->outcome(bytes, text), "whole");
}

TYPED_TEST(Compression, EveryCutInsideAMemberIsRefused) {
  const std::string first = this->compressed(first_half);
  const std::string both = first + this->compressed(second_half);
  ASSERT_EQ(this->outcome(both), "whole");
  for (std::size_t size = 0; size < both.size(); ++size) {
    const std::string outcome = this->outcome(both.substr(0, size));
    if (size < this->magic_bytes) {
      EXPECT_TRUE(outcome.starts_with(':')) << size << outcome;
    } else if (size != first.size()) {
      EXPECT_EQ(outcome, this->damaged) << size;
    }
  }
}

TYPED_TEST(Compression, NoFlippedBitChangesTheModel) {
  const std::string both = this->compressed(first_half) + this->compressed(second_half);
  for (std::size_t bit = 8 * this->magic_bytes; bit < 8 * both.size(); ++bit) {
    std::string bytes = both;
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << bit % 8));
    // Some bits, such as those of gzip's date, are covered by no checksum and mean nothing.
    const std::string outcome = this->outcome(bytes);
    EXPECT_TRUE(outcome == "whole" || outcome == this->damaged) << bit << outcome;
  }
}

}  // namespace
}  // namespace amk::test
