#include <amk/encoders/weighted/encoder.hpp>
#include <amk/encoders/weighted/parts/tally.hpp>

#include <algorithm>

namespace amk::weighted {
namespace {

constexpr std::size_t block_words = 1 << 13;

}  // namespace

FormulaSize Tally::size(int aux_vars) const {
  const std::uint64_t literals = filled_words_ + open_words().size() - clauses();
  if (literals > max_literals_) {
    throw TooLarge(
        "the weighted constraints take the formula past the limit on literals; choose another "
        "encoding, or raise --max-literals");
  }
  return {static_cast<std::uint64_t>(aux_vars), clauses(), literals};
}

void Tally::make_room(std::size_t words) {
  size(0);
  filled_words_ += open_words().size();
  if (kept_all()) {
    filled_.push_back({{open_.data(), cursor_}, clauses()});
  } else {
    filled_.clear();
  }
  open_.resize(std::max({open_.size(), words, block_words}));
  cursor_ = open_.data();
  limit_ = cursor_ + open_.size();
}

void Tally::copy_to(ClauseSink& sink, int last_fixed, int shift) const {
  const auto renamed = [=](std::int32_t word) {
    return word + (word > last_fixed ? shift : 0) - (word < -last_fixed ? shift : 0);
  };
  std::uint64_t copied = 0;
  const auto copy = [&](std::span<const std::int32_t> words, std::uint64_t clauses_so_far) {
    std::ranges::transform(words, sink.append(words.size(), clauses_so_far - copied), renamed);
    copied = clauses_so_far;
  };
  for (const Block& block : filled_) copy(block.words, block.clauses_so_far);
  copy(open_words(), clauses());
}

}  // namespace amk::weighted
