// FlatZinc's Boolean and integer constraints, and the globals that minizinc/library keeps whole.

#include <amk/cnf/errors.hpp>
#include <amk/problems/flatzinc/builder.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace amk::flatzinc {
namespace {

void require_equal_lengths(std::size_t a, std::size_t b) {
  if (a != b) throw InputError("its arrays differ in length");
}

/// A constant goes into the bound, so that a row of one variable is seen as one.
void add_linear(const Call& call, std::vector<IntTerm> terms, Relation relation,
                const Expression& right) {
  const auto* const bound = std::get_if<Value>(&right.content);
  if (bound == nullptr) terms.push_back({-1, call.to.integer(right)});
  call.to.add(LinearRow{std::move(terms), relation, bound ? *bound : 0, call.condition});
}

template <Relation relation>
void add_comparison(const Call& call) {
  if (!std::holds_alternative<Value>(call[0].content)) {
    return add_linear(call, {{1, call.integer(0)}}, relation, call[1]);
  }
  add_linear(call, {{1, call.integer(1)}}, mirrored(relation), call[0]);
}

template <Relation relation>
void add_weighted_sum(const Call& call) {
  const std::vector<Value> coefficients = call.numbers(0);
  const std::vector<Int> variables = call.integers(1);
  require_equal_lengths(coefficients.size(), variables.size());
  std::vector<IntTerm> terms;
  terms.reserve(variables.size());
  for (const Int x : variables) terms.push_back({coefficients[terms.size()], x});
  add_linear(call, std::move(terms), relation, call[2]);
}

void add_plus(const Call& call) {
  add_linear(call, {{1, call.integer(0)}, {1, call.integer(1)}}, Relation::equal, call[2]);
}

template <Operation operation>
void add_operation(const Call& call) {
  std::vector operands{call.integer(0)};
  if (operation != Operation::absolute) operands.push_back(call.integer(1));
  call.to.add(OperationRow{operation, operands, call.integer(operands.size())});
}

template <Operation operation>
void add_extremum(const Call& call) {
  if (call.to.array(call[1]).empty()) throw InputError("its array is empty");
  call.to.add(OperationRow{operation, call.integers(1), call.integer(0)});
}

void add_element(const Call& call) {
  call.to.add(ElementRow{call.integer(0), 1, call.integers(1), call.integer(2)});
}

void add_boolean_as_integer(const Call& call) {
  const Lit literal = call.boolean(0);
  const auto* const x = std::get_if<Int>(&call[1].content);
  if (x == nullptr || call.to.integers()[*x].literal) return add_comparison<Relation::equal>(call);
  call.to.integers().variables[index_of(*x)].literal = literal;
}

void add_clause(const Call& call) {
  std::vector<Lit> literals = call.booleans(0);
  for (const Lit literal : call.booleans(1)) literals.push_back(~literal);
  call.to.add_any(std::move(literals), call.condition);
}

void add_differ(const Call& call) {
  call.to.add_differ(call.boolean(0), call.boolean(1), call.condition);
}

void add_parity(const Call& call) {
  Lit is_odd = call.to.constant(false);
  for (const Lit literal : call.booleans(0)) is_odd = call.to.differ(is_odd, literal);
  call.to.add_all({is_odd}, call.condition);
}

void add_table(const Call& call) {
  TableRow table{call.integers(0), call.numbers(1)};
  if (table.variables.empty() || table.tuples.size() % table.variables.size() != 0) {
    throw InputError("its tuples do not fit its variables");
  }
  call.to.add(std::move(table));
}

std::vector<Task> tasks_of(const Call& call) {
  const std::vector<Int> starts = call.integers(0);
  const std::vector<Int> durations = call.integers(1);
  require_equal_lengths(starts.size(), durations.size());
  std::vector<Task> tasks;
  tasks.reserve(starts.size());
  for (const Int start : starts) tasks.push_back({start, durations[tasks.size()]});
  return tasks;
}

void add_cumulative(const Call& call) {
  CumulativeRow row{tasks_of(call), call.integers(2), call.integer(3)};
  require_equal_lengths(row.tasks.size(), row.demands.size());
  call.to.add(std::move(row));
}

using enum Builtin::Form;

constexpr auto builtins = std::to_array<Builtin>({
    {"int_eq", 2, reifiable, add_comparison<Relation::equal>},
    {"int_ne", 2, reifiable, add_comparison<Relation::unequal>},
    {"int_le", 2, reifiable, add_comparison<Relation::at_most>},
    {"int_lt", 2, reifiable, add_comparison<Relation::less>},
    {"int_lin_eq", 3, reifiable, add_weighted_sum<Relation::equal>},
    {"int_lin_ne", 3, reifiable, add_weighted_sum<Relation::unequal>},
    {"int_lin_le", 3, reifiable, add_weighted_sum<Relation::at_most>},
    {"bool_lin_eq", 3, reifiable, add_weighted_sum<Relation::equal>},
    {"bool_lin_le", 3, reifiable, add_weighted_sum<Relation::at_most>},
    {"int_plus", 3, plain, add_plus},
    {"int_abs", 2, plain, add_operation<Operation::absolute>},
    {"int_min", 3, plain, add_operation<Operation::minimum>},
    {"int_max", 3, plain, add_operation<Operation::maximum>},
    {"int_times", 3, plain, add_operation<Operation::product>},
    {"int_div", 3, plain, add_operation<Operation::quotient>},
    {"int_mod", 3, plain, add_operation<Operation::remainder>},
    {"int_pow", 3, plain, add_operation<Operation::power>},
    {"int_pow_fixed", 3, plain, add_operation<Operation::power>},
    {"array_int_minimum", 2, plain, add_extremum<Operation::minimum>},
    {"array_int_maximum", 2, plain, add_extremum<Operation::maximum>},
    {"array_int_element", 3, plain, add_element},
    {"array_var_int_element", 3, plain, add_element},
    {"array_bool_element", 3, plain, add_element},
    {"array_var_bool_element", 3, plain, add_element},
    {"bool2int", 2, plain, add_boolean_as_integer},
    {"bool_clause", 2, reifiable, add_clause},
    {"bool_not", 2, reifiable, add_differ},
    {"bool_ne", 2, reifiable, add_differ},
    {"bool_xor", 2, with_result, add_differ},
    {"bool_eq", 2, reifiable,
     [](const Call& c) { c.to.add_differ(c.boolean(0), ~c.boolean(1), c.condition); }},
    {"bool_le", 2, reifiable,
     [](const Call& c) { c.to.add_any({~c.boolean(0), c.boolean(1)}, c.condition); }},
    {"bool_lt", 2, reifiable,
     [](const Call& c) { c.to.add_all({~c.boolean(0), c.boolean(1)}, c.condition); }},
    {"bool_or", 2, with_result,
     [](const Call& c) { c.to.add_any({c.boolean(0), c.boolean(1)}, c.condition); }},
    {"bool_and", 2, with_result,
     [](const Call& c) { c.to.add_all({c.boolean(0), c.boolean(1)}, c.condition); }},
    {"array_bool_or", 1, with_result,
     [](const Call& c) { c.to.add_any(c.booleans(0), c.condition); }},
    {"array_bool_and", 1, with_result,
     [](const Call& c) { c.to.add_all(c.booleans(0), c.condition); }},
    {"array_bool_xor", 1, reifiable, add_parity},
    {"fzn_all_different_int", 1, plain,
     [](const Call& c) { c.to.add(AllDifferentRow{c.integers(0)}); }},
    {"amk_table", 2, plain, add_table},
    {"fzn_disjunctive", 2, plain, [](const Call& c) { c.to.add(DisjunctiveRow{tasks_of(c)}); }},
    {"fzn_disjunctive_strict", 2, plain,
     [](const Call& c) { c.to.add(DisjunctiveRow{tasks_of(c), true}); }},
    {"fzn_cumulative", 4, plain, add_cumulative},
});

const Builtin* find_builtin(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Builtin*> all;
    for (const Builtin& builtin : builtins) all.emplace(builtin.name, &builtin);
    for (const Builtin& builtin : set_builtins()) all.emplace(builtin.name, &builtin);
    return all;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace

void add_constraint(Builder& builder, std::string_view name,
                    std::span<const Expression> arguments) {
  const bool is_implied = name.ends_with("_imp");
  const bool has_suffix = is_implied || name.ends_with("_reif");
  const Builtin* const builtin = find_builtin(has_suffix ? name.substr(0, name.rfind('_')) : name);
  if (builtin == nullptr || (has_suffix && builtin->form == plain)) {
    throw InputError(name.find("float") != std::string_view::npos
                         ? "amk takes no floats"
                         : "amk has no such constraint; flatten the model with --solver amk");
  }
  const bool has_condition =
      has_suffix || (builtin->form == with_result && arguments.size() > builtin->arguments);
  const std::size_t count = builtin->arguments + (has_condition ? 1 : 0);
  if (arguments.size() != count) {
    throw InputError("it takes " + std::to_string(count) +
                     (count == 1 ? " argument" : " arguments"));
  }
  Call call{builder, arguments, std::nullopt};
  if (has_condition) {
    const Lit literal = builder.boolean(arguments.back());
    if (literal != builder.constant(true)) call.condition = {literal, !is_implied};
  }
  builtin->add(call);
}

}  // namespace amk::flatzinc
