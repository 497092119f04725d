#include <amk/problems/random.hpp>
#include <amk/problems/workloads/seeded_integers.hpp>

namespace amk {
namespace {

constexpr int seeded_booleans = 2;

class SeededIntegers {
 public:
  explicit SeededIntegers(unsigned seed) : random_(seed) {
    for (const char* name : {"x", "y", "z"}) model.add_variable({domain(), name});
    model.add_literal(literal());
    model.add_constant(between(-1, 3));
    model.add(rule(static_cast<int>(seed % seeded_row_kinds)));
    if (between(0, 2) == 0) model.add(rule(static_cast<int>(between(0, seeded_row_kinds - 1))));
    model.objective = {terms(), between(-5, 5), between(0, 1) == 1};
  }

  IntegerModel model;

 private:
  Value between(Value low, Value high) {
    return low + static_cast<Value>(random_.below(static_cast<std::size_t>(high - low + 1)));
  }
  Lit literal() {
    const auto number = static_cast<int>(between(1, seeded_booleans));
    return Lit(between(0, 1) == 0 ? number : -number);
  }
  Domain domain() {
    const Value low = between(-4, 2);
    if (between(0, 2) > 0) return {low, low + between(0, 6)};
    return Domain::of_values(numbers(between(1, 5), -6, 12));
  }
  std::vector<Value> numbers(Value count, Value low, Value high) {
    std::vector<Value> all(static_cast<std::size_t>(count));
    for (Value& number : all) number = between(low, high);
    return all;
  }
  Int variable() { return static_cast<Int>(between(0, 7) % 5); }
  std::vector<Int> variables(Value count) {
    std::vector<Int> all(static_cast<std::size_t>(count));
    for (Int& x : all) x = variable();
    return all;
  }
  std::vector<IntTerm> terms() {
    std::vector<IntTerm> all;
    const Value largest = between(0, 1) == 0 ? 1 : 5;
    for (const Int x : variables(between(0, 6))) all.push_back({between(-largest, largest), x});
    return all;
  }
  std::vector<Task> tasks(Value count) {
    std::vector<Task> all;
    for (const Int start : variables(count)) all.push_back({start, amount()});
    return all;
  }
  Int amount() { return between(0, 2) == 0 ? variable() : model.add_constant(between(0, 3)); }
  std::optional<Condition> condition() {
    if (between(0, 2) == 0) return std::nullopt;
    return Condition{literal(), between(0, 1) == 1};
  }

  IntegerRow::Rule rule(int kind) {
    const Value count = between(1, 3);
    switch (kind) {
      case 7:
        return MemberRow{variable(), domain(), condition()};
      case 8:
        return AllDifferentRow{variables(count)};
      case 9:
        return ElementRow{variable(), between(-1, 1), variables(between(0, 4)), variable()};
      case 10:
        return TableRow{variables(count), numbers(count * between(0, 12), -1, 3)};
      case 11:
        return DisjunctiveRow{tasks(count), between(0, 1) == 1};
      case 12:
        return CumulativeRow{tasks(3), {amount(), amount(), amount()}, amount()};
      case 13:
      case 14:
      case 15:
        return LinearRow{terms(), static_cast<Relation>(between(0, 5)), between(-6, 6),
                         condition()};
      default:
        const Value operands = kind < 2 ? count : kind == 2 ? 1 : 2;
        return OperationRow{static_cast<Operation>(kind), variables(operands), variable()};
    }
  }

  Random random_;
};

}  // namespace

Model seeded_integer_model(unsigned seed) {
  Model model;
  model.variables = seeded_booleans;
  model.integers = SeededIntegers(seed).model;
  model.optimize(*model.integers.objective);
  return model;
}

Model widened(Model seeded, Value width) {
  // Tightening reads no row under a condition.
  const Lit always(++seeded.variables);
  seeded.clauses.add(always);
  for (const Int x : {Int{0}, Int{1}, Int{2}}) {
    seeded.integers.add(MemberRow{x, seeded.integers[x].domain, {{always}}});
    seeded.integers.variables[index_of(x)].domain = {-width, width};
  }
  return seeded;
}

std::set<IntegerPoint> solutions_by_brute_force(const Model& model) {
  std::vector<IntegerPoint> points(1);
  const auto extend = [&](const Domain& domain) {
    std::vector<IntegerPoint> longer;
    for (const IntegerPoint& point : points) {
      for (const Value value : domain.values()) longer.emplace_back(point).push_back(value);
    }
    points = std::move(longer);
  };
  for (const IntegerVariable& x : model.integers.variables) extend(x.domain);
  for (int number = 0; number < model.variables; ++number) extend({0, 1});
  std::set<IntegerPoint> solutions;
  for (const IntegerPoint& point : points) {
    Assignment values(model.variables);
    values.integers = point;
    for (int number = 1; number <= model.variables; ++number) {
      if (point.end()[number - 1 - model.variables] == 1) values.make_true(Var(number));
    }
    if (!find_violation(model, values)) solutions.insert(point);
  }
  return solutions;
}

}  // namespace amk
