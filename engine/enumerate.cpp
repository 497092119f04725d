#include <amk/engine/enumerate.hpp>
#include <amk/engine/optimize/optimize.hpp>
#include <amk/engine/optimize/ranking.hpp>
#include <amk/engine/translation.hpp>

#include <algorithm>

namespace amk {
namespace {

/// The variables of the formula in which solutions are to differ.
std::vector<Lit> shown_variables(const Model& model, const BooleanModel& booleans) {
  std::vector<Lit> shown;
  const auto show = [&](Int x) {
    for (const WeightedLit term : booleans.reading(x).terms) shown.emplace_back(term.literal.var());
  };
  if (model.integers.shown) {
    for (const ShownInteger& one : *model.integers.shown) show(one.variable);
  } else if (model.shown) {
    shown.assign(model.shown->begin(), model.shown->end());
  } else {
    shown = first_variables(model.variables);
    for (std::size_t index = 0; index < model.integers.variables.size(); ++index)
      show(static_cast<Int>(index));
  }
  std::ranges::sort(shown);
  shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
  return shown;
}

/// Gives stated Booleans the formula's numbers, and takes out those that it lacks. Returns as many
/// of these as any count of solutions can need.
std::vector<Lit> take_unused(std::vector<Lit>& shown, const Translation& translation) {
  std::vector<Lit> unused;
  for (const Lit variable : std::exchange(shown, {})) {
    if (const std::optional<Lit> found = translation.find(variable)) {
      shown.push_back(*found);
    } else if (unused.size() < std::numeric_limits<std::int64_t>::digits) {
      unused.push_back(variable);
    }
  }
  return unused;
}

/// A shown integer that only the objective uses is read from its summands, which can differ where
/// it does not. A row of its own gives it variables of its own.
std::optional<Model> with_shown_costs_kept(const Model& model) {
  if (!model.integers.shown || !model.integers.objective) return std::nullopt;
  Model changed = model;
  for (const ShownInteger& one : *model.integers.shown)
    changed.integers.add(LinearRow{{{0, one.variable}}, Relation::at_least, 0});
  return changed;
}

/// A clause rules out each solution that has been found, and so many slow a solver down. After a
/// while the search is therefore split on a variable, and each half gets a new solver with only the
/// clauses of that half.
class Lister {
 public:
  using Load = std::function<ObservedSolver&()>;

  Lister(std::vector<Lit> shown, std::int64_t most, const Context& context, const OnSolution& tell)
      : shown_(std::move(shown)), untold_(most), context_(context), tell_(tell) {}

  Answer run(const Load& load) {
    for (parts_.emplace_back(); !parts_.empty() && untold_ > 0;) {
      Part part = std::move(parts_.back());
      parts_.pop_back();
      ObservedSolver& observed = load();
      // One phase for all: to time each call would take longer than the call.
      const Answer answer = context_.during(
          Phase::solve, [&] { return list(part, observed.solver(), observed.variables()); });
      context_.count("conflicts", observed.solver().effort().conflicts.value_or(0),
                     Observer::Fold::sum);
      if (answer == Answer::unknown) return answer;
      if (answer == Answer::sat && untold_ > 0) split(part);
    }
    return untold_ > 0 ? Answer::unsat : Answer::sat;
  }

 private:
  /// A value for each shown variable.
  using Bits = std::vector<bool>;
  struct Part {
    std::vector<Lit> fixed;
    std::vector<Bits> found;
  };

  /// Returns `sat` if the part may have more.
  Answer list(Part& part, Solver& solver, int variables) {
    // Any assumption keeps CaDiCaL from guessing at the start of each call, in vain.
    const Lit idle = VariablePool(variables).fresh();
    ClauseStore clauses;
    for (const Lit literal : part.fixed) clauses.add(literal);
    for (const Bits& bits : part.found) rule_out(bits, clauses);
    const std::size_t enough = part.found.size() + context_.tuning.questions.solutions_per_solver;
    for (; untold_ > 0 && part.found.size() < enough; --untold_) {
      if (context_.out_of_time()) return Answer::unknown;
      solver.load(clauses, idle.dimacs());
      solver.set_limits({context_.observer->seconds_left()});
      if (const Answer answer = solver.solve({&idle, 1}); answer != Answer::sat) return answer;
      const Assignment values = solver.model();
      tell_(values);
      Bits& bits = part.found.emplace_back();
      for (const Lit variable : shown_) bits.push_back(values[variable]);
      clauses.clear();
      rule_out(bits, clauses);
    }
    return Answer::sat;
  }

  void rule_out(const Bits& bits, ClauseStore& clauses) const {
    std::vector<Lit> clause = shown_;
    for (std::size_t place = 0; place < bits.size(); ++place) {
      if (bits[place]) clause[place] = ~clause[place];
    }
    clauses.add(clause);
  }

  void split(const Part& part) {
    std::vector<std::int64_t> balance(shown_.size());
    for (const Bits& bits : part.found) {
      for (std::size_t place = 0; place < bits.size(); ++place)
        balance[place] += bits[place] ? 1 : -1;
    }
    const auto evenest = std::ranges::min_element(balance, {}, [](auto n) { return std::abs(n); });
    const auto place = static_cast<std::size_t>(evenest - balance.begin());
    for (const bool value : {true, false}) {
      Part& half = parts_.emplace_back(Part{part.fixed, {}});
      half.fixed.push_back(value ? shown_[place] : ~shown_[place]);
      std::ranges::copy_if(part.found, std::back_inserter(half.found),
                           [&](const Bits& bits) { return bits[place] == value; });
    }
  }

  std::vector<Lit> shown_;
  std::int64_t untold_;
  const Context& context_;
  const OnSolution& tell_;
  std::vector<Part> parts_;
};

Answer list_or_rank(const Model& model, std::int64_t most, const Policy& policy,
                    const SolverSpec& spec, const Context& context, const OnSolution& tell) {
  const Translation translation(
      model, model.optimizes() ? FlatModel::Use::optimize : FlatModel::Use::solve,
      model.integers.empty(), policy, context);
  const Model& flat = translation.model();
  std::optional<Plan> plan;
  if (policy.has_formula()) plan = translation.plan(translation.simplify());
  std::optional<ObservedSolver> solver;
  const auto load = [&]() -> ObservedSolver& {
    solver.reset();
    solver.emplace(context, plan ? spec.make() : spec.make_native(), flat.variables);
    plan ? translation.load(*plan, *solver) : solver->load_natively(flat);
    return *solver;
  };
  std::vector<Lit> shown = shown_variables(model, translation.booleans());
  const std::vector<Lit> unused =
      model.integers.empty() ? take_unused(shown, translation) : std::vector<Lit>();
  // A solution of the formula stands for one with each choice of the unused variables' values.
  const std::uint64_t choices = std::uint64_t{1} << unused.size();
  auto untold = static_cast<std::uint64_t>(most);
  const auto needed = static_cast<std::int64_t>((untold + choices - 1) / choices);
  bool is_cut_short = false;
  const OnSolution restore = [&](const Assignment& values) {
    Assignment own = translation.restore(values);
    for (std::uint64_t choice = 0; choice < choices && untold > 0; ++choice, --untold) {
      is_cut_short = is_cut_short || (choice > 0 && context.out_of_time());
      if (is_cut_short) return;
      for (std::size_t bit = 0; bit < unused.size(); ++bit)
        own.make_true((choice >> bit & 1) != 0 ? unused[bit] : ~unused[bit]);
      tell(own);
    }
  };
  Answer answer = Answer::unknown;
  if (!model.optimizes() || flat.objective->terms.empty()) {
    answer = Lister(std::move(shown), needed, context, restore).run(load);
  } else {
    if (!plan) throw InputError("Native finds only one best solution; choose an encoding");
    Ranking ranking(std::move(shown), model.shown || model.integers.shown, needed, restore);
    answer =
        rank({model, flat, policy, spec, context, load, std::nullopt, nullptr, nullptr}, ranking);
  }
  return is_cut_short ? Answer::unknown : answer;
}

}  // namespace

Answer enumerate(const Model& model, std::int64_t most, const Policy& policy,
                 const SolverSpec& solver, const Context& context, const OnSolution& tell) {
  const std::optional<Model> changed = with_shown_costs_kept(model);
  // Checking and telling are much of this work, so the time limit must count them.
  return context.during(Phase::encode, [&] {
    return list_or_rank(changed ? *changed : model, most, policy, solver, context, tell);
  });
}

}  // namespace amk
