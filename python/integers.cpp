// What python/amk/_integers.py adds to a model. Integers go by their indices. Each function
// converts its arguments before it changes the model, so a bad one changes nothing.

#include <amk/problems/readers/limits.hpp>
#include <amk/python/bindings.hpp>
#include <amk/python/live_model.hpp>

#include <array>

namespace amk::python {
namespace {

Value to_value(py::handle number) {
  const Value value = to_integer(number, "each number");
  if (-max_value <= value && value <= max_value) return value;
  throw LimitError(std::to_string(value) + " is past 10^18, the limit of numbers beside integers");
}

std::vector<Int> to_ints(py::handle indices) {
  std::vector<Int> all;
  for (const py::handle index : indices) all.push_back(Int{index.cast<std::uint32_t>()});
  return all;
}

std::vector<IntTerm> to_int_terms(py::handle pairs) {
  std::vector<IntTerm> terms;
  for (const py::handle pair : pairs) {
    const auto [factor, index] = pair.cast<std::pair<py::object, std::uint32_t>>();
    terms.push_back({to_value(factor), Int{index}});
  }
  return terms;
}

/// Makes its variable one of the model's.
Lit adopt_literal(LiveModel& model, py::handle value) {
  const Lit literal = to_literal(value);
  check_variable_count(literal.var().number());
  model.change().variables = std::max(model.variables(), literal.var().number());
  return literal;
}

TableRow to_table(const py::tuple& arguments) {
  TableRow table{to_ints(arguments[0]), {}};
  if (table.variables.empty()) throw InputError("a table needs a variable");
  for (const py::handle tuple : arguments[1]) {
    const std::size_t before = table.tuples.size();
    for (const py::handle value : tuple) table.tuples.push_back(to_value(value));
    if (table.tuples.size() - before != table.variables.size()) {
      throw InputError("each tuple needs one value for each variable");
    }
  }
  return table;
}

IntegerRow::Rule to_resource(const py::tuple& arguments) {
  const std::vector<Int> durations = to_ints(arguments[1]);
  if (py::len(arguments[0]) != durations.size()) throw InputError("each task needs one duration");
  std::vector<Task> tasks;
  for (const Int start : to_ints(arguments[0])) tasks.push_back({start, durations[tasks.size()]});
  if (arguments.size() == 2) return DisjunctiveRow{tasks};
  if (py::len(arguments[2]) != tasks.size()) throw InputError("each task needs one demand");
  return CumulativeRow{tasks, to_ints(arguments[2]), to_ints(arguments[3]).front()};
}

std::size_t add_integer(LiveModel& model,
                        const std::vector<std::pair<py::object, py::object>>& intervals,
                        const std::string& name) {
  std::vector<Domain::Interval> parts;
  parts.reserve(intervals.size());
  for (const auto& [low, high] : intervals) parts.push_back({to_value(low), to_value(high)});
  const IntegerVariable x{Domain::of_intervals(parts), name};
  if (x.domain.empty()) throw InputError("an integer needs at least one value");
  return index_of(model.change().integers.add_variable(x));
}

void add_integer_row(LiveModel& model, const std::string& kind, const py::tuple& arguments,
                     const std::string& label) {
  IntegerRow::Rule rule;
  if (kind == "linear") {
    LinearRow row{to_int_terms(arguments[0]), to_relation(arguments[1]), to_value(arguments[2])};
    if (!arguments[3].is_none())
      row.condition = Condition{adopt_literal(model, arguments[3]), arguments[4].cast<bool>()};
    rule = std::move(row);
  } else if (kind == "all_different") {
    rule = AllDifferentRow{to_ints(arguments[0])};
  } else {
    rule = kind == "table" ? to_table(arguments) : to_resource(arguments);
  }
  model.change().integers.add(std::move(rule), label);
}

/// Adds a variable, and what gives it its value.
std::size_t define_integer(LiveModel& model, const std::string& kind, const py::tuple& arguments) {
  constexpr std::array operations{"minimum", "maximum",  "absolute",
                                  "product", "quotient", "remainder"};
  if (kind == "literal") {
    const Lit literal = adopt_literal(model, arguments[0]);
    return index_of(model.change().integers.add_literal(literal));
  }
  if (kind == "sum") {
    std::vector<IntTerm> terms = to_int_terms(arguments[0]);
    const Value constant = to_value(arguments[1]);
    IntegerModel& integers = model.change().integers;
    if (terms.empty()) return index_of(integers.add_constant(constant));
    terms.push_back({-1, integers.add_variable({Domain::all()})});
    integers.add(LinearRow{terms, Relation::equal, -constant});
    return index_of(terms.back().variable);
  }
  const std::vector<Int> operands = to_ints(arguments);
  if (operands.size() < (kind == "element" ? 2U : 1U))
    throw InputError("the " + kind + " needs at least one value");
  IntegerModel& integers = model.change().integers;
  const Int result = integers.add_variable({Domain::all()});
  if (kind == "element") {
    integers.add(ElementRow{operands.front(), 0, {operands.begin() + 1, operands.end()}, result});
  } else {
    const auto place = std::ranges::find(operations, kind) - operations.begin();
    integers.add(OperationRow{static_cast<Operation>(place), operands, result});
  }
  return index_of(result);
}

void set_integer_objective(LiveModel& model, py::handle terms, py::handle constant, bool maximize) {
  IntegerObjective goal{to_int_terms(terms), model.units(to_value(constant)), maximize};
  for (IntTerm& term : goal.terms)
    term.coefficient = to_value(py::int_(model.units(term.coefficient)));
  goal.constant = to_value(py::int_(goal.constant));
  model.change().optimize(std::move(goal));
}

/// Pairs of an index and a name.
py::list named_integers(const LiveModel& model) {
  return to_list(model.state()->integers.printed(), [](const ShownInteger& shown) {
    return py::make_tuple(index_of(shown.variable), to_str(shown.name));
  });
}

}  // namespace

void bind_integers(py::class_<LiveModel>& model) {
  model.def("add_integer", add_integer)
      .def("add_integer_row", add_integer_row)
      .def("define_integer", define_integer)
      .def("set_integer_objective", set_integer_objective)
      .def("named_integers", named_integers);
}

}  // namespace amk::python
