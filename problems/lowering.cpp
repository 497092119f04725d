#include <amk/problems/lowering.hpp>
#include <amk/problems/readers/limits.hpp>

namespace amk {

Lit Lowering::new_helper() {
  check_variable_count(flat_.variables + 1);
  return Var(++flat_.variables);
}

void Lowering::add(const Linear& constraint, std::optional<Lit> guard) {
  if (constraint.relation != Relation::unequal) {
    add_plain(flat_, constraint, guard);
  } else if (guard) {
    // With the guard false the sum may equal the bound, so one helper could not tell the side.
    const Lit below = reified(constraint.with(Relation::less));
    const Lit above = reified(constraint.with(Relation::greater));
    flat_.clauses.add(below, above, ~*guard);
  } else {
    const Lit below = new_helper();
    add(constraint.with(Relation::less), below);
    add(constraint.with(Relation::greater), ~below);
  }
}

Lit Lowering::reified(const Linear& constraint) {
  const Lit helper = new_helper();
  add(constraint, helper);
  add(constraint.with(opposite(constraint.relation)), ~helper);
  return helper;
}

Lit Lowering::product(std::span<const Lit> factors) {
  factors_.assign(factors.begin(), factors.end());
  std::ranges::sort(factors_);
  factors_.erase(std::ranges::unique(factors_).begin(), factors_.end());
  if (factors_.size() == 1) return factors_.front();
  const std::size_t rank = product_names_.rank_of(
      {reinterpret_cast<const char*>(factors_.data()), std::span(factors_).size_bytes()});
  if (rank < products_.size()) return products_[rank];

  const Lit helper = products_.emplace_back(new_helper());
  for (Lit& factor : factors_) {
    flat_.clauses.add(~helper, factor);
    factor = ~factor;
  }
  factors_.push_back(helper);
  flat_.clauses.add(factors_);
  return helper;
}

std::vector<WeightedLit> Lowering::linearized(const Polynomial& sum) {
  std::vector<WeightedLit> terms = sum.terms;
  sum.for_each_product([&](std::size_t index, std::span<const Lit> factors) {
    terms[index].literal = product(factors);
  });
  return terms;
}

}  // namespace amk
