#pragma once

#include <amk/problems/name_table.hpp>
#include <amk/problems/readers/scanner.hpp>

#include <map>
#include <string_view>

namespace amk {

/// Numbers an OPB file's variables: x7 is 7, and other names follow the highest such number.
/// That is known only at the end of the file, so until then they have provisional numbers.
class OpbVariables {
 public:
  /// The provisional variable of that name.
  Var find_or_add(std::string_view name, Position where);
  /// In the model, x7 goes by this name.
  void set_name(std::int64_t number, std::string name) { other_names_[number] = std::move(name); }
  int count() const { return static_cast<int>(numbers_.size() + named_.names().size()); }

  /// Gives the model its final numbers and names; a gap in the numbers has an empty name.
  /// `declared` is the header's count of variables.
  void finish(Model& model, int declared, const Scanner& in);

 private:
  /// Where a few variables have huge numbers, such as dates, the gaps would fill a solver's memory.
  bool is_sparse(int highest) const;

  /// The numbers in use, as a list and as a set.
  std::vector<int> numbers_;
  std::vector<bool> is_used_;
  int highest_ = 0;
  Position highest_at_;
  NameTable named_;
  std::map<std::int64_t, std::string> other_names_;
};

}  // namespace amk
