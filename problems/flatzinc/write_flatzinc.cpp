#include <amk/problems/flat_model.hpp>
#include <amk/problems/flatzinc/flatzinc.hpp>
#include <amk/problems/unit_weights.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>
#include <utility>

namespace amk {
namespace {

class FlatZincWriter {
 public:
  std::string run(const Model& stated, std::span<const std::string> names) {
    Model unlimited = stated;
    unlimited.top = unlimited.bound = std::nullopt;
    const FlatModel flat(unlimited, FlatModel::Use::optimize);
    const Model& model = flat.model();
    for (std::size_t index = 0; std::cmp_less(index, model.variables); ++index) {
      const bool is_own = std::cmp_less(index, stated.variables);
      booleans_.push_back(
          declare("bool", is_own && index < names.size() ? names[index] : "", is_own));
    }
    for (const IntegerVariable& x : stated.integers.variables) add_integer(x);
    model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
      std::array<std::vector<std::string>, 2> by_sign;
      for (const std::int32_t word : clause)
        by_sign.at(word < 0 ? 1 : 0).push_back(of(Lit(std::abs(word))));
      state("bool_clause", {array(by_sign[0]), array(by_sign[1])});
    });
    std::vector<WeightedLit> ones;
    for (const auto [literals, at_least, at_most, guard] : model.constraints) {
      add({with_unit_weights(literals, ones),
           at_least > 0 ? at_least : -WeightedConstraint::unbounded, at_most, guard});
    }
    for (const WeightedConstraint row : model.weighted) add(row);
    for (const IntegerRow& row : stated.integers.rows) std::visit(*this, row.rule);
    const std::string goal = model.objective ? add_goal(*model.objective, stated) : "satisfy";
    return fmt::format("{}{}solve {};\n", declarations_, constraints_, goal);
  }

  void operator()(const LinearRow& row) {
    Sum sum;
    for (const auto [coefficient, x] : row.terms) sum.add(coefficient, of(x));
    compare(sum, row.relation, row.bound, row.condition);
  }
  void operator()(const MemberRow& row) {
    state("set_in", {of(row.variable), of(row.values)}, row.condition);
  }
  void operator()(const AllDifferentRow& row) {
    state("fzn_all_different_int", {of(row.variables)});
  }
  void operator()(const TableRow& row) {
    state("amk_table", {of(row.variables), array(row.tuples)});
  }
  void operator()(const ElementRow& row) {
    std::string index = of(row.index);
    if (row.first_index != 1) {
      index = declare(of(Domain(1, std::ssize(row.array))));
      state("int_lin_eq",
            {"[1,-1]", array(std::array{index, of(row.index)}), number(1 - row.first_index)});
    }
    state("array_var_int_element", {index, of(row.array), of(row.result)});
  }
  void operator()(const OperationRow& row) {
    constexpr std::array names{"array_int_minimum", "array_int_maximum", "int_abs", "int_times",
                               "int_div",           "int_mod",           "int_pow"};
    const char* const name = names.at(static_cast<std::size_t>(row.operation));
    if (row.operation <= Operation::maximum) return state(name, {of(row.result), of(row.operands)});
    std::vector<std::string> arguments;
    for (const Int x : variables_of(row)) arguments.push_back(of(x));
    state(name, arguments);
  }
  void operator()(const DisjunctiveRow& row) {
    state(row.strict ? "fzn_disjunctive_strict" : "fzn_disjunctive",
          {of(row.tasks, &Task::start), of(row.tasks, &Task::duration)});
  }
  void operator()(const CumulativeRow& row) {
    state("fzn_cumulative", {of(row.tasks, &Task::start), of(row.tasks, &Task::duration),
                             of(row.demands), of(row.capacity)});
  }

 private:
  struct Sum {
    std::vector<Wide> factors;
    std::vector<std::string> variables;
    Wide constant = 0;

    void add(Wide factor, const std::string& variable) {
      factors.push_back(factor);
      variables.push_back(variable);
    }
  };

  static std::string number(Wide value) {
    if (-max_value <= value && value <= max_value) return fmt::format("{}", value);
    throw LimitError(fmt::format("{} is past 10^18, the limit of numbers in FlatZinc", value));
  }
  static std::string array(const auto& items) { return fmt::format("[{}]", fmt::join(items, ",")); }

  static std::string of(const Domain& domain) {
    if (domain.intervals().size() == 1) return fmt::format("{}..{}", domain.min(), domain.max());
    return fmt::format("{{{}}}", fmt::join(domain.values(), ","));
  }
  const std::string& of(Int x) const { return integers_[index_of(x)]; }
  template <class Item, class Part = std::identity>
  std::string of(const std::vector<Item>& items, Part part = {}) const {
    std::vector<std::string> all;
    all.reserve(items.size());
    for (const Item& item : items) all.push_back(of(std::invoke(part, item)));
    return array(all);
  }
  std::string of(Lit literal) {
    const std::string& name = booleans_[static_cast<std::size_t>(literal.var().number() - 1)];
    return literal.negative() ? derived("bool_not", "bool", name) : name;
  }

  /// A variable that a constraint of two arguments makes of another.
  const std::string& derived(const std::string& how, std::string_view type,
                             const std::string& from) {
    const auto [known, is_new] = derived_.try_emplace({how, from});
    if (is_new) state(how, {from, known->second = declare(type)});
    return known->second;
  }

  /// Returns its name, which is the wanted one as far as FlatZinc allows.
  std::string declare(std::string_view type, std::string name = "", bool is_output = false) {
    const auto is_letter = [](char one) { return (one | ' ') >= 'a' && (one | ' ') <= 'z'; };
    std::ranges::replace_if(
        name, [&](char one) { return !is_letter(one) && (one < '0' || one > '9'); }, '_');
    if (name.empty() || !is_letter(name.front())) name.insert(0, "v");
    while (name == "v" || !taken_.insert(name).second) name += fmt::format("_{}", ++renamed_);
    declarations_ += fmt::format("var {}: {}{};\n", type, name, is_output ? " :: output_var" : "");
    return name;
  }

  void state(std::string name, std::vector<std::string> arguments,
             std::optional<Condition> condition = std::nullopt) {
    if (condition) {
      name += condition->both_ways ? "_reif" : "_imp";
      arguments.push_back(of(condition->literal));
    }
    constraints_ += fmt::format("constraint {}({});\n", name, fmt::join(arguments, ","));
  }

  void add_integer(const IntegerVariable& x) {
    const Domain& domain = x.domain;
    const bool is_open = !domain.empty() && !domain.is_bounded();
    if (x.name.empty() && !x.literal && !domain.empty() && domain.is_fixed())
      return integers_.push_back(number(domain.min()));
    const std::string& name =
        integers_.emplace_back(declare(is_open ? "int" : of(domain), x.name, !x.name.empty()));
    if (is_open && domain.min() > -no_bound) state("int_le", {number(domain.min()), name});
    if (is_open && domain.max() < no_bound) state("int_le", {name, number(domain.max())});
    if (x.literal) state("bool2int", {of(*x.literal), name});
  }

  Sum sum_of(std::span<const WeightedLit> terms, Wide sign = 1) {
    Sum sum;
    for (const auto [weight, literal] : terms) {
      sum.add((literal.negative() ? -sign : sign) * weight,
              derived("bool2int", "0..1", of(Lit(literal.var()))));
      if (literal.negative()) sum.constant += sign * weight;
    }
    return sum;
  }

  void compare(const Sum& sum, Relation relation, Wide bound,
               std::optional<Condition> condition = std::nullopt) {
    using enum Relation;
    const Wide sign = relation == at_least || relation == greater ? -1 : 1;
    std::vector<std::string> factors;
    factors.reserve(sum.factors.size());
    for (const Wide factor : sum.factors) factors.push_back(number(sign * factor));
    const Wide limit =
        sign * (bound - sum.constant) - (relation == less || relation == greater ? 1 : 0);
    state(relation == equal     ? "int_lin_eq"
          : relation == unequal ? "int_lin_ne"
                                : "int_lin_le",
          {array(factors), array(sum.variables), number(limit)}, condition);
  }

  void add(const WeightedConstraint& row) {
    const Sum sum = sum_of(row.terms);
    const auto guard = row.guard ? std::optional(Condition{*row.guard}) : std::nullopt;
    for (const Linear& side : comparisons_in(row)) compare(sum, side.relation, side.bound, guard);
  }

  std::string add_goal(const Objective& objective, const Model& stated) {
    if (stated.decimals != 0) throw InputError("FlatZinc cannot hold costs with decimals");
    const Wide sign = objective.maximize ? -1 : 1;
    const IntegerObjective goal = stated.integers.objective.value_or(IntegerObjective());
    Sum sum = sum_of(objective.terms, sign);
    sum.constant += Wide{objective.best_cost} + goal.constant;
    for (const auto [coefficient, x] : goal.terms) sum.add(coefficient, of(x));
    if (stated.top)
      compare(sum, objective.maximize ? Relation::greater : Relation::less, sign * *stated.top);
    const bool is_lone = sum.factors == std::vector<Wide>{1} && sum.constant == 0;
    if (!is_lone) {
      sum.add(-1, declare("int", "objective"));
      compare(sum, Relation::equal, 0);
    }
    return (objective.maximize ? "maximize " : "minimize ") + sum.variables.back();
  }

  std::string declarations_;
  std::string constraints_;
  std::vector<std::string> booleans_;
  std::vector<std::string> integers_;
  std::map<std::pair<std::string, std::string>, std::string> derived_;
  std::set<std::string> taken_{"array",   "bool",     "constraint", "false", "float",
                               "int",     "maximize", "minimize",   "of",    "predicate",
                               "satisfy", "set",      "solve",      "true",  "var"};
  std::size_t renamed_ = 0;
};

}  // namespace

std::string flatzinc_text(const Model& model, std::span<const std::string> names) {
  return FlatZincWriter().run(model, names);
}

}  // namespace amk
