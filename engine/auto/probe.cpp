#include <amk/encoders/weighted/choice.hpp>
#include <amk/engine/auto/probe.hpp>
#include <amk/search/core_search.hpp>
#include <amk/search/relaxation.hpp>

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace amk {
namespace {

constexpr Work most_turns = 12;
/// A turn must close one part in so many of the gap to earn the next.
constexpr Weight least_probe_pace = 5;
/// Loading this many clauses takes about as long as a conflict, so a turn may do as much more.
constexpr double clauses_per_conflict = 150;
/// A long sum's larger turns are fewer, which keeps the probe near the cost of encoding and
/// loading.
constexpr Work most_extra_turns = 3;
/// Of a small encoding, for each binary digit of each weight.
constexpr double clauses_per_digit = 16;
constexpr Work patience = 50;
/// A totalizer is worth this many times a small encoding's clauses, and so many more.
constexpr double worthwhile_factor = 4;
constexpr double worthwhile_extra = 20'000;

bool has_equal_weights(std::span<const WeightedLit> terms) {
  return std::ranges::all_of(
      terms, [&](const WeightedLit& term) { return term.weight == terms.front().weight; });
}

/// About what a small encoding of the sum would take.
double plain_clauses(std::span<const WeightedLit> terms, Weight bound) {
  const auto n = static_cast<double>(terms.size());
  const Weight heaviest = std::ranges::max(terms, {}, &WeightedLit::weight).weight;
  const auto digits = [](Weight number) { return std::log2(2 + static_cast<double>(number)); };
  return n * (has_equal_weights(terms) ? digits(bound) * digits(bound)
                                       : clauses_per_digit * digits(heaviest));
}

/// Shapes one long sum on a solver that holds the rest of the formula.
class Probe {
 public:
  Probe(const Model& whole, const Model& rest, const AtMostOneGroups& groups, const LongSum& sum,
        ObservedSolver& session, Formula& formula)
      : whole_(whole),
        groups_(groups),
        sum_(sum),
        locality_(rest, sum.terms),
        formula_(formula),
        search_(session, sum.terms, sum.bound + 1,
                {[this](const Assignment& values) { return judge(values); }, nullptr,
                 &formula.clauses}) {}

  /// Looks for cores in turns, for as long as each closes a good part of the gap.
  void explore(Work least_turn) {
    const auto extra =
        static_cast<Work>(plain_clauses(sum_.terms, sum_.bound) / clauses_per_conflict);
    const Work turn = least_turn + extra;
    const Work budget = most_turns * least_turn + most_extra_turns * extra;
    rewritten_.emplace(PricedSum{sum_.terms}, search_, groups_, locality_);
    rewritten_->use_groups();
    cores_.emplace(search_, *rewritten_, patience);
    bool may_relax = !has_equal_weights(sum_.terms);
    while (search_.work() < budget && !search_.is_over()) {
      const Weight before = gap();
      cores_->run(search_.work() + turn);
      if (search_.is_over() || before - gap() > before / least_probe_pace) continue;
      if (!std::exchange(may_relax, false) || !add_consequences(whole_, search_)) break;
    }
    cores_->settle();
  }

  bool refutes() const { return search_.is_closed(); }

  /// Adds the bound to the formula, and says in words how.
  std::string finish(const Context& context) {
    const double worth =
        worthwhile_factor * plain_clauses(sum_.terms, sum_.bound) + worthwhile_extra;
    const auto affordable =
        static_cast<std::uint64_t>(std::min(worth, static_cast<double>(context.max_literals) / 8));
    if (!is_worth_keeping(affordable))
      rewritten_.emplace(PricedSum{sum_.terms}, search_, groups_, locality_);
    const Weight room = sum_.bound - rewritten_->floor();
    SumTree tree = rewritten_->rest();
    const IncrementalEncoding* const encoding = choose_exact_bound(tree, room, room, affordable);
    std::string how = "a totalizer";
    if (encoding != nullptr) {
      IncrementalBound bound(*encoding, std::move(tree), room, search_.pool, search_.added);
      for (const Lit literal : bound.at_most(room)) search_.added.add(literal);
    } else {
      how = encode_flat(tree, room, context);
    }
    formula_.variables = search_.pool.used();
    formula_.clauses.add_clauses(search_.added.words());
    return fmt::format(
        "{}; {} counts the {} that {} left, {}", findings(), how, room, room == 1 ? "is" : "are",
        locality_.keeps_given_order() ? "in the order given, which the clauses do not contradict"
                                      : "with literals that share clauses side by side");
  }

  std::string findings() const {
    if (refutes()) return "the probe proves that it cannot hold";
    if (rewritten_->floor() == 0) return "the probe proves too little of it to use";
    return fmt::format("cores prove {} of it", rewritten_->floor());
  }

  /// Gives the next probe's solver what finish() has added.
  void hand_on(ObservedSolver& session) { session.load(search_.added, search_.pool.used()); }

 private:
  /// The search's upper bound must stay the constraint's own, as clauses rest on it.
  Weight judge(const Assignment& values) {
    if (holds(sum_at_most(sum_.bound, sum_.terms), values)) {
      search_.stop();
      if (!find_violation(whole_, values)) formula_.solution = values;
    }
    return search_.upper();
  }

  /// Cores over unequal weights multiply the terms, which pays only if a totalizer can take them.
  bool is_worth_keeping(std::uint64_t affordable) {
    if (rewritten_->clauses_for_rest() > affordable) return false;
    const Weight room = sum_.bound - rewritten_->floor();
    return has_equal_weights(sum_.terms) ||
           choose_exact_bound(rewritten_->rest(), room, room, affordable) != nullptr;
  }

  Weight gap() const { return search_.upper() - search_.lower(); }

  /// As an ordinary constraint, with its terms in the tree's order.
  std::string encode_flat(const SumTree& tree, Weight room, const Context& context) {
    std::vector<WeightedLit> terms;
    for (const SumPart& part : tree.parts())
      terms.insert(terms.end(), part.terms.begin(), part.terms.end());
    const WeightedConstraint constraint = sum_at_most(room, terms);
    WeightedEncoder encoder;
    if (has_equal_weights(terms)) require_within(encoder.size(constraint), context.max_literals);
    const WeightedEncoding* const used =
        encoder.encode(constraint, search_.pool, search_.added, &groups_);
    return std::string(used != nullptr ? used->name : default_encoding().name);
  }

  const Model& whole_;
  const AtMostOneGroups& groups_;
  const LongSum& sum_;
  Locality locality_;
  Formula& formula_;
  Search search_;
  std::optional<RewrittenSum> rewritten_;
  std::optional<CoreSearch> cores_;
};

Formula probe_each(const Model& whole, const SplitModel& parts, const Policy& policy,
                   const Context& context, bool solution_will_do, Work least_turn) {
  Formula formula = build_plain_formula(parts.rest, policy, context);
  ObservedSolver session(context, SolverSpec().make(), whole.variables);
  session.load(formula.clauses, formula.variables);
  const AtMostOneGroups groups(parts.rest);
  for (const LongSum& sum : parts.sums) {
    const auto explain = [&](const std::string& how) {
      if (!context.explain) return;
      context.explain(fmt::format("Auto: {} at most {} of {} literals: {}",
                                  has_equal_weights(sum.terms) ? "a count of" : "a weight of",
                                  sum.bound, sum.terms.size(), how));
    };
    Probe probe(whole, parts.rest, groups, sum, session, formula);
    probe.explore(least_turn);
    if (probe.refutes()) {
      explain(probe.findings());
      Formula contradiction{{}, whole.variables};
      contradiction.clauses.add();
      return contradiction;
    }
    if (formula.solution && solution_will_do) {
      explain("the probe finds a solution");
      return {{}, whole.variables, std::move(formula.solution)};
    }
    explain(probe.finish(context));
    if (&sum != &parts.sums.back()) probe.hand_on(session);
  }
  require_within({0, formula.clauses.clauses(), formula.clauses.literals()}, context.max_literals);
  return formula;
}

}  // namespace

std::optional<Formula> build_probed_formula(const Model& whole, const SplitModel& parts,
                                            const Policy& policy, const Context& context,
                                            bool solution_will_do, Work least_turn) {
  try {
    return probe_each(whole, parts, policy, context, solution_will_do, least_turn);
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

}  // namespace amk
