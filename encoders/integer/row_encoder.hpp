#pragma once

#include <amk/encoders/integer/choice.hpp>
#include <amk/encoders/integer/encoded_integer.hpp>

namespace amk::integer {

/// Encodes the variables of a model that has been through prepare(), and then its rows, one by one.
/// Each family of rows has a file.
class RowEncoder {
 public:
  /// Without an `encoding`, Auto chooses. The first variables may be `known` from earlier rows.
  RowEncoder(const IntegerModel& model, const IntegerEncoding* encoding, BooleanRows& rows,
             EncodedIntegers known);

  /// The model's, and then those that rows add.
  const EncodedIntegers& variables() const { return variables_; }
  /// Takes the terms apart into their literals.
  ChainSum sum_of(std::span<const IntTerm> terms);
  /// How many variables of over two values got each encoding, and why.
  const std::map<std::string, std::size_t>& choices() const { return choices_; }

  void operator()(const LinearRow& row);
  void operator()(const MemberRow& row);
  void operator()(const AllDifferentRow& row);
  void operator()(const ElementRow& row);
  void operator()(const TableRow& row);
  void operator()(const OperationRow& row);
  void operator()(const DisjunctiveRow& row);
  void operator()(const CumulativeRow& row);

 private:
  EncodedInteger& at(Int x) { return *variables_[index_of(x)]; }
  Int add_variable(const Domain& domain, Uses uses, OfferedLiterals offered,
                   const std::string& description);
  bool prefers_values(Int x);

  // linear_rows.cpp
  void linear(std::vector<IntTerm> terms, Relation relation, Wide bound, Lit guard);
  void equate(Int x, Int y, Lit guard) { linear({{1, x}, {-1, y}}, Relation::equal, 0, guard); }
  Lit comparison(IntTerm term, Relation relation, Wide bound);
  void map_values(IntTerm from, IntTerm to, Wide sum, bool is_equal, Lit guard);
  bool equate_by_values(IntTerm x, IntTerm y, Wide sum, Lit guard);
  void add_up(std::span<const IntTerm> terms, Wide sign, Wide bound, bool is_equality, Lit guard);
  bool try_tree(const SumRow& row);
  void write_sum(const SumRow& row);

  // arithmetic_rows.cpp
  void extremum(const OperationRow& row, Value sign);
  void product(Int x, Int y, Int result);

  // scheduling_rows.cpp
  void ends_before(Task task, Int time, Lit guard);
  Lit runs_at(Task task, Value time);
  Lit runs_at_start_of(Task task, Task other);
  void limit_load(const CumulativeRow& row, const std::function<Lit(Task)>& runs);

  const IntegerModel& model_;
  const IntegerEncoding* named_;
  BooleanRows& rows_;
  std::vector<Uses> uses_;
  IntegerChoice choice_;
  EncodedIntegers variables_;
  std::map<std::pair<Int, Int>, Int> task_ends_;
  std::map<std::tuple<Int, Int, Int>, Lit> overlaps_;
  std::map<std::string, std::size_t> choices_;
};

}  // namespace amk::integer
