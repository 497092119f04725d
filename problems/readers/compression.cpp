#include <amk/cnf/names.hpp>
#include <amk/problems/readers/compression.hpp>

#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filter/zstd.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <lzma.h>
#include <zstd.h>

#include <array>

namespace amk {
namespace {

namespace io = boost::iostreams;
using Bytes = std::span<char>;

constexpr std::streamsize stored_block_bytes = 1 << 16;

void require_intact(bool is_intact) {
  if (!is_intact) throw std::ios_base::failure("damaged");
}

struct BoostSource : io::source {
  ByteSource bytes;

  std::streamsize read(char* buffer, std::streamsize room) const {
    const std::size_t count = bytes({buffer, buffer + room});
    return count == 0 ? -1 : static_cast<std::streamsize>(count);
  }
};

template <class Decompressor>
ByteSource through_filter(const ByteSource& stored) {
  const auto chain = std::make_shared<io::filtering_istreambuf>();
  chain->push(Decompressor(), stored_block_bytes);
  chain->push(BoostSource{{}, stored}, stored_block_bytes);
  return [chain](Bytes buffer) {
    return static_cast<std::size_t>(chain->sgetn(buffer.data(), std::ssize(buffer)));
  };
}

// A decoder's step takes from the front of both spans, and tells whether the data may end there.

/// The format before xz, for which Boost has no filter.
class LzmaDecoder {
 public:
  LzmaDecoder() {
    if (lzma_alone_decoder(&stream_, UINT64_MAX) != LZMA_OK) throw std::bad_alloc();
  }
  LzmaDecoder(const LzmaDecoder&) = delete;
  ~LzmaDecoder() { lzma_end(&stream_); }

  bool step(Bytes& in, Bytes& out) {
    require_intact(status_ == LZMA_OK);
    stream_.next_in = reinterpret_cast<const std::uint8_t*>(in.data());
    stream_.avail_in = in.size();
    stream_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    stream_.avail_out = out.size();
    status_ = lzma_code(&stream_, LZMA_RUN);
    if (status_ == LZMA_MEM_ERROR) throw std::bad_alloc();
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    return status_ == LZMA_STREAM_END;
  }

 private:
  lzma_stream stream_{};
  lzma_ret status_ = LZMA_OK;
};

/// Boost's filter takes a file that is cut short for a whole one.
class ZstdDecoder {
 public:
  bool step(Bytes& in, Bytes& out) {
    if (!context_) throw std::bad_alloc();
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(context_.get(), &to, &from);
    require_intact(ZSTD_isError(wanted) == 0);
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    return wanted == 0;
  }

 private:
  std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(),
                                                                   ZSTD_freeDCtx};
};

template <class Decoder>
ByteSource through_decoder(const ByteSource& stored) {
  struct State {
    Decoder decoder;
    std::array<char, stored_block_bytes> block{};
    Bytes unread;
    bool may_end = false;
  };
  return [state = std::make_shared<State>(), stored](Bytes buffer) {
    auto& [decoder, block, unread, may_end] = *state;
    Bytes room = buffer;
    while (room.size() == buffer.size()) {
      if (unread.empty()) unread = Bytes(block).first(stored(block));
      const bool is_at_end = unread.empty();
      if (is_at_end && may_end) break;
      may_end = decoder.step(unread, room);
      require_intact(!is_at_end || may_end || room.size() < buffer.size());
    }
    return buffer.size() - room.size();
  };
}

struct BoostSink : io::sink {
  std::FILE* file;

  std::streamsize write(const char* bytes, std::streamsize count) const {
    std::fwrite(bytes, 1, static_cast<std::size_t>(count), file);
    return count;
  }
};

template <class Compressor>
void compressed_by(std::FILE* file, const WriteStream& write) {
  io::filtering_ostreambuf chain;
  chain.push(Compressor());
  chain.push(BoostSink{{}, file});
  cookie_io_functions_t functions{};
  functions.write = [](void* cookie, const char* text, std::size_t count) -> ssize_t {
    return static_cast<io::filtering_ostreambuf*>(cookie)->sputn(
        text, static_cast<std::streamsize>(count));
  };
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> text(fopencookie(&chain, "w", functions),
                                                       std::fclose);
  if (!text) throw std::bad_alloc();
  write(text.get());
  text.reset();
  chain.pop();
}

// Like Python and PySAT, amk writes xz under the ending of its predecessor too.
constexpr std::array<Compression, 5> compressions{{
    {".gz", "gzip", "\x1F\x8B", through_filter<io::gzip_decompressor>,
     compressed_by<io::gzip_compressor>},
    {".bz2", "bzip2", "BZh", through_filter<io::bzip2_decompressor>,
     compressed_by<io::bzip2_compressor>},
    {".xz", "xz", "\3757zXZ", through_filter<io::lzma_decompressor>,
     compressed_by<io::lzma_compressor>},
    {".lzma", "xz", {"]\0\0", 3}, through_decoder<LzmaDecoder>, compressed_by<io::lzma_compressor>},
    {".zst", "zstd", "\x28\xB5\x2F\xFD", through_decoder<ZstdDecoder>,
     compressed_by<io::zstd_compressor>},
}};

const Compression* compression_of(const std::filesystem::path& path) {
  for (const Compression& compression : compressions) {
    if (same_name(path.extension().native(), compression.ending)) return &compression;
  }
  return nullptr;
}

}  // namespace

const Compression* compression_in(std::string_view opening) {
  for (const Compression& compression : compressions) {
    if (opening.starts_with(compression.magic)) return &compression;
  }
  return nullptr;
}

WriteStream compressing(const std::filesystem::path& path, const WriteStream& write) {
  const Compression* const compression = compression_of(path);
  if (compression == nullptr) return write;
  return [compression, write](std::FILE* file) { compression->write(file, write); };
}

std::filesystem::path uncompressed(std::filesystem::path path) {
  if (compression_of(path) != nullptr) path.replace_extension();
  return path;
}

}  // namespace amk
