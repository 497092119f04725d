#include <amk/engine/constraint_formula.hpp>
#include <amk/problems/flat_model.hpp>

namespace amk {
namespace {

int top_id_for(int highest_variable, const FormulaRequest& request) {
  const std::int64_t top_id = std::max<std::int64_t>(request.top_id, highest_variable);
  VariablePool pool;
  pool.fresh_block(static_cast<std::uint64_t>(top_id));
  return pool.used();
}

}  // namespace

ConstraintFormula formula_of(const Constraint& constraint, Encoder& encoder,
                             const FormulaRequest& request) {
  int highest = 0;
  for (const Lit lit : constraint.literals) highest = std::max(highest, lit.var().number());
  ConstraintFormula result{{}, top_id_for(highest, request)};
  const FormulaSize size = encoder.size(constraint);
  require_within(size, request.max_literals);
  result.formula.clauses.reserve(size);
  VariablePool pool(result.top_id);
  encoder.encode(constraint, pool, result.formula.clauses);
  result.formula.variables = pool.used();
  return result;
}

ConstraintFormula formula_of(const Linear& constraint, const WeightedEncoding* encoding,
                             const FormulaRequest& request) {
  // As a model over 1..n, the constraint costs the same however high its variables are.
  std::vector<int> numbers;
  for (const WeightedLit term : constraint.terms) numbers.push_back(term.literal.var().number());
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  const int inputs = static_cast<int>(numbers.size());
  std::vector<WeightedLit> terms;
  for (const auto [weight, literal] : constraint.terms) {
    const auto rank = std::ranges::lower_bound(numbers, literal.var().number()) - numbers.begin();
    const Var variable(static_cast<int>(rank) + 1);
    terms.push_back({weight, literal.negative() ? ~variable : variable});
  }
  ConstraintFormula result{{}, top_id_for(numbers.empty() ? 0 : numbers.back(), request)};

  Model stated;
  stated.add(Linear{terms, constraint.relation, constraint.bound});
  const FlatModel flat(stated, FlatModel::Use::solve);
  const Model& model = flat.model();
  ModelEncoder encoder(default_encoding(), nullptr, encoding, request.max_literals);
  require_within(encoder.size(model), request.max_literals);
  ClauseStore local;
  VariablePool pool(result.top_id);
  pool.fresh_block(static_cast<std::uint64_t>(encoder.encode(model, local) - inputs));

  std::int32_t* out = result.formula.clauses.append(local.words().size(), local.clauses());
  for (const std::int32_t word : local.words()) {
    const int variable = std::abs(word);
    const int number = variable == 0       ? 0
                       : variable > inputs ? result.top_id + (variable - inputs)
                                           : numbers[static_cast<std::size_t>(variable - 1)];
    *out++ = word < 0 ? -number : number;
  }
  result.formula.variables = pool.used();
  return result;
}

}  // namespace amk
