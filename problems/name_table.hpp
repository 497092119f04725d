#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace amk {

/// Ranks names by first appearance, from 0. With a million of them a look-up waits on memory, so
/// this probes one flat array where std::unordered_map would chase several pointers.
class NameTable {
 public:
  /// Adds the name if it is new.
  std::size_t rank_of(std::string_view name) {
    if (names_.size() * 2 >= slots_.size()) grow();
    const std::uint32_t hash = hash_of(name);
    Slot& slot = slots_[place_of(hash, name)];
    if (slot.rank == unused) {
      slot = {hash, static_cast<std::uint32_t>(names_.size())};
      names_.emplace_back(name);
    }
    return slot.rank;
  }

  std::optional<std::size_t> find(std::string_view name) const {
    const std::uint32_t rank = slots_[place_of(hash_of(name), name)].rank;
    return rank == unused ? std::nullopt : std::optional<std::size_t>(rank);
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  static constexpr std::uint32_t unused = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t rank = unused;
  };

  static std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
  }

  /// Of the name's slot, or else of the free one where it would go.
  std::size_t place_of(std::uint32_t hash, std::optional<std::string_view> name) const {
    for (std::size_t place = hash;; ++place) {
      place &= slots_.size() - 1;
      const Slot& slot = slots_[place];
      if (slot.rank == unused || (slot.hash == hash && names_[slot.rank] == name)) return place;
    }
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
      if (slot.rank != unused) slots_[place_of(slot.hash, std::nullopt)] = slot;
    }
  }

  /// A power of two in number, and at most half full.
  std::vector<Slot> slots_ = std::vector<Slot>(4);
  std::vector<std::string> names_;
};

}  // namespace amk
