// A linear row as a tree of partial sums, each in the order encoding (Tamura et al. 2009).
//
// A partial sum matters only as far as the remaining terms can tell its values apart. Where those
// move in steps of 16, it is rounded to such steps. The finest terms are added first, so for digits
// this is long addition, and the rounded sums are its carries (Tanjo et al. 2012). For whole chains
// it is a generalised totalizer, which keeps the bounds consistent.

#include <amk/encoders/integer/chain_sum.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace amk::integer {
namespace {

using Triple = std::array<const Chain*, 3>;

/// Each pair of values of the two shorter chains puts a bound on the longest.
void write_at_most(Triple chains, Wide bound, Lit guard, BooleanRows& rows) {
  std::ranges::sort(chains, {}, &Chain::size);
  const auto [a, b, c] = chains;
  // A clause is left out if a lower pair has ruled out as much.
  std::vector<std::size_t> ruled_out(b->size(), c->size());
  for (std::size_t i = 0; i < a->size(); ++i) {
    std::size_t before = c->size();
    for (std::size_t j = 0; j < b->size() && before > 0; ++j) {
      const std::size_t place = c->place_of(bound - a->values[i] - b->values[j] + 1);
      if (place < before && place < ruled_out[j]) {
        rows.clause({~guard, ~a->literals[i], ~b->literals[j], ~c->literals[place]});
      }
      before = ruled_out[j] = place;
    }
  }
}

void write_equal(Triple chains, Wide sum, Lit guard, BooleanRows& rows) {
  write_at_most(chains, sum, guard, rows);
  const std::array mirrors{chains[0]->negated(), chains[1]->negated(), chains[2]->negated()};
  write_at_most({&mirrors[0], &mirrors[1], &mirrors[2]}, -sum, guard, rows);
}

class SumTree {
 public:
  SumTree(const SumRow& row, std::uint64_t max_clauses)
      : row_(row),
        bound_(static_cast<Value>(-row.sum.constant)),
        span_(row.sum.span),
        clauses_left_(max_clauses) {
    for (const Chain& chain : row.sum.chains) open(chain.values);
  }

  /// False if it is too large.
  bool plan() {
    while (open_.size() > 2 && !is_impossible_) {
      const Node a = *open_.begin();
      const Node b = *std::next(open_.begin());
      const Value step = step_of_rest();
      if (open_.size() == 3 && std::gcd(a.step, b.step) % step == 0) break;
      if (!plan_addition(a, b, step)) return false;
    }
    std::array<std::size_t, 3> sizes{1, 1, 1};
    if (!is_impossible_) std::ranges::transform(open_, sizes.begin(), &Node::size);
    return pay_for(sizes);
  }

  void write(BooleanRows& rows) {
    if (is_impossible_) return rows.clause({~row_.guard});
    for (const auto& [a, b, result, least] : additions_) {
      partial_sums_.push_back(Chain::over(values_[result], rows));
      Chain total = partial_sums_.back();
      const Value largest = values_[a].back() + values_[b].back() - least;
      if (!row_.is_equality && largest > total.values.back()) {
        // Only an overflow depends on the guard, so the other clauses propagate before it is set.
        total.values.push_back(largest);
        total.literals.push_back(~row_.guard);
      }
      total = total.negated();
      write_three({&chain(a), &chain(b), &total}, least,
                  row_.is_equality ? row_.guard : rows.truth(), rows);
    }
    const Chain zero = Chain::over({0}, rows);
    Triple last{&zero, &zero, &zero};
    std::ranges::transform(open_, last.begin(), [&](Node node) { return &chain(node.index); });
    write_three(last, bound_, row_.guard, rows);
  }

 private:
  struct Node {
    /// The greatest common divisor of its values.
    Value step;
    std::size_t size;
    std::size_t index;
    friend auto operator<=>(const Node&, const Node&) = default;
  };
  /// `a + b` is `result + least`, or at most that.
  struct Addition {
    std::size_t a, b, result;
    Value least;
  };

  const Chain& chain(std::size_t index) const {
    const std::size_t leaves = row_.sum.chains.size();
    return index < leaves ? row_.sum.chains[index] : partial_sums_[index - leaves];
  }

  void write_three(Triple chains, Value bound, Lit guard, BooleanRows& rows) const {
    (row_.is_equality ? write_equal : write_at_most)(chains, bound, guard, rows);
  }

  void open(std::vector<Value> values) {
    Value step = 0;
    for (std::size_t place = 1; place < values.size() && step != 1; ++place) {
      step = std::gcd(step, values[place]);
    }
    if (step > 0) open_.insert({step, values.size(), values_.size()});
    values_.push_back(std::move(values));
  }

  /// Of all open nodes but the first two.
  Value step_of_rest() const {
    Value step = 0;
    for (auto node = std::next(open_.begin(), 2); node != open_.end() && step != 1;
         node = open_.lower_bound({node->step + 1, 0, 0})) {
      step = std::gcd(step, node->step);
    }
    return step;
  }

  bool pay_for(std::array<std::size_t, 3> sizes) {
    std::ranges::sort(sizes);
    const std::uint64_t clauses = sizes[0] * sizes[1] * (row_.is_equality ? 2 : 1);
    if (clauses > clauses_left_) return false;
    clauses_left_ -= clauses;
    return true;
  }

  bool plan_addition(Node a, Node b, Value step) {
    const Value largest = values_[a.index].back() + values_[b.index].back();
    span_ -= largest;
    const auto rounded = [&](Value sum) {
      return std::max(bound_ - (bound_ - sum) / step * step, bound_ - span_);
    };
    std::vector<Value> sums;
    const Value highest = rounded(std::min(largest, bound_));
    if (static_cast<std::size_t>((highest - rounded(0)) / step) < a.size + b.size) {
      for (Value steps = (highest - rounded(0)) / step; steps >= 0; --steps) {
        sums.push_back(highest - steps * step);
      }
    } else if (a.size * b.size > clauses_left_) {
      return false;
    } else {
      sums = distinct_sums(a, b, rounded);
    }
    is_impossible_ = sums.empty();
    if (is_impossible_) return true;
    const Value least = sums.front();
    for (Value& sum : sums) sum -= least;
    bound_ -= least;
    span_ += sums.back();
    open_.erase(a);
    open_.erase(b);
    additions_.push_back({a.index, b.index, values_.size(), least});
    const std::size_t size = sums.size();
    open(std::move(sums));
    return pay_for({a.size, b.size, size});
  }

  template <class Round>
  std::vector<Value> distinct_sums(Node a, Node b, Round rounded) const {
    std::vector<Value> sums;
    for (const Value x : values_[a.index]) {
      for (const Value y : values_[b.index]) {
        if (x + y > bound_) break;
        if (!row_.is_equality || rounded(x + y) == x + y) sums.push_back(rounded(x + y));
      }
    }
    std::ranges::sort(sums);
    sums.erase(std::ranges::unique(sums).begin(), sums.end());
    return sums;
  }

  const SumRow& row_;
  /// On the open nodes, and their largest values added up.
  Value bound_;
  Value span_;
  std::uint64_t clauses_left_;
  bool is_impossible_ = false;
  /// Of each node: the row's chains, and then the partial sums.
  std::vector<std::vector<Value>> values_;
  std::set<Node> open_;
  std::vector<Addition> additions_;
  std::vector<Chain> partial_sums_;
};

}  // namespace

bool write_as_tree(const SumRow& row, std::uint64_t max_clauses, BooleanRows& rows) {
  const Wide bound = -row.sum.constant;
  if (bound < 0 || (row.is_equality && bound > row.sum.span)) {
    rows.clause({~row.guard});
  } else if (row.is_equality || bound < row.sum.span) {
    SumTree tree(row, max_clauses);
    if (!tree.plan()) return false;
    tree.write(rows);
  }
  return true;
}

}  // namespace amk::integer
