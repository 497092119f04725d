// The probe: a short core-guided search for each long sum, on a solver that holds the rest of the
// model. Cores become subtrees, and only what they leave above their proved floor is counted.

#include <amk/encoders/weighted/choice.hpp>
#include <amk/problems/inequalities.hpp>
#include <amk/problems/unit_weights.hpp>
#include <amk/search/cores/core_search.hpp>
#include <amk/simplify/long_sums.hpp>
#include <amk/simplify/simplify.hpp>
#include <amk/solvers/solver_spec.hpp>

#include <fmt/format.h>

#include <cmath>

namespace amk {
namespace {

class Probe {
 public:
  Probe(const PassInput& input, const Model& rest, const AtMostOneGroups& groups,
        const BoundedSum& sum, Proof::Id certified, ObservedSolver& solver)
      : input_(input),
        tuning_(input.context.tuning.probe),
        groups_(groups),
        sum_(sum),
        locality_(rest, sum.terms, input.context.tuning.locality),
        variables_before_(solver.variables()),
        search_(solver, sum.terms, sum.bound + 1,
                {.penalty = [this](const Assignment& values) { return judge(values); },
                 .transcript = &learned_,
                 .below = [certified](Weight) { return certified; }}) {}

  /// Looks for cores in turns, for as long as each closes a good part of the gap.
  void explore() {
    const auto extra =
        static_cast<Work>(plain_clauses() / input_.context.tuning.per_conflict.loaded_clauses);
    const Work budget = tuning_.most_turns * tuning_.least_turn + tuning_.most_extra_turns * extra;
    rewritten_.emplace(PricedSum{sum_.terms}, search_, groups_, locality_);
    rewritten_->use_groups();
    CoreSearch cores(search_, *rewritten_, tuning_.patience);
    while (search_.work() < budget && !search_.is_over()) {
      const Weight before = search_.gap();
      cores.run(search_.work() + tuning_.least_turn + extra);
      if (before - search_.gap() <= before / tuning_.least_pace) break;
    }
    cores.settle();
  }

  bool refutes() const { return search_.is_closed(); }
  const std::optional<Assignment>& solution() const { return solution_; }

  std::string subject() const {
    return fmt::format("{} at most {} of {} literals",
                       has_equal_weights() ? "a count of" : "a weight of", sum_.bound,
                       sum_.terms.size());
  }

  /// Its new variables follow `variables`. With `hands_on`, the solver gets the bound too.
  Fact conclude(Row row, int variables, bool hands_on) {
    const double worth = tuning_.worthwhile_factor * plain_clauses() + tuning_.worthwhile_extra;
    const auto worthwhile = static_cast<std::uint64_t>(
        std::min(worth, static_cast<double>(input_.context.max_literals) / 8));
    if (!are_cores_worth_keeping(worthwhile))
      rewritten_.emplace(PricedSum{sum_.terms}, search_, groups_, locality_);
    const Weight floor = rewritten_->floor();
    const SumTree tree = rewritten_->rest();
    const Proof::Id bounded = certify_rest(tree, sum_.bound - floor);
    Fact::Rewritten claim{row, learned_, 0, tree, sum_.bound - floor, worthwhile};
    claim.clauses.add_clauses(search_.added.words());

    // The solver also has the new variables of the other rows' encodings, which no fact mentions.
    const auto renumbered = [&, shift = variables - variables_before_](int word) {
      return std::abs(word) <= variables_before_ ? word : word + (word > 0 ? shift : -shift);
    };
    for (std::int32_t& word : claim.clauses.mutable_words()) word = renumbered(word);
    claim.rest.rename([&](Lit literal) { return Lit(renumbered(literal.dimacs())); });
    claim.variables = variables + (search_.pool.used() - variables_before_);
    if (hands_on) hand_on(tree, claim.room, worthwhile, bounded);

    std::string statement = fmt::format(
        "{}: {}, which leaves {}; they are added up {}", subject(),
        floor == 0 ? "cores prove too little of it to use" : fmt::format("cores prove {}", floor),
        claim.room,
        locality_.keeps_given_order() ? "in the order given, which the clauses do not contradict"
                                      : "with literals that share clauses side by side");
    return {std::move(claim), std::move(statement)};
  }

 private:
  bool has_equal_weights() const {
    return std::ranges::all_of(sum_.terms, [](WeightedLit term) { return term.weight == 1; });
  }

  /// About what a small encoding of the sum would take.
  double plain_clauses() const {
    const Weight heaviest = std::ranges::max(sum_.terms, {}, &WeightedLit::weight).weight;
    const auto digits = [](Weight number) { return std::log2(2 + static_cast<double>(number)); };
    return static_cast<double>(sum_.terms.size()) *
           (heaviest == 1 ? digits(sum_.bound) * digits(sum_.bound)
                          : tuning_.clauses_per_digit * digits(heaviest));
  }

  /// The search's upper bound must stay the constraint's own, as clauses rest on it.
  Weight judge(const Assignment& values) {
    if (holds(sum_at_most(sum_.bound, sum_.terms), values)) {
      search_.stop();
      if (!find_violation(input_.model, values)) solution_ = values;
    }
    return search_.upper();
  }

  /// Cores over unequal weights multiply the terms, which pays only if a totalizer can take them.
  bool are_cores_worth_keeping(std::uint64_t worthwhile) {
    if (rewritten_->clauses_for_rest() > worthwhile) return false;
    const Weight room = sum_.bound - rewritten_->floor();
    return has_equal_weights() ||
           choose_exact_bound(rewritten_->rest(), room, room, worthwhile) != nullptr;
  }

  Proof::Id certify_rest(const SumTree& tree, Weight room) {
    Proof* const proof = search_.proof();
    if (proof == nullptr) return 0;
    const Proof::Id rewriting = rewritten_->certify();
    const Proof::Id stronger = proof->derive(Proof::Sum(rewriting).add(search_.below_upper()));
    const Proof::Id bounded =
        proof->implied(at_most_side(sum_at_most(room, tree.terms())), stronger);
    proof->erase(std::array{rewriting, stronger});
    return bounded;
  }

  void hand_on(const SumTree& tree, Weight room, std::uint64_t worthwhile, Proof::Id bounded) {
    IncrementalBound bound(choose_bound(tree, room, room, worthwhile), tree, room, search_.pool,
                           search_.added);
    for (const Lit literal : bound.at_most(room, bounded)) search_.added.add(literal);
    search_.flush();
  }

  const PassInput& input_;
  const Tuning::Probe& tuning_;
  const AtMostOneGroups& groups_;
  const BoundedSum& sum_;
  Locality locality_;
  int variables_before_;
  ClauseStore learned_;
  Search search_;
  std::optional<RewrittenSum> rewritten_;
  std::optional<Assignment> solution_;
};

struct LongSum {
  Row row;
  BoundedSum side;
  Proof::Id certified;
};

std::vector<LongSum> sums_to_probe(const PassInput& input, const Facts& known) {
  const Model& model = input.model;
  std::vector<LongSum> sums;
  for (const Row row : find_long_sums(model, input.weighted_too, input.context.tuning.probe)) {
    std::vector<WeightedLit> ones;
    std::vector<WeightedLit> storage;
    const auto as_sum = [&](const Constraint& constraint) {
      return WeightedConstraint{with_unit_weights(constraint.literals, ones), constraint.at_least,
                                constraint.at_most};
    };
    const WeightedConstraint constraint = row.kind == Row::Kind::weighted
                                              ? model.weighted[row.index]
                                              : as_sum(model.constraints[row.index]);
    Proof* const proof = input.context.proof;
    const WeightedConstraint shorter = without_fixed(constraint, known, proof, storage);
    for (BoundedSum& side : sides_of(shorter)) {
      const Proof::Id certified = proof != nullptr ? certify_side(*proof, shorter, side) : 0;
      sums.push_back({row, std::move(side), certified});
    }
  }
  return sums;
}

}  // namespace

Facts probe_pass(const PassInput& input, const Facts& known) {
  const std::vector<LongSum> sums = sums_to_probe(input, known);
  if (sums.empty()) return {};
  Proof* const proof = input.context.proof;
  std::vector<Row> rows(sums.size());
  std::ranges::transform(sums, rows.begin(), &LongSum::row);
  const Model rest = with_facts(input.model, known, proof, rows);
  ObservedSolver solver(input.context, SolverSpec().make(), rest.variables);
  const Proof::Id before = proof != nullptr ? proof->latest() : 0;
  input.load(rest, solver);
  const Proof::Id loaded = proof != nullptr ? proof->latest() : 0;
  const AtMostOneGroups groups(rest);

  Facts facts;
  // A proof gives each variable one meaning, so its numbers are not used again.
  int variables = proof != nullptr ? solver.variables() : rest.variables;
  for (const LongSum& sum : sums) {
    Probe probe(input, rest, groups, sum.side, sum.certified, solver);
    probe.explore();
    if (probe.refutes()) return {{Fact::NoSolution(), probe.subject() + " cannot hold"}};
    if (probe.solution() && input.solution_will_do)
      return {{Fact::Solution{*probe.solution()}, probe.subject() + " holds in a solution"}};
    facts.push_back(probe.conclude(sum.row, variables, &sum != &sums.back()));
    variables = std::get<Fact::Rewritten>(facts.back().claim).variables;
    if (proof != nullptr) variables = solver.variables();
  }
  if (proof != nullptr) proof->erase_between(before, loaded);
  return facts;
}

}  // namespace amk
