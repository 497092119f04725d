#include <amk/encoders/hidato/domains.hpp>

namespace amk::hidato {

Domains::Domains(const Board& board)
    : board_(&board),
      links_(board.size()),
      extents_(board.size(), {0, words()}),
      bits_(board.size() * (words() + 1) + 1) {
  for (Cell cell = 0; cell < size(); ++cell) {
    links_[cell] = board.neighbours(cell);
    std::fill_n(&bits_[cell * (words() + 1) + 1], words(), ~Bits{0});
    confine(cell, 1, size());
    if (const Value clue = board.clue(cell)) confine(cell, clue, clue);
  }
}

Value Domains::settled(Cell cell) const {
  const auto [begin, end] = extents_[cell];
  const Bits word = bits(cell)[begin];
  if (end != begin + 1 || (word & (word - 1)) != 0) return 0;
  return begin * word_bits + static_cast<Value>(std::countr_zero(word));
}

Value Domains::next_value(Cell cell, Value least) const {
  const auto [begin, end] = extents_[cell];
  for (std::size_t word = std::max(begin, least / word_bits); word < end; ++word) {
    const Bits rest = bits(cell)[word] & interval(least, size(), word);
    if (rest != 0) return word * word_bits + static_cast<Value>(std::countr_zero(rest));
  }
  return 0;
}

std::size_t Domains::count_candidates() const {
  std::size_t count = 0;
  for (const Bits word : bits_) {
    if (word != 0) count += static_cast<std::size_t>(std::popcount(word));
  }
  return count;
}

double Domains::settled_share() const {
  double blanks = 0;
  double settled_blanks = 0;
  for (Cell cell = 0; cell < size(); ++cell) {
    if (board_->clue(cell) != 0) continue;
    ++blanks;
    if (settled(cell) != 0) ++settled_blanks;
  }
  return blanks > 0 ? settled_blanks / blanks : 0;
}

bool Domains::remove(Cell cell, Value value) {
  return narrow(cell, [&](std::size_t word) { return ~interval(value, value, word); });
}

bool Domains::confine(Cell cell, Value least, Value most) {
  return narrow(cell, [&](std::size_t word) { return interval(least, most, word); });
}

void Domains::clear() {
  for (Cell cell = 0; cell < size(); ++cell) {
    narrow(cell, [](std::size_t) { return Bits{0}; });
  }
}

bool Domains::may_step(Cell from, Cell to) const {
  for (std::size_t word = extents_[to].begin; word < extents_[to].end; ++word) {
    if ((successors(bits(from), word) & bits(to)[word]) != 0) return true;
  }
  return false;
}

}  // namespace amk::hidato
