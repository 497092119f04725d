#pragma once

#include <amk/problems/random.hpp>
#include <amk/search/propagator.hpp>
#include <amk/search/search.hpp>

namespace amk {

/// What is left of a model once some variables have values, under numbers of its own.
struct Subproblem {
  NormalRows rows;
  std::vector<WeightedLit> objective;
  /// The penalty of the values that are given.
  Weight paid = 0;
  /// The model's variable for each of its own, and the model's values with those all false.
  std::vector<Var> origins;
  Assignment given;

  int variables() const { return static_cast<int>(origins.size()); }
  Assignment whole(const Assignment& own) const;
};

/// Large-neighbourhood search (Shaw 1998): keeps most of the best solution, and has the rest solved
/// anew. Each way to choose that rest has its own size, which grows while such parts are solved and
/// shrinks while they are not. Ways that bring better solutions get more of the work.
class Neighbourhoods {
 public:
  struct Outcome {
    Work work;
    bool is_solved;
  };
  /// Offers the search the better solutions of the subproblem that it finds within some work.
  using Solve = std::function<Outcome(const Subproblem&, Work)>;

  /// Borrows the search, and the model, which must have an objective.
  Neighbourhoods(Search& search, const Model& model, const NormalRows& rows);

  /// The search must have a solution. `relaxed` is a solution of the relaxation by variable, or
  /// empty.
  void run(Work work, std::span<const double> relaxed, const Solve& solve);

 private:
  /// Which variables may keep their values. In many models the true ones are the choices that
  /// were made, and all others follow from them.
  enum class Kept { any, true_ones, true_and_free_of_cost };
  /// Which of those are set free: any, those near one in the rows, or those on which the relaxation
  /// differs (Danna, Rothberg and Le Pape 2005).
  enum class Freed { at_random, by_rows, by_relaxation };
  struct Way {
    Kept kept;
    Freed freed;
    double share_freed;
    double tries = 0;
    /// Shrinks with each better solution that the way brings. The least goes next.
    double spent = 0;
  };

  std::vector<Var> order_by_rows();
  std::vector<Var> order_for(Freed freed, std::span<const double> relaxed);
  std::vector<Lit> candidates_for(const Way& way, std::span<const double> relaxed);
  Subproblem what_is_left();

  Search& search_;
  const Tuning::Neighbourhoods& tuning_;
  const Objective& objective_;
  Random random_;
  Propagator values_;
  NormalRows rows_;
  /// By variable.
  std::vector<std::vector<std::size_t>> rows_with_;
  enum class Role : std::uint8_t { free_of_cost, costly, helper };
  std::vector<Role> roles_;
  /// Those that stand in a row and are no helpers.
  std::vector<Var> variables_;
  std::size_t entries_ = 0;
  std::vector<Way> ways_;
};

}  // namespace amk
