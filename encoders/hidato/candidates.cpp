#include <amk/cnf/errors.hpp>
#include <amk/encoders/hidato/candidates.hpp>

#include <fmt/format.h>

#include <numeric>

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
  value_starts_.resize(domains.size() + 3);
  for (Cell cell = 0; cell < domains.size(); ++cell) {
    cell_starts_.push_back(static_cast<Id>(size()));
    for (std::size_t word = domains.extent(cell).begin; word < domains.extent(cell).end; ++word) {
      word_starts_[cell * domains.words() + word] = static_cast<Id>(size());
      for_each_bit(domains.bits(cell)[word], word, [&](Value value) {
        pairs_.push_back({static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(value)});
        ++value_starts_[value + 2];
      });
    }
  }
  cell_starts_.push_back(static_cast<Id>(size()));
  by_cell_.resize(size());
  std::iota(by_cell_.begin(), by_cell_.end(), 0);

  // A counting sort: each start is one place late until its run has been filled.
  std::partial_sum(value_starts_.begin(), value_starts_.end(), value_starts_.begin());
  by_value_.resize(size());
  for (const Id id : by_cell_) by_value_[value_starts_[value(id) + 1]++] = id;
}

Candidates::Id Candidates::find(Cell cell, Value value) const {
  const std::size_t word = value / word_bits;
  return word_starts_[cell * domains_.words() + word] +
         static_cast<Id>(std::popcount(domains_.bits(cell)[word] & (bit_of(value) - 1)));
}

}  // namespace amk::hidato
