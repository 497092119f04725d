#pragma once

// The integers of a model, and the rows over them, as the user stated them.

#include <amk/cnf/assignment.hpp>
#include <amk/problems/integer/domain.hpp>
#include <amk/problems/linear.hpp>

#include <functional>
#include <string>
#include <variant>

namespace amk {

/// An integer variable: its place in IntegerModel::variables.
enum class Int : std::uint32_t {};
constexpr std::size_t index_of(Int x) { return static_cast<std::size_t>(x); }

struct IntegerVariable {
  Domain domain;
  /// One without a name is not printed.
  std::string name = {};
  /// If given, the integer is 1 where this is true, and 0 elsewhere. So rows can mix both kinds.
  std::optional<Lit> literal = std::nullopt;
};

struct IntTerm {
  Value coefficient;
  Int variable;
};

/// A row holds if `literal` is true. With `both_ways`, it also fails if that is false.
struct Condition {
  Lit literal;
  bool both_ways = false;
};

/// `terms relation bound`. A variable may repeat.
struct LinearRow {
  std::vector<IntTerm> terms;
  Relation relation;
  Value bound;
  std::optional<Condition> condition = std::nullopt;
};

struct MemberRow {
  Int variable;
  Domain values;
  std::optional<Condition> condition = std::nullopt;
};

struct AllDifferentRow {
  std::vector<Int> variables;
};

/// `result = array[index - first_index]`, and the index is within the array.
struct ElementRow {
  Int index;
  Value first_index;
  std::vector<Int> array;
  Int result;
};

/// The variables, of which there is one at least, equal one of the tuples. These lie end to end.
struct TableRow {
  std::vector<Int> variables;
  std::vector<Value> tuples;
};

/// `minimum` and `maximum` take one operand or more, `absolute` one, and the others two. A quotient
/// is rounded toward 0, and a remainder has the dividend's sign, as in C++ and MiniZinc. A negative
/// exponent gives the quotient of 1 and the power. Division by 0 is no solution.
enum class Operation { minimum, maximum, absolute, product, quotient, remainder, power };

struct OperationRow {
  Operation operation;
  std::vector<Int> operands;
  Int result;
};

/// It runs from `start` until just before `start + duration`. No duration may be negative.
struct Task {
  Int start;
  Int duration;
};

/// Of any two tasks, one ends before the other starts. Unless `strict`, a task of no duration may
/// lie anywhere.
struct DisjunctiveRow {
  std::vector<Task> tasks;
  bool strict = false;
};

/// At all times, the demands of the running tasks add up to at most `capacity`. Each task has a
/// demand, and none may be negative.
struct CumulativeRow {
  std::vector<Task> tasks;
  std::vector<Int> demands;
  Int capacity;
};

struct IntegerRow {
  using Rule = std::variant<LinearRow, MemberRow, AllDifferentRow, ElementRow, TableRow,
                            OperationRow, DisjunctiveRow, CumulativeRow>;
  Rule rule;
  std::string label = {};
  /// In the model's file, or 0.
  std::uint64_t line = 0;
};

struct IntegerObjective {
  std::vector<IntTerm> terms;
  Value constant = 0;
  bool maximize = false;
};

/// An integer under the name that an answer gives it.
struct ShownInteger {
  std::string name;
  Int variable;
  /// Printed as `name` or `-name`.
  bool is_boolean = false;
};

/// Its literals are those of the Boolean model that it goes with.
struct IntegerModel {
  std::vector<IntegerVariable> variables;
  std::vector<IntegerRow> rows;
  std::optional<IntegerObjective> objective;
  /// If given, these are all that an answer prints of the model, its Booleans included.
  std::optional<std::vector<ShownInteger>> shown;

  Int add_variable(IntegerVariable variable);
  /// Throws a LimitError past max_value.
  Int add_constant(Value value);
  Int add_literal(Lit literal) { return add_variable({{0, 1}, "", literal}); }
  void add(IntegerRow::Rule rule, std::string label = {}, std::uint64_t line = 0);
  /// Replaces each literal.
  void renumber(const std::function<Lit(Lit)>& renamed);

  bool empty() const { return variables.empty() && rows.empty() && !objective; }
  /// With no condition.
  bool has_only_linear_rows() const;
  /// Whether more than three of the terms range over more than two numbers.
  bool is_long_sum(std::span<const IntTerm> terms) const;
  const IntegerVariable& operator[](Int x) const { return variables[index_of(x)]; }
  /// `shown`, or else the variables that have a name.
  std::vector<ShownInteger> printed() const;
  /// For messages: `'load'`, or `integer 7` for one without a name.
  std::string describe(Int x) const;
  /// The same: `row 'capacity'`, `the row on line 12` or `integer row 3`.
  std::string describe_row(std::size_t index) const;
};

/// Each as often as it occurs.
std::vector<Int> variables_of(const IntegerRow::Rule& rule);

/// None where it is undefined, or past max_value.
std::optional<Value> evaluate(Operation operation, std::span<const Value> operands);

/// Says which domain or row the values break, if any. `integers` has a value for each variable.
std::optional<std::string> find_violation(const IntegerModel& model, const Assignment& booleans,
                                          std::span<const Value> integers);

/// Of values that have passed that check. Throws a LimitError past 64 bits.
Value cost_of(const IntegerObjective& objective, std::span<const Value> integers);

}  // namespace amk
