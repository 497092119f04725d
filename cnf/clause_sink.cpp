#include <amk/cnf/clause_sink.hpp>

#include <algorithm>

namespace amk {

void ClauseSink::add_clauses(std::span<const std::int32_t> words) {
  // Piece by piece, so that a sink that streams need not hold them all.
  constexpr std::size_t piece = 1 << 12;
  while (!words.empty()) {
    std::size_t size = std::min(piece, words.size());
    while (words[size - 1] != 0) ++size;
    const auto part = words.first(size);
    std::ranges::copy(part, append(size, static_cast<std::uint64_t>(std::ranges::count(part, 0))));
    words = words.subspan(size);
  }
}

void BufferedSink::flush() {
  drain_({buffer_.data(), cursor_});
  cursor_ = buffer_.data();
}

void BufferedSink::make_room(std::size_t words) {
  flush();
  buffer_.resize(std::max({buffer_.size(), words, std::size_t{1} << 13}));
  cursor_ = buffer_.data();
  limit_ = cursor_ + buffer_.size();
}

}  // namespace amk
