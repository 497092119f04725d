#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/cnf/literal.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace amk {

/// Consecutive variables.
class VarBlock {
 public:
  VarBlock() = default;
  constexpr VarBlock(int before, int size) : before_(before), size_(size) {}

  constexpr std::size_t size() const { return static_cast<std::size_t>(size_); }
  constexpr Var operator[](std::integral auto index) const {
    assert(static_cast<std::size_t>(index) < size());
    return Var(before_ + 1 + static_cast<int>(index));
  }

 private:
  int before_ = 0;
  int size_ = 0;
};

/// The variables 1..count.
inline std::vector<Lit> first_variables(int count) {
  std::vector<Lit> lits;
  lits.reserve(static_cast<std::size_t>(count));
  for (int before = 0; before < count; ++before) lits.emplace_back(before + 1);
  return lits;
}

/// Hands out variables above all that are in use.
class VariablePool {
 public:
  explicit VariablePool(int used = 0) : used_(used) {}

  /// The highest variable in use.
  int used() const { return used_; }
  void claim(Var var) { used_ = std::max(used_, var.number()); }

  Var fresh() { return fresh_block(1)[0]; }
  VarBlock fresh_block(std::uint64_t count) {
    const VarBlock block = next_block(count);
    used_ += static_cast<int>(count);
    return block;
  }
  /// The variables that fresh_block() would hand out. Both throw a LimitError if there are too few.
  VarBlock next_block(std::uint64_t count) const {
    if (count > static_cast<std::uint64_t>(max_variable - used_)) refuse();
    return {used_, static_cast<int>(count)};
  }

 private:
  /// Not inlined, so that encoders' inner loops stay small.
  [[noreturn, gnu::noinline]] static void refuse() {
    throw LimitError("the formula needs variables above 2147483647, the limit of DIMACS");
  }

  int used_;
};

}  // namespace amk
