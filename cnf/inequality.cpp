#include <amk/cnf/inequality.hpp>

#include <algorithm>

namespace amk {

Inequality Inequality::normalized() const {
  std::vector<Term> sorted = terms;
  std::ranges::sort(sorted, {}, [](const Term& term) { return term.literal.var(); });
  Inequality normal{{}, degree};
  normal.terms.reserve(sorted.size() + 1);  // for a condition
  for (auto term = sorted.begin(); term != sorted.end();) {
    const Lit variable = term->literal.var();
    Wide weight = 0;
    for (; term != sorted.end() && term->literal.var() == variable.var(); ++term) {
      weight += term->literal.negative() ? -term->weight : term->weight;
      if (term->literal.negative()) normal.degree -= term->weight;
    }
    if (weight > 0) normal.add(weight, variable);
    if (weight < 0) normal.add(-weight, ~variable).degree -= weight;
  }
  return normal;
}

Inequality Inequality::negated() const {
  Inequality opposite{terms, 1 - degree};
  for (Term& term : opposite.terms) term.weight = -term.weight;
  return opposite;
}

Inequality Inequality::only_if(Lit condition) const {
  Inequality guarded = normalized();
  if (guarded.degree > 0) guarded.add(guarded.degree, ~condition);
  return guarded;
}

}  // namespace amk
