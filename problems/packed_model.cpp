#include <amk/cnf/errors.hpp>
#include <amk/problems/packed_model.hpp>
#include <amk/problems/renumber.hpp>

#include <algorithm>
#include <cstdlib>

namespace amk {
namespace {

constexpr int few_variables = 100'000;

std::vector<int> used_variables(const Model& model) {
  std::vector<bool> is_used(static_cast<std::size_t>(model.variables) + 1);
  const auto mark = [&](int dimacs) { is_used[static_cast<std::size_t>(std::abs(dimacs))] = true; };
  std::ranges::for_each(model.clauses.words(), mark);
  for (const Constraint constraint : model.constraints) {
    std::ranges::for_each(constraint.literals, mark, &Lit::dimacs);
    if (constraint.guard) mark(constraint.guard->dimacs());
  }
  const auto mark_term = [&](const WeightedLit& term) { mark(term.literal.dimacs()); };
  for (const WeightedConstraint constraint : model.weighted) {
    std::ranges::for_each(constraint.terms, mark_term);
    if (constraint.guard) mark(constraint.guard->dimacs());
  }
  if (model.objective) std::ranges::for_each(model.objective->terms, mark_term);
  if (model.shown) std::ranges::for_each(*model.shown, mark, &Var::number);

  std::vector<int> used;
  for (std::size_t number = 1; number < is_used.size(); ++number) {
    if (is_used[number]) used.push_back(static_cast<int>(number));
  }
  return used;
}

}  // namespace

PackedModel::PackedModel(const Model& original) : original_(original) {
  if (original.variables <= few_variables) return;
  std::vector<int> used = used_variables(original);
  if (std::ssize(used) > original.variables / 2) return;
  used_ = std::move(used);
  packed_ = pack(original);
}

std::optional<Lit> PackedModel::pack(Lit literal) const {
  if (!packed_) return literal;
  const auto found = std::ranges::lower_bound(used_, literal.var().number());
  if (found == used_.end() || *found != literal.var().number()) return std::nullopt;
  const Var variable(static_cast<int>(found - used_.begin()) + 1);
  return literal.negative() ? ~variable : Lit(variable);
}

Model PackedModel::pack(Model model) const {
  model.names = std::vector<std::string>();
  return renumbered(std::move(model), static_cast<int>(used_.size()), [&](int number) {
    return static_cast<int>(std::ranges::lower_bound(used_, number) - used_.begin()) + 1;
  });
}

Lit PackedModel::unpack(Lit literal) const {
  if (!packed_) return literal;
  const int number = literal.var().number();
  const int surplus = number - packed_->variables;
  if (surplus > max_variable - original_.variables) {
    throw LimitError("the formula needs variables above 2147483647, the limit of DIMACS");
  }
  const Var variable(surplus > 0 ? original_.variables + surplus
                                 : used_[static_cast<std::size_t>(number - 1)]);
  return literal.negative() ? ~variable : Lit(variable);
}

Assignment PackedModel::unpack(const Assignment& values) const {
  if (!packed_) return values;
  Assignment unpacked(original_.variables);
  for (std::size_t index = 0; index < used_.size(); ++index) {
    if (values[Var(static_cast<int>(index) + 1)]) unpacked.make_true(Var(used_[index]));
  }
  return unpacked;
}

}  // namespace amk
