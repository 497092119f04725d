#include <amk/engine/constraint_formula.hpp>
#include <amk/engine/user_encoder/shape_check.hpp>
#include <amk/problems/random.hpp>
#include <amk/solvers/solver_spec.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace amk {
namespace {

using InputValues = std::vector<Lit>;
using ClauseWords = std::span<const std::int32_t>;

constexpr int samples_of_a_shape = 8;
/// Up to here, every assignment is tried.
constexpr int most_inputs_tried_in_full = 8;
/// Past this size only samples are tried, as a proof would not even be loaded in time.
constexpr std::size_t most_words_for_proofs = 2'000'000;
constexpr std::size_t true_inputs_shown = 40;

/// Ends the check from any depth.
struct Counterexample {
  InputValues inputs;
};

/// The default solver, with a limit on the work of all its calls together.
class BudgetedSolver {
 public:
  BudgetedSolver(const ClauseStore& clauses, int variables, std::int64_t work)
      : literals_(static_cast<std::int64_t>(clauses.literals())), work_left_(work) {
    solver_->load(clauses, variables);
  }

  bool has_work_left() const { return work_left_ > 0; }

  Answer solve(std::span<const Lit> assumptions, int conflicts) {
    const std::uint64_t before = solver_->effort().conflicts.value_or(0);
    solver_->set_limits({.conflicts = conflicts});
    const Answer answer = solver_->solve(assumptions);
    const auto spent = static_cast<std::int64_t>(solver_->effort().conflicts.value_or(0) - before);
    work_left_ -=
        (1 + spent) * (1 + literals_ / 10'000) + (answer == Answer::sat ? literals_ / 200 : 0);
    return answer;
  }

  InputValues inputs(int count) {
    const Assignment model = solver_->model();
    InputValues values;
    for (int input = 1; input <= count; ++input)
      values.emplace_back(model[Var(input)] ? input : -input);
    return values;
  }

  void exclude(InputValues values) {
    for (Lit& value : values) value = ~value;
    ClauseStore clause;
    clause.add(values);
    solver_->load(clause, 0);
  }

 private:
  std::unique_ptr<Solver> solver_ = SolverSpec().make();
  std::int64_t literals_;
  std::int64_t work_left_;
};

/// A guess at how the auxiliary variables follow from the inputs: each has the sign `forced` only
/// if a clause that defines it needs that. Every input then has values that satisfy all defining
/// clauses, so it is allowed unless those values break another clause.
struct CircuitReading {
  int forced;
  /// A clause defines its latest variable alone, as in a circuit. Otherwise it defines all that it
  /// holds with that sign, as in a counter, whatever their order.
  bool latest_only;
};

constexpr std::array<CircuitReading, 3> readings{{{1, false}, {1, true}, {-1, false}}};

class ShapeCheck {
 public:
  ShapeCheck(const ProgramShape& shape, const ClauseStencil& stencil, std::int64_t work)
      : shape_(shape),
        variables_(stencil.variables),
        work_(work),
        clauses_(stencil.clauses),
        judge_(clauses_, variables_, 0) {}

  /// True if the clauses are proved right. Throws Counterexample.
  bool run() {
    if (shape_.n <= most_inputs_tried_in_full) return try_every_assignment();
    clauses_.for_each_clause([&](ClauseWords clause) { try_clause_of_inputs(clause); });
    try_samples();
    if (clauses_.words().size() > most_words_for_proofs) return false;
    bool allows_enough = false;
    for (const CircuitReading reading : readings) {
      fits_reading_ = true;
      allows_enough = proves_nothing_forbidden(reading);
      if (allows_enough || fits_reading_) break;
    }
    return proves_nothing_allowed() && allows_enough;
  }

  std::string describe(const InputValues& inputs) const {
    std::vector<int> trues;
    for (const Lit input : inputs) {
      if (!input.negative()) trues.push_back(input.dimacs());
    }
    std::ranges::sort(trues);
    const auto shown = std::span(trues).first(std::min(trues.size(), true_inputs_shown));
    return fmt::format(
        "its clauses {} the bound, in which {}",
        keeps_bound(inputs) ? "forbid an assignment that keeps" : "allow an assignment that breaks",
        trues.empty() ? "no input is true"
                      : fmt::format("the true inputs are {}{}", fmt::join(shown, " "),
                                    shown.size() < trues.size() ? " ..." : ""));
  }

 private:
  Weight weight_of(Lit input) const {
    if (shape_.weights.empty()) return 1;
    return shape_.weights[static_cast<std::size_t>(input.var().number() - 1)];
  }

  bool keeps_bound(const InputValues& inputs) const {
    Weight sum = 0;
    for (const Lit input : inputs) sum += input.negative() ? 0 : weight_of(input);
    return sum <= shape_.k;
  }

  /// False if the solver cannot tell quickly.
  bool try_assignment(const InputValues& inputs) {
    const Answer answer = judge_.solve(inputs, 10'000);
    if (answer == (keeps_bound(inputs) ? Answer::unsat : Answer::sat)) throw Counterexample{inputs};
    return answer != Answer::unknown;
  }

  bool try_every_assignment() {
    bool is_decided = true;
    for (int bits = 0; bits < 1 << shape_.n; ++bits) {
      InputValues inputs;
      for (int input = 1; input <= shape_.n; ++input) {
        inputs.emplace_back((bits >> (input - 1) & 1) != 0 ? input : -input);
      }
      is_decided &= try_assignment(inputs);
    }
    return is_decided;
  }

  /// Without auxiliary variables, the lightest assignment that breaks the clause tells all.
  void try_clause_of_inputs(ClauseWords clause) const {
    if (std::ranges::any_of(clause, [&](int word) { return std::abs(word) > shape_.n; })) return;
    InputValues trues;
    for (const int word : clause) {
      if (word < 0) trues.emplace_back(-word);
    }
    std::ranges::sort(trues);
    trues.erase(std::ranges::unique(trues).begin(), trues.end());
    const auto holds = [&](int word) { return std::ranges::binary_search(trues, Lit(word)); };
    if (keeps_bound(trues) && std::ranges::none_of(clause, holds)) throw Counterexample{trues};
  }

  /// Each has as many true inputs as fit, and then one more.
  void try_samples() {
    Random random(1);
    for (int sample = 0; sample < samples_of_a_shape; ++sample) {
      InputValues inputs = first_variables(shape_.n);
      random.shuffle(inputs);
      Weight room = shape_.k;
      for (Lit& input : inputs) {
        if (weight_of(input) > room) input = ~input;
        if (!input.negative()) room -= weight_of(input);
      }
      try_assignment(inputs);
      const auto left_out = std::ranges::find_if(inputs, &Lit::negative);
      if (left_out == inputs.end()) return;
      *left_out = ~*left_out;
      try_assignment(inputs);
    }
  }

  /// Adds amk's own encoding of "the sum `relation` the bound". Returns the highest variable.
  int add_reference(Relation relation, ClauseStore& clauses, int variables) const {
    std::vector<WeightedLit> terms;
    for (const Lit input : first_variables(shape_.n)) terms.push_back({weight_of(input), input});
    const Formula reference =
        formula_of(Linear{terms, relation, shape_.k}, nullptr, {.top_id = variables}).formula;
    clauses.add_clauses(reference.clauses.words());
    return reference.variables;
  }

  bool proves_nothing_allowed() {
    ClauseStore question = clauses_;
    const int variables = add_reference(Relation::greater, question, variables_);
    BudgetedSolver solver(question, variables, work_ / 2);
    Answer answer = Answer::unknown;
    while (answer == Answer::unknown && solver.has_work_left()) answer = solver.solve({}, 200);
    if (answer == Answer::sat) throw Counterexample{solver.inputs(shape_.n)};
    return answer == Answer::unsat;
  }

  /// The defining clauses, and that no variable is forced without one of them as its reason.
  /// Returns the highest variable. Each other clause goes to `suspects`, negated.
  int add_definitions(CircuitReading reading, ClauseStore& out,
                      std::vector<std::vector<Lit>>& suspects) const {
    std::vector<std::vector<Lit>> reasons(static_cast<std::size_t>(variables_) + 1);
    int variables = variables_;
    clauses_.for_each_clause([&](ClauseWords words) {
      const std::vector<Lit> clause(words.begin(), words.end());
      const int latest = std::ranges::max(clause, {}, &Lit::var).var().number();
      if (latest <= shape_.n) return;
      const int reasons_before = variables;
      for (const Lit head : clause) {
        const int defined = head.dimacs() * reading.forced;
        if (defined < (reading.latest_only ? latest : shape_.n + 1)) continue;
        const Lit is_reason(++variables);
        reasons[static_cast<std::size_t>(defined)].push_back(is_reason);
        for (const Lit other : clause) {
          if (other != head) out.add(~is_reason, ~other);
        }
      }
      if (variables > reasons_before) return out.add(clause);
      for (Lit& lit : suspects.emplace_back(clause)) lit = ~lit;
    });
    for (int variable = shape_.n + 1; variable <= variables_; ++variable) {
      std::vector<Lit>& clause = reasons[static_cast<std::size_t>(variable)];
      clause.emplace_back(-variable * reading.forced);
      out.add(clause);
    }
    return variables;
  }

  /// Asks for each suspect clause whether inputs within the bound can break it. They may have other
  /// values that break nothing, so they are then tried on the formula itself. Suspects take turns,
  /// as a wrong clause is often easy to break while the right ones are hard to clear.
  bool proves_nothing_forbidden(CircuitReading reading) {
    ClauseStore question;
    std::vector<std::vector<Lit>> suspects;
    const int variables =
        add_reference(Relation::at_most, question, add_definitions(reading, question, suspects));
    BudgetedSolver solver(question, variables, work_ / 2);
    Random(1).shuffle(suspects);
    for (int round = 0; !suspects.empty() && solver.has_work_left(); ++round) {
      std::erase_if(suspects, [&](const std::vector<Lit>& broken) {
        if (!solver.has_work_left()) return false;
        const Answer answer = solver.solve(broken, 4 << std::min(2 * round, 6));
        if (answer == Answer::sat) {
          const InputValues inputs = solver.inputs(shape_.n);
          if (try_assignment(inputs)) solver.exclude(inputs);
          fits_reading_ = false;
        }
        return answer == Answer::unsat;
      });
    }
    return suspects.empty();
  }

  const ProgramShape& shape_;
  int variables_;
  std::int64_t work_;
  const ClauseStore& clauses_;
  BudgetedSolver judge_;
  /// False once a reading has blamed inputs that the formula allows, so that another may do better.
  bool fits_reading_ = true;
};

}  // namespace

ShapeVerdict check_shape(const ProgramShape& shape, const ClauseStencil& stencil,
                         std::int64_t work) {
  ShapeCheck check(shape, stencil, work);
  try {
    return {"", check.run()};
  } catch (const Counterexample& found) {
    return {check.describe(found.inputs)};
  }
}

}  // namespace amk
