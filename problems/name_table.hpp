#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace amk {

/// Ranks names by first appearance. With a million of them a look-up waits on memory, so this
/// probes one flat array where std::unordered_map would chase several pointers.
class NameTable {
 public:
  /// Counted from 0.
  int rank_of(std::string_view name) {
    if (names_.size() * 2 >= slots_.size()) grow();
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
    Slot& slot = probe(hash, [&](const Slot& other) {
      return other.hash == hash && names_[static_cast<std::size_t>(other.rank)] == name;
    });
    if (slot.rank < 0) {
      slot = {hash, static_cast<int>(names_.size())};
      names_.emplace_back(name);
    }
    return slot.rank;
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    /// Negative while the slot is free.
    int rank = -1;
  };

  /// The slot that matches, or else the free one where it would go.
  template <class Matches>
  Slot& probe(std::uint32_t hash, Matches matches) {
    for (std::size_t index = hash;; ++index) {
      Slot& slot = slots_[index & (slots_.size() - 1)];
      if (slot.rank < 0 || matches(slot)) return slot;
    }
  }

  void grow() {
    std::vector<Slot> old(std::max<std::size_t>(4, slots_.size() * 2));
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.rank >= 0) probe(slot.hash, [](const Slot&) { return false; }) = slot;
    }
  }

  /// A power of two in number, and at most half full.
  std::vector<Slot> slots_;
  std::vector<std::string> names_;
};

}  // namespace amk
