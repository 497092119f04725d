#pragma once

#include <amk/problems/hidato/board.hpp>

#include <bit>
#include <cstdint>

namespace amk::hidato {

using Bits = std::uint64_t;
inline constexpr std::size_t word_bits = 64;

constexpr Bits bit_of(Value value) { return Bits{1} << (value % word_bits); }

/// Calls `visit` with each value in the word of that index.
template <class Visit>
void for_each_bit(Bits bits, std::size_t word, Visit visit) {
  for (; bits != 0; bits &= bits - 1) {
    visit(word * word_bits + static_cast<std::size_t>(std::countr_zero(bits)));
  }
}

/// What is still possible: the values of each cell, as a bit set, and the links between cells that
/// the path may use. A (cell, value) pair that is left is a *candidate*.
class Domains {
 public:
  /// The words of a cell's bit set outside which it is empty.
  struct Extent {
    std::size_t begin;
    std::size_t end;
  };

  /// A clue's cell has its clue, and a blank cell every value.
  static Domains unpruned(const Board& board) { return Domains(board); }

  const Board& board() const { return *board_; }
  /// The number of cells, which is also the last value.
  std::size_t size() const { return links_.size(); }
  std::size_t words() const { return size() / word_bits + 1; }

  /// Bit v stands for value v. The words before the first and after the last may be read, and are
  /// 0.
  const Bits* bits(Cell cell) const { return &bits_[cell * (words() + 1) + 1]; }
  Extent extent(Cell cell) const { return extents_[cell]; }

  /// `value` may be 0 or size() + 1.
  bool has(Cell cell, Value value) const {
    return (bits(cell)[value / word_bits] & bit_of(value)) != 0;
  }
  bool is_empty(Cell cell) const { return extents_[cell].begin == extents_[cell].end; }
  /// The cell's only value, or 0.
  Value settled(Cell cell) const;
  /// The cell's lowest value from `least` on, or 0.
  Value next_value(Cell cell, Value least) const;
  template <class Visit>
  void for_each_value(Cell cell, Visit visit) const {
    for (std::size_t word = extents_[cell].begin; word < extents_[cell].end; ++word) {
      for_each_bit(bits(cell)[word], word, visit);
    }
  }
  std::size_t count_candidates() const;
  /// The share of the blank cells that are settled.
  double settled_share() const;

  /// Keeps the values in `keep(word)` for each word of the extent. True if any other was there.
  template <class Keep>
  bool narrow(Cell cell, Keep keep) {
    Bits* const row = &bits_[cell * (words() + 1) + 1];
    Extent& range = extents_[cell];
    Bits lost = 0;
    for (std::size_t word = range.begin; word < range.end; ++word) {
      const Bits kept = keep(word);
      lost |= row[word] & ~kept;
      row[word] &= kept;
    }
    while (range.begin < range.end && row[range.begin] == 0) ++range.begin;
    while (range.begin < range.end && row[range.end - 1] == 0) --range.end;
    return lost != 0;
  }
  bool remove(Cell cell, Value value);
  /// Keeps the values from `least` to `most`.
  bool confine(Cell cell, Value least, Value most);
  /// Leaves no candidate, for a puzzle that has no solution.
  void clear();

  const Neighbours& links(Cell cell) const { return links_[cell]; }
  void unlink(Cell a, Cell b) {
    links_[a].remove(b);
    links_[b].remove(a);
  }
  /// Whether `to` may hold the number after `from`'s.
  bool may_step(Cell from, Cell to) const;

 private:
  explicit Domains(const Board& board);

  const Board* board_;
  std::vector<Neighbours> links_;
  std::vector<Extent> extents_;
  std::vector<Bits> bits_;
};

/// One word of the set {v + 1 : v in row}.
inline Bits successors(const Bits* row, std::size_t word) {
  return row[word] << 1 | *(row + word - 1) >> (word_bits - 1);
}

/// One word of the set {v - 1 : v in row}.
inline Bits predecessors(const Bits* row, std::size_t word) {
  return row[word] >> 1 | row[word + 1] << (word_bits - 1);
}

/// One word of the set of the values from `least` to `most`.
inline Bits interval(Value least, Value most, std::size_t word) {
  if (word < least / word_bits || word > most / word_bits) return 0;
  const Bits from = word == least / word_bits ? ~(bit_of(least) - 1) : ~Bits{0};
  return word == most / word_bits ? from & ((bit_of(most) << 1) - 1) : from;
}

}  // namespace amk::hidato
