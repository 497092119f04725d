#include <amk/cnf/errors.hpp>
#include <amk/encoders/hidato/candidates.hpp>

#include <fmt/format.h>

namespace amk::hidato {

Candidates::Candidates(const Domains& domains, std::uint64_t max_literals) : domains_(domains) {
  constexpr std::size_t literals_per_pair = 20;
  const std::size_t count = domains.count_candidates();
  if (count * literals_per_pair > max_literals) {
    throw LimitError(
        fmt::format("{} (cell, value) pairs need about {} literals, and the limit is {}", count,
                    count * literals_per_pair, max_literals));
  }
  pairs_.reserve(count);
  word_starts_.resize(domains.size() * domains.words());
  by_cell_.resize(domains.size());
  by_value_.resize(domains.size() + 1);
  for (Cell cell = 0; cell < domains.size(); ++cell) {
    for (std::size_t word = domains.extent(cell).begin; word < domains.extent(cell).end; ++word) {
      word_starts_[cell * domains.words() + word] = static_cast<Id>(size());
      for_each_bit(domains.bits(cell)[word], word, [&](Value value) {
        by_cell_[cell].push_back(static_cast<Id>(size()));
        by_value_[value].push_back(static_cast<Id>(size()));
        pairs_.push_back({static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(value)});
      });
    }
  }
}

Candidates::Id Candidates::find(Cell cell, Value value) const {
  const std::size_t word = value / word_bits;
  return word_starts_[cell * domains_.words() + word] +
         static_cast<Id>(std::popcount(domains_.bits(cell)[word] & (bit_of(value) - 1)));
}

}  // namespace amk::hidato
