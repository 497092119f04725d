#include <amk/encoders/cardinality/proof/meanings.hpp>
#include <amk/encoders/weighted/incremental/sum_tree.hpp>

#include <algorithm>
#include <numeric>

namespace amk {

Weight SumPart::reach() const {
  Weight most = 0;
  for (const WeightedLit& term : terms) {
    most = kind == Kind::ladder ? most + term.weight : std::max(most, term.weight);
  }
  return most;
}

SumTree SumTree::balanced(std::span<const WeightedLit> terms) {
  SumTree tree;
  std::vector<Node> leaves;
  for (const WeightedLit& term : terms) leaves.push_back(tree.add({{term}}));
  if (!leaves.empty()) tree.join(leaves);
  return tree;
}

SumTree::Node SumTree::add(SumPart part) {
  parts_.push_back(std::move(part));
  return join(parts_.size() - 1, leaf);
}

SumTree::Node SumTree::join(Node a, Node b) {
  nodes_.emplace_back(a, b);
  return nodes_.size() - 1;
}

SumTree::Node SumTree::join(std::span<const Node> nodes) {
  if (nodes.size() == 1) return nodes.front();
  const Node first = join(nodes.first(nodes.size() / 2));
  return join(first, join(nodes.subspan(nodes.size() / 2)));
}

std::vector<WeightedLit> SumTree::terms() const {
  std::vector<WeightedLit> all;
  for (const SumPart& part : parts_) all.insert(all.end(), part.terms.begin(), part.terms.end());
  return all;
}

Weight SumTree::reach() const {
  return std::transform_reduce(parts_.begin(), parts_.end(), Weight{0}, std::plus(),
                               [](const SumPart& part) { return part.reach(); });
}

Weight SumTree::common_factor() const {
  Weight factor = 0;
  for (const SumPart& part : parts_) {
    for (const WeightedLit& term : part.terms) factor = std::gcd(factor, term.weight);
  }
  return std::max<Weight>(factor, 1);
}

SumTree SumTree::divided(Weight divisor) const {
  SumTree result = *this;
  for (SumPart& part : result.parts_) {
    for (WeightedLit& term : part.terms) term.weight /= divisor;
    std::erase_if(part.terms, [](const WeightedLit& term) { return term.weight == 0; });
  }
  return result;
}

Steps steps_of(const SumPart& part, Weight cap, VariablePool& pool, ClauseSink& sink) {
  Meanings* const meanings = Meanings::of_sink(sink);
  const Subtotal sum = meanings ? meanings->sum(part.terms) : Subtotal{};
  std::vector<WeightedLit> steps;
  if (part.kind == SumPart::Kind::ladder) {
    Weight value = 0;
    for (const auto [weight, literal] : part.terms) {
      if (value >= cap) break;
      steps.push_back({value = std::min(cap, value + weight), literal});
      if (meanings && steps.size() > 1) meanings->note(literal, sum, value);
    }
    return {std::move(steps), sum};
  }
  std::vector<WeightedLit> terms = part.terms;
  for (WeightedLit& term : terms) term.weight = std::min(term.weight, cap);
  std::ranges::stable_sort(terms, std::greater(), &WeightedLit::weight);
  for (std::size_t index = 0; index < terms.size(); ++index) {
    const auto [weight, literal] = terms[index];
    // A heaviest literal that has no equal is its own step.
    if (index == 0 && (terms.size() == 1 || terms[1].weight < weight)) {
      steps.push_back({weight, literal});
      continue;
    }
    if (steps.empty() || steps.back().weight > weight) {
      const Lit step = pool.fresh();
      if (meanings) meanings->define(step, sum, weight);
      if (!steps.empty()) sink.add(~steps.back().literal, step);
      steps.push_back({weight, step});
    }
    sink.add(~literal, steps.back().literal);
  }
  std::ranges::reverse(steps);
  return {std::move(steps), sum};
}

}  // namespace amk
