#pragma once

#include <amk/problems/model.hpp>

namespace amk {

/// A stated model as encoders and solvers take it: plain rows, and an objective of plain terms. The
/// stated variables keep their numbers, and helper variables follow.
class FlatModel {
 public:
  /// To solve, the bound and the top cost become a row, Model::bound_row. To optimise, they become
  /// Objective::max_penalty.
  enum class Use { solve, optimize };

  /// Borrows the stated model, and copies it only if something in it needs lowering. Throws a
  /// LimitError if the helpers are too many.
  FlatModel(const Model& stated, Use use);
  FlatModel(Model&& stated, Use use) = delete;

  const Model& model() const { return lowered_ ? *lowered_ : stated_; }
  /// A solution of model() as one of the stated model.
  Assignment restore(const Assignment& values) const;
  /// The stated row that a row of model() comes from. None for what says the bound or the top cost,
  /// and for the definitions of products, which rule out no solution.
  std::optional<RowId> origin(Row row) const;

 private:
  class Flattening;

  const Model& stated_;
  std::optional<Model> lowered_;
  /// For each plain kind and each of its rows: the id plus 1, or 0.
  std::array<Runs, 3> origins_;
};

}  // namespace amk
