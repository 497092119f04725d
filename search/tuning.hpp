#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

namespace amk {

/// A count of conflicts, which weigh more on a large formula, plus a charge for the values that
/// each call assigns. It shares effort out in the same way on every machine, as seconds would not.
using Work = std::uint64_t;
inline constexpr Work unlimited_work = std::numeric_limits<Work>::max() / 2;

/// Every number that steers Auto, the passes or the optimiser. None can change an answer, so tests
/// shrink them until a model of ten variables goes through every phase.
struct Tuning {
  /// How much of each takes about as long as a conflict.
  struct PerConflict {
    /// Of a formula that is satisfied.
    std::uint64_t literals = 2000;
    std::uint64_t assigned_values = 250;
    double loaded_clauses = 150;
    /// Of a literal in a row, by local search.
    std::uint64_t visits = 4000;
    /// Of a linear program, that branch and cut reads.
    std::uint64_t entries = 6000;
    /// Of rows: that are copied into the form of NormalRow, and that are only read there.
    std::size_t copied_terms = 30;
    std::size_t read_terms = 400;
    /// Binary digits of weights that are encoded and loaded.
    std::uint64_t loaded_digits = 3;
    /// Those of a shorter row than this count less in proportion, as its encoding is smaller.
    std::size_t long_row = 200;
    /// Each so many literals of the formula make a conflict take as long again.
    std::uint64_t literals_per_slowdown = 20'000;
  } per_conflict;

  /// Auto's choice of counters. docs/auto.md has the evidence.
  struct Counters {
    /// Up to here Compact is a few plain clauses.
    std::int64_t few_literals = 5;
    /// A longer one needs far fewer variables as a grid.
    std::int64_t longest_counted_at_most_one = 64;
    /// Up to here a totalizer has at most about three times the clauses of Compact.
    std::int64_t widest_totalizer = 48;
    /// Past this, loading the totalizers takes longer than most searches that they would shorten.
    std::uint64_t most_totalizer_literals = 2'000'000;
    /// Shorter constraints have too few orders to differ much.
    std::size_t shortest_aligned = 6;
  } counters;

  struct Probe {
    /// Below this, any tree is near enough to the best.
    std::size_t shortest_sum = 24;
    /// More long rows are those of a grid, whose given order lines them up.
    std::size_t most_sums = 3;
    Work least_turn = 1000;
    Work most_turns = 12;
    /// A long sum's larger turns are fewer, which keeps the probe near the cost of loading.
    Work most_extra_turns = 3;
    /// A turn must close one part in so many of the gap to earn the next.
    std::int64_t least_pace = 5;
    /// For one attempt to shrink a core: far less than the optimiser's, as the turns are short.
    Work patience = 50;
    /// Of a small encoding, for each binary digit of each weight.
    double clauses_per_digit = 16;
    /// A totalizer is worth this many times a small encoding's clauses, and so many more.
    double worthwhile_factor = 4;
    double worthwhile_extra = 20'000;
  } probe;

  /// Its effort counts entries of the matrix that are read.
  struct Relaxation {
    /// What the pass may spend for each term of the bounded sum, and in all.
    std::uint64_t effort_per_term = 100'000;
    std::uint64_t most_effort = 200'000'000;
    /// With less than this the program is not worth loading.
    std::uint64_t least_effort_per_entry = 128;
    /// The simplex method finishes most programs in this share, and its prices round best.
    double simplex_first_share = 0.15;
    /// As a share of the bound. A wider gap fixes next to nothing.
    double widest_useful_gap = 0.5;
    /// The implied sum is only a help, so its weights are rounded to this many parts of its bound.
    std::int64_t resolution = 32;
    /// Of single steps that win back what rounding the prices lost.
    int rounding_passes = 20;

    std::uint64_t effort_for(std::size_t terms) const {
      return std::min(effort_per_term * terms, most_effort);
    }
  } relaxation;

  /// Branch and cut. Its effort counts numbers that are read.
  struct Branching {
    /// So many rows are in the linear program from the start. Of more, each waits to be broken.
    std::size_t few_rows = 300;
    /// Loose rows leave the program once it has grown by half and so many more.
    std::size_t spare_rows = 20;
    /// A long linear program is interrupted this often, for a look at the time limit.
    std::uint64_t effort_between_clocks = 200'000'000;

    /// Cuts stop once so many rounds together close less than this share of the gap.
    std::size_t idle_rounds = 3;
    double least_gain_by_cuts = 0.01;
    std::size_t most_rounds = 50;
    std::size_t cuts_per_round = 100;
    std::size_t divisors_per_row = 6;
    std::uint64_t effort_per_separation = 20'000'000;
    /// A longer one slows each step by more than it saves. A tenth of the columns is added to this.
    std::size_t longest_cut = 200;
    double least_depth = 1e-3;

    /// Of the columns. With more of them fixed at the root, a smaller program is worth a new tree.
    double restart_share = 0.2;
    /// Of the gap: how far above the best bound a node may be to go next, as its parent's child.
    double plunge_share = 0.5;
    /// Past this the search is depth first, which needs no more memory.
    std::size_t most_open_nodes = 500'000;
    double least_value_to_raise = 0.3;
    /// Of the most promising variables, each is tried ahead until it has been measured this often.
    std::size_t candidates = 10;
    double reliable_count = 2;
    int steps_ahead = 30;
    /// Looking ahead and rounding each take up to one part in so many of the effort.
    std::uint64_t looking_part = 2;
    std::uint64_t rounding_part = 20;
  } branching;

  struct Cores {
    /// How many literals are assumed at once. A call costs in proportion, and most cores are local.
    std::size_t first_window = 400;
    /// For one attempt to shrink or exhaust a core.
    Work patience = 1000;
    /// Shrinking starts with so many attempts, and earns so much for each unit of work on cores.
    Work first_attempts = 5;
    Work polishing_per_work = 4;
  } cores;

  /// The tree of a sum.
  struct Locality {
    /// A longer clause says little about who belongs together, and its pairs are many.
    std::size_t longest_tie = 12;
    /// These two keep the graph near-linear in the sum.
    std::size_t ties_per_literal = 40;
    std::size_t most_ties = 1'000'000;
    /// The given order stays unless its ties reach this much farther than the clustered order's.
    double given_order_tolerance = 1.15;
  } locality;

  struct LocalSearch {
    /// The first run takes this, and one more for so many terms: a fraction of what loading takes.
    Work first_work = 30;
    std::size_t terms_per_work = 10;
    /// How many broken rows a focused step looks at.
    std::size_t hard_rows_sampled = 4;
    std::size_t soft_rows_sampled = 12;
    /// A flipped variable rests for up to this many such steps, so that they do not undo each
    /// other.
    std::size_t longest_rest = 5;
    /// Or a soft row that cannot be met would come to outweigh the hard ones.
    double most_soft_raises = 100;
    /// How many of the variables that gain a step of descent looks at.
    std::size_t gaining_sampled = 30;
    /// One step in so many out of a local optimum is random.
    std::size_t steps_per_random = 50;
    /// Without hard rows, descent takes this share of its raises back now and then.
    double fade = 0.2;
    double raises_between_fades = 30;
    /// A pass over all soft rows waits until the flips have taken this much for each.
    std::uint64_t visits_per_soft_row = 4;
  } local_search;

  struct Neighbourhoods {
    /// Of the variables, how many are set free at first, and the least change of those odds.
    double first_share = 0.2;
    double least_step = 0.15;
    /// One subproblem gets this, or so many times what it takes to cut it out.
    Work work_per_part = 500;
    Work work_per_choice = 5;
    /// A better solution earns its way so many further subproblems.
    Work reward = 2;
  } neighbourhoods;

  /// Attempts to decide a model without its formula. Terms are those of rows that are no clauses.
  struct Trial {
    /// With fewer, any formula is soon decided.
    std::size_t fewest_terms = 40;
    /// From here on, to look for an easy solution costs little beside the formula.
    std::size_t many_terms = 10'000;
    /// For the first solution of the relaxation.
    Work work_per_term = 1;
    Work most_work = 60'000;
    /// Where the formula is small, the solver has this many before the relaxation is tried.
    int conflicts_first = 2000;
  } trial;

  struct Optimizer {
    /// Two workers divide Mixed's turns: those on the formula, and those on the rows themselves.
    enum class Part { all, formula, rows } part = Part::all;
    /// The second still needs its solver, through which it hears of the other's findings.
    Work turns_per_solver_turn = 8;
    /// A first solution lets cores harden literals. If it is hard to come by, they go first.
    Work first_solution_work = 3000;
    /// Mixed's turns grow by a third from the first, so that none is long beside the whole run.
    Work first_turn = 3000;
    Work longest_turn = 100'000'000;
    /// Cores have stalled if a turn closes less than one part in so many of the gap.
    std::int64_t least_pace = 8;
    /// Even at a good pace, cores have only so many turns in a row to themselves.
    std::uint64_t turns_alone = 4;
    /// The tree is ahead if it has proved one part in so many of what the cores have left.
    std::int64_t least_lead = 4;
    /// It nears its end if it has the cores' pace, or if a turn closes this share of its branches.
    double least_tree_progress = 0.01;
    /// Or if the gap is down to one part in so many of the penalty.
    std::int64_t tight_gap = 20;
    /// It then gets so many turns.
    Work most_tree_turns = 3;
    /// Starting again from prices loses the cores, so they must prove one part in so many more.
    std::int64_t least_gain_by_prices = 8;
    /// A linear search's clauses slow the cores down too, so a large one waits for its share.
    std::uint64_t linear_search_clauses_per_work = 2;
    /// One that was encoded for a gap so many times wider carries much that no longer matters.
    std::int64_t stale_gap_factor = 4;
    /// A turn halves so often while it finds nothing. Linear search also works towards a proof.
    int local_search_halvings = 3;
    int linear_search_halvings = 1;
    /// The same for the solver while the tree is ahead, and for the tree while it is not.
    int solver_halvings = 2;
    int tree_halvings = 5;
    /// Boosted's time on cores, and the size past which their counters cost more than they save.
    Work boosting_work = 10'000;
    std::uint64_t most_counter_clauses = 1'000'000;
    /// For one bound of a bisection. A longer search is better spent just below the best solution.
    Work bisection_work = 30'000;
    /// It gives up if it has no solution after this much, where another formula may do better.
    std::optional<Work> work_without_solution = std::nullopt;
  } optimizer;

  struct Questions {
    /// A hint gets so many brief tries, each without the values that refuted the one before.
    int hint_tries = 8;
    /// Such a try's budget. A conflict's rows get the same before the relaxation has a turn.
    int quick_conflicts = 500;
    /// How far to look for a value of an integer that has lost its bounds with a dropped row.
    std::int64_t reach = 1 << 20;
    /// Loading a solver costs about as much as some dozens of solutions. At least 2.
    std::size_t solutions_per_solver = 400;
  } questions;

  /// How often a worker stops to share. Each stop restarts its solver.
  struct Sharing {
    Work least_interval = 1000;
    /// Later, after one part in so many of its work so far.
    Work interval_share = 8;
  } sharing;
  struct Proofs {
    /// A lower bound is derived anew once the proof has grown by one part in so many.
    std::int64_t pause_share = 16;
  } proofs;

  /// Caps on a cost that is one integer.
  struct Windows {
    /// With fewer values in all domains together, the whole formula is quick to load.
    std::int64_t least_values = 5000;
    /// The first cap is one part in so many above the lower bound, and each next one twice as far.
    std::int64_t first_share = 8;
    std::int64_t least_width = 16;
    /// For a first solution under one cap.
    Work work = 100'000;
  } windows;
};

}  // namespace amk
