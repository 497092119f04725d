#include <amk/encoders/weighted/parts/summands.hpp>

#include <algorithm>

namespace amk::weighted {

void Summands::assign(const NormalForm& sum) {
  order_.clear();
  for (std::size_t index = 0; index < sum.groups(); ++index) {
    order_.emplace_back(-sum.group(index).heaviest(), index);
  }
  std::ranges::sort(order_);

  values_.clear();
  starts_.assign(1, 0);
  totals_.assign(1, 0);
  clauses_ = 0;
  for (const auto& [key, index] : order_) {
    const NormalForm::Group group = sum.group(index);
    values_.push_back(0);
    for (const WeightedLit& term : group.terms) {
      if (term.weight > values_.back()) values_.push_back(term.weight);
    }
    if (group.terms.size() > 1) clauses_ += group.terms.size() * (group.exhaustive ? 3 : 2);
    starts_.push_back(values_.size());
    totals_.push_back(totals_.back() + group.heaviest());
  }
}

std::size_t Summands::add(const Steps& steps) {
  subtotals_.push_back(steps.subtotal);
  values_.push_back(0);
  wires_.push_back(always);
  for (const auto [value, literal] : steps.literals) {
    values_.push_back(value);
    wires_.push_back(Wire::of(literal));
  }
  starts_.push_back(values_.size());
  totals_.push_back(totals_.back() + values_.back());
  return size() - 1;
}

void Summands::write(const NormalForm& sum, Builder& out) {
  wires_.clear();
  subtotals_.clear();
  for (const auto& [key, index] : order_) {
    write_group(sum.group(index), out);
    if (out.meanings()) explain_group(sum.group(index), subtotals_.size(), *out.meanings());
  }
}

/// A wire says that a term of its value or more is true, which is what an exhaustive group's
/// clauses need.
void Summands::explain_group(const NormalForm::Group& group, std::size_t index,
                             Meanings& meanings) {
  const Subtotal sum = subtotals_.emplace_back(meanings.sum(group.terms));
  std::vector<Lit> heavy;
  auto term = group.terms.rbegin();
  for (std::size_t option = values(index).size(); option-- > 1;) {
    const Weight value = values(index)[option];
    for (; term != group.terms.rend() && term->weight >= value; ++term)
      heavy.push_back(term->literal);
    const Lit wire = wires(index)[option].literal();
    if (wire == heavy.front()) continue;
    const Proof::Id within = meanings.define_any(wire, heavy);
    const Inequality reached = meanings.leaves_at_least(sum, 0).add(-value, wire);
    Proof& proof = *meanings.proof();
    const Proof::Id id = proof.implied(reached, proof.derive(Proof::Sum().add(within, value)));
    meanings.link_leaves({sum, {{value, meanings.of(wire)}}, id});
  }
}

/// A true term sets its value's wire, and each wire the one below. In an exhaustive group a value
/// whose terms are all false also passes on to the next, so the sum is known to grow before any
/// term is true.
void Summands::write_group(const NormalForm::Group& group, Builder& out) {
  wires_.push_back(always);
  ruled_out_.clear();
  for (std::span<const WeightedLit> rest = group.terms; !rest.empty();) {
    const Weight value = rest.front().weight;
    const std::span<const WeightedLit> equal(
        rest.begin(), std::ranges::upper_bound(rest, value, {}, &WeightedLit::weight));
    rest = rest.subspan(equal.size());
    if (value > 0) {
      const bool is_own_wire = rest.empty() && equal.size() == 1 && !group.exhaustive;
      const Lit reached = is_own_wire ? equal.front().literal : out.fresh();
      if (!is_own_wire) {
        for (const WeightedLit& term : equal) out.imply(term.literal, reached);
      }
      if (wires_.back().width > 0) out.imply(reached, wires_.back().literal());
      if (group.exhaustive) out.clause(reached, ruled_out_);
      wires_.push_back(Wire::of(reached));
    }
    if (group.exhaustive) {
      ruled_out_.assign(1, wires_.back());
      for (const WeightedLit& term : equal) ruled_out_.push_back(Wire::of(~term.literal));
    }
  }
}

}  // namespace amk::weighted
