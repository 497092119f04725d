#include <amk/encoders/weighted/encoder.hpp>
#include <amk/encoders/weighted/parts/tally.hpp>

namespace amk::weighted {

Tally::Tally(std::uint64_t max_literals, std::size_t most_kept_words)
    : BufferedSink(std::bind_front(&Tally::count, this)),
      max_literals_(max_literals),
      most_kept_words_(most_kept_words) {}

void Tally::count(std::span<const std::int32_t> words) {
  words_ += words.size();
  if (words_ - clauses() > max_literals_) {
    throw TooLarge(
        "the weighted constraints take the formula past the limit on literals; choose another "
        "encoding, or raise --max-literals");
  }
  if (!kept_all()) return kept_.clear();
  kept_.emplace_back(words.begin(), words.end());
}

FormulaSize Tally::size(int aux_vars) {
  flush();
  return {static_cast<std::uint64_t>(aux_vars), clauses(), words_ - clauses()};
}

void Tally::copy_to(ClauseSink& sink, int last_fixed, int shift) const {
  for (const std::vector<std::int32_t>& words : kept_) {
    std::int32_t* out = sink.room(words.size());
    unsigned clauses = 0;
    for (const std::int32_t word : words) {
      *out++ = word + (word > last_fixed ? shift : 0) - (word < -last_fixed ? shift : 0);
      clauses += word == 0 ? 1 : 0;
    }
    sink.commit(out, clauses);
  }
}

}  // namespace amk::weighted
