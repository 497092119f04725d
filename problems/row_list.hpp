#pragma once

#include <amk/problems/weighted_constraint.hpp>

#include <tuple>
#include <vector>

namespace amk {

/// Constraints or weighted constraints, with their literals or terms, the *items*, in one flat
/// array. A row that it hands out is valid until the next add().
template <class AnyConstraint, class Item>
class RowList {
 public:
  struct Iterator {
    using value_type = AnyConstraint;
    using difference_type = std::ptrdiff_t;

    const RowList* list = nullptr;
    std::size_t index = 0;

    AnyConstraint operator*() const { return (*list)[index]; }
    Iterator& operator++() { return *this = {list, index + 1}; }
    Iterator operator++(int) { return {list, index++}; }
    bool operator==(const Iterator&) const = default;
  };

  /// Copies the items, which must not be this list's own.
  void add(const AnyConstraint& row) {
    const auto& [items, at_least, at_most, guard] = row;
    items_.insert(items_.end(), items.begin(), items.end());
    entries_.push_back({items_.size(), at_least, at_most, guard});
  }

  std::size_t size() const { return entries_.size(); }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }
  AnyConstraint operator[](std::size_t index) const {
    const auto& [stop, at_least, at_most, guard] = entries_[index];
    return {std::span(items_).first(stop).subspan(start_of(index)), at_least, at_most, guard};
  }

  /// For putting them in another order.
  std::span<Item> items_of(std::size_t index) {
    return std::span(items_).first(entries_[index].end).subspan(start_of(index));
  }
  auto fields() { return std::tie(items_, entries_); }

 private:
  struct Entry {
    std::size_t end;
    Weight at_least;
    Weight at_most;
    std::optional<Lit> guard;
  };

  std::size_t start_of(std::size_t index) const { return index == 0 ? 0 : entries_[index - 1].end; }

  std::vector<Item> items_;
  std::vector<Entry> entries_;
};

}  // namespace amk
