#pragma once

#include <amk/cnf/literal.hpp>

#include <cstddef>
#include <vector>

namespace amk {

/// A value for each of the variables 1..variables(); false until set.
class Assignment {
 public:
  explicit Assignment(int variables = 0) : values_(static_cast<std::size_t>(variables) + 1) {}

  int variables() const { return static_cast<int>(values_.size() - 1); }
  bool operator[](Lit lit) const { return values_[index(lit)] != lit.negative(); }
  void make_true(Lit lit) { values_[index(lit)] = !lit.negative(); }

  /// In a solution of a model with integers: a value for each.
  std::vector<std::int64_t> integers;

 private:
  static std::size_t index(Lit lit) { return static_cast<std::size_t>(lit.var().number()); }

  std::vector<bool> values_;
};

}  // namespace amk
