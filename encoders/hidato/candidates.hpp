#pragma once

#include <amk/encoders/hidato/domains.hpp>

#include <span>

namespace amk::hidato {

/// The (cell, value) pairs of some domains, numbered from 0, and the rules of the puzzle as choices
/// among them. An encoding says what it means for a pair to hold.
class Candidates {
 public:
  using Id = std::uint32_t;
  using Ids = std::span<const Id>;

  /// Throws LimitError if the supports alone could pass `max_literals`. `domains` must outlive
  /// this.
  Candidates(const Domains& domains, std::uint64_t max_literals);

  const Domains& domains() const { return domains_; }
  std::size_t size() const { return pairs_.size(); }
  Cell cell(Id id) const { return pairs_[id].cell; }
  Value value(Id id) const { return pairs_[id].value; }

  /// By rising value.
  Ids of_cell(Cell cell) const { return run(by_cell_, cell_starts_, cell); }
  Ids of_value(Value value) const { return run(by_value_, value_starts_, value); }
  /// The pair must be a candidate.
  Id find(Cell cell, Value value) const;

  enum class Toward { successor, predecessor };

  /// Calls `visit(id, supports)`: if that pair holds, so does one of its supports, which are the
  /// next value in a linked cell. Leaves out what a settled cell already meets.
  template <class Visit>
  void for_each_support(Toward side, Visit visit) const {
    std::array<Id, 8> supports{};
    for (Id id = 0; id < size(); ++id) {
      const Value next = side == Toward::successor ? value(id) + 1 : value(id) - 1;
      if (next == 0 || next > domains_.size()) continue;
      std::size_t count = 0;
      bool is_met = false;
      for (const Cell other : domains_.links(cell(id))) {
        if (!domains_.has(other, next)) continue;
        supports[count++] = find(other, next);
        is_met |= of_cell(other).size() == 1;
      }
      if (!is_met) visit(id, Ids(supports.data(), count));
    }
  }

 private:
  struct Pair {
    std::uint16_t cell;
    std::uint16_t value;
  };

  static Ids run(const std::vector<Id>& ids, const std::vector<Id>& starts, std::size_t index) {
    return Ids(ids).subspan(starts[index], starts[index + 1] - starts[index]);
  }

  const Domains& domains_;
  std::vector<Pair> pairs_;
  std::vector<Id> by_cell_;
  std::vector<Id> cell_starts_;
  std::vector<Id> by_value_;
  std::vector<Id> value_starts_;
  /// For each word of each cell's bit set, the number of its first pair.
  std::vector<Id> word_starts_;
};

}  // namespace amk::hidato
