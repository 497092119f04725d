#include <amk/encoders/hidato/guide.hpp>
#include <amk/encoders/hidato/pruning.hpp>
#include <amk/engine/hidato/attempt.hpp>
#include <amk/engine/hidato/solve.hpp>

#include <set>

namespace amk::hidato {
namespace {

// Sizes count the candidates beyond one a cell. Budgets are in conflicts, so that a seed gives the
// same formulas on any machine.

/// Below this the solver is done before a guess could be made.
constexpr std::size_t least_guided_size = 100;
/// The beliefs of this many take 600 MB.
constexpr std::size_t most_guided_size = 25'000'000;
constexpr std::size_t most_guesses = 256;
/// The size and the budget that a formula is worth grow by these with each guess that fails.
constexpr std::size_t size_per_guess = 500;
constexpr int conflicts_per_guess = 500;
/// Past these a new guess is the better use of the time.
constexpr std::size_t most_suggested_size = 6000;
constexpr int most_suggested_conflicts = 3000;
constexpr std::size_t widest_suggestion = 16;

/// Tries formulas in turn, and gathers their solutions.
class Sequence {
 public:
  Sequence(const Domains& domains, Policy policy, const Context& context, std::size_t wanted)
      : domains_(domains), policy_(std::move(policy)), context_(context), wanted_(wanted) {
    policy_.start_smt_solver();
  }

  const std::set<Numbering>& solutions() const { return solutions_; }
  bool is_done() const { return has_all_ || solutions_.size() == wanted_; }

  void run() {
    const std::size_t size = size_of(domains_);
    if (policy_.guide && size >= least_guided_size && size <= most_guided_size) {
      // In a long corridor the full formula is hardly larger than any part of it, and guesses over
      // the whole grid would go on for long before it had its turn.
      if (size > 4 * size_per_guess && size <= 2 * domains_.size()) try_full(conflicts_per_guess);
      if (!must_stop()) follow_guide(size);
    }
    if (!must_stop()) try_full(std::nullopt);
  }

 private:
  static std::size_t size_of(const Domains& domains) {
    return std::max(domains.count_candidates(), domains.size()) - domains.size();
  }

  bool must_stop() const { return is_done() || context_.out_of_time(); }

  /// Whether the formula has no other solutions.
  bool try_formula(const Domains& domains, std::optional<int> conflicts) {
    context_.count("formulas", ++formulas_);
    const Attempt found = attempt(domains, policy_, context_, {wanted_, conflicts});
    for (const Numbering& numbering : found.solutions) {
      if (solutions_.size() < wanted_) solutions_.insert(numbering);
    }
    return found.exhausted;
  }

  /// Only the full formula can show that there are no more solutions.
  void try_full(std::optional<int> conflicts) { has_all_ = try_formula(domains_, conflicts); }

  void follow_guide(std::size_t size) {
    Guide guide(domains_, policy_.prune, context_.seed);
    std::size_t ruled_out = 0;
    for (std::size_t guesses = 1; guesses <= most_guesses && !must_stop(); ++guesses) {
      context_.during(Phase::encode, [&] { guide.guess(ruled_out); });
      const std::size_t affordable = guide.is_faultless() ? size : size_per_guess * guesses;
      const int budget = conflicts_per_guess * static_cast<int>(guesses);
      ruled_out = try_suggestions(guide, std::min({affordable, most_suggested_size, size - 1}),
                                  std::min(budget, most_suggested_conflicts));
      if (guide.is_faultless()) return;
      // The puzzle may have no solution, so the full formula gets a growing share of the effort.
      if (std::has_single_bit(guesses) && size <= affordable && !must_stop()) try_full(budget);
    }
  }

  /// Ever wider, for as long as they are small and shown to hold no more solutions. Returns the
  /// widest such radius.
  std::size_t try_suggestions(const Guide& guide, std::size_t greatest_size, int budget) {
    std::size_t ruled_out = 0;
    for (std::size_t radius = guide.is_faultless() ? 0 : 1;
         radius <= widest_suggestion && !must_stop(); radius += 1 + radius / 4) {
      const auto part = context_.during(Phase::encode, [&] { return guide.suggest(radius); });
      if (!part) continue;
      if (size_of(*part) > greatest_size) break;
      const bool exhausted = try_formula(*part, budget);
      if (is_done()) context_.count("settled_by_guidance", part->settled_share());
      if (!exhausted) break;
      ruled_out = radius;
    }
    return ruled_out;
  }

  const Domains& domains_;
  Policy policy_;
  const Context& context_;
  std::size_t wanted_;
  std::set<Numbering> solutions_;
  bool has_all_ = false;
  int formulas_ = 0;
};

}  // namespace

Outcome solve(const Grid& puzzle, const Policy& policy, const Context& context,
              std::size_t wanted) {
  context.count("cells", puzzle.open_cells());
  context.count("clues", puzzle.clues());
  const Board board = context.during(Phase::encode, [&] { return Board(puzzle); });
  Domains domains = context.during(Phase::encode, [&] { return Domains::unpruned(board); });
  const PruningRule* const refuter =
      policy.prune ? context.during(Phase::encode, [&] { return prune(domains); }) : nullptr;
  context.count("settled_by_pruning", refuter ? 1 : policy.prune ? domains.settled_share() : 0);
  context.count("settled_by_guidance", 0);

  Sequence sequence(domains, policy, context, wanted);
  sequence.run();
  Outcome outcome;
  for (const Numbering& numbering : sequence.solutions()) {
    outcome.solutions.push_back(board.filled(numbering));
    if (const auto fault = broken_rule(puzzle, outcome.solutions.back())) {
      throw WrongAnswer(*fault);
    }
  }
  if (sequence.is_done()) outcome.answer = outcome.solutions.empty() ? Answer::unsat : Answer::sat;
  if (outcome.answer == Answer::unsat) {
    const std::string_view cause = refuter ? refuter->refutation : "no path fits the clues";
    outcome.refutation = impossible_clue(puzzle).value_or(std::string(cause));
  }
  return outcome;
}

}  // namespace amk::hidato
