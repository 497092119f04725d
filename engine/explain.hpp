#pragma once

// Why a model has no solution, in its own hard rows. Its domains, its soft rows, its top cost and
// its bound are taken as given.

#include <amk/engine/policy.hpp>
#include <amk/problems/stated_rows.hpp>
#include <amk/search/context.hpp>

namespace amk {

enum class Explain {
  /// Rows that cannot hold together. They are minimal if without any one of them the others can.
  conflict,
  /// Rows without which there is a solution. They are minimal if no fewer will do.
  drop
};

struct Explanation {
  /// The smallest set so far. A conflict is empty if what is given has no solution by itself; then
  /// no rows can be dropped.
  std::optional<RowNumbers> rows = std::nullopt;
  bool is_minimal = false;
  /// If the model has one after all.
  std::optional<Assignment> solution = std::nullopt;
};

/// Calls `tell` with each better explanation. Returns the model's answer, or `unknown` at the time
/// limit.
Answer explain(const Model& model, Explain side, const Policy& policy, const SolverSpec& solver,
               const Context& context, const std::function<void(const Explanation&)>& tell);

}  // namespace amk
