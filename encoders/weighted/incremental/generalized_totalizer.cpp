// The generalised totalizer: Joshi, Martins and Manquinho, "Generalized totalizer encoding for
// pseudo-Boolean constraints" (2015). Arc-consistent; its size goes by the number of distinct sums.
// Each node has a variable for each sum that it can reach, which says "this much or more". The root
// has none: a bound only prohibits pairs of its children's sums, so tightening is cheap.

#include <amk/encoders/weighted/incremental/bound.hpp>

#include <algorithm>

namespace amk {
namespace {

class GeneralizedTotalizerBound final : public BoundScheme {
 public:
  GeneralizedTotalizerBound(const SumTree& tree, Weight highest, VariablePool& pool,
                            ClauseSink& sink)
      : tree_(tree), cap_(highest + 1), pool_(pool), sink_(sink) {}

  std::uint64_t clauses_for(Weight /*lowest*/, Weight /*highest*/, std::uint64_t limit) override {
    std::uint64_t clauses = 0;
    const auto sizes_only = [&](const Pair& pair) {
      clauses += ways(pair);
      if (clauses > limit) return Steps();
      Steps sums = sums_of(pair);
      clauses += sums.size();
      return sums;
    };
    const Pair root = fold_below_root(sizes_only);
    return clauses + root.a.size() + 1;
  }

  std::vector<Lit> at_most(Weight bound) override {
    if (!root_) root_ = fold_below_root([&](const Pair& pair) { return add_up(pair); });
    const Lit holds = pool_.fresh();
    const auto above = [](const Steps& steps, Weight value) {
      return std::ranges::upper_bound(steps, value, {}, &WeightedLit::weight);
    };
    const Steps& b = root_->b;
    auto partner = above(b, bound);
    if (partner != b.end()) sink_.add(~holds, ~partner->literal);
    for (const auto [value, literal] : root_->a) {
      if (value > bound) {
        sink_.add(~holds, ~literal);
        break;
      }
      // A larger step with the same partner is prohibited already, through this one.
      const auto least = above(b, bound - value);
      if (least != partner) sink_.add(~holds, ~literal, ~least->literal);
      partner = least;
    }
    return {holds};
  }

 private:
  /// Two numbers that are yet to be added. A leaf is one with 0.
  struct Pair {
    Steps a;
    Steps b;
  };

  template <class Add>
  Pair fold_below_root(Add add) {
    const auto as_one = [&](Pair pair) {
      if (pair.a.empty() || pair.b.empty()) return std::move(pair.a.empty() ? pair.b : pair.a);
      return add(pair);
    };
    return tree_.fold(
        [&](const SumPart& part) { return Pair{steps_of(part, cap_, pool_, sink_), {}}; },
        [&](Pair a, Pair b) { return Pair{as_one(std::move(a)), as_one(std::move(b))}; });
  }

  /// Calls `visit(sum, steps...)` for each way to make a sum, but for those past a way to the cap.
  template <class Visit>
  void for_each_way(const Pair& pair, Visit visit) const {
    for (const WeightedLit& y : pair.b) visit(y.weight, y.literal);
    for (const WeightedLit& x : pair.a) {
      visit(x.weight, x.literal);
      for (auto y = pair.b.begin(); x.weight < cap_ && y != pair.b.end(); ++y) {
        visit(std::min(cap_, x.weight + y->weight), x.literal, y->literal);
        if (x.weight + y->weight >= cap_) break;
      }
    }
  }

  std::uint64_t ways(const Pair& pair) const {
    std::uint64_t count = pair.a.size() + pair.b.size();
    for (const WeightedLit& x : pair.a) {
      const auto full = std::ranges::lower_bound(pair.b, cap_ - x.weight, {}, &WeightedLit::weight);
      count += static_cast<std::uint64_t>(full - pair.b.begin()) + (full == pair.b.end() ? 0 : 1);
    }
    return count;
  }

  /// Their literals are placeholders.
  Steps sums_of(const Pair& pair) const {
    std::vector<Weight> sums;
    for_each_way(pair, [&](Weight sum, auto...) { sums.push_back(sum); });
    std::ranges::sort(sums);
    Steps steps;
    for (const Weight sum : sums) {
      if (steps.empty() || steps.back().weight != sum) steps.push_back({sum, Var(1)});
    }
    return steps;
  }

  Steps add_up(const Pair& pair) {
    Steps steps = sums_of(pair);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      steps[index].literal = pool_.fresh();
      if (index > 0) sink_.add(~steps[index].literal, steps[index - 1].literal);
    }
    for_each_way(pair, [&](Weight sum, auto... literals) {
      sink_.add(~literals...,
                std::ranges::lower_bound(steps, sum, {}, &WeightedLit::weight)->literal);
    });
    return steps;
  }

  const SumTree& tree_;
  Weight cap_;
  VariablePool& pool_;
  ClauseSink& sink_;
  std::optional<Pair> root_;
};

}  // namespace

extern constexpr IncrementalEncoding incremental_generalized_totalizer{
    "GenTotalizer", "Joshi et al. 2015", make_bound_scheme<GeneralizedTotalizerBound>};

}  // namespace amk
