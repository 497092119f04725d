#pragma once

#include <amk/cnf/proof.hpp>
#include <amk/problems/model.hpp>
#include <amk/search/tuning.hpp>

#include <functional>

namespace amk {

/// The weights of the true literals add up to at least `degree`. Weights are positive and heaviest
/// first, and no variable repeats.
struct NormalRow {
  /// An equality is two rows side by side, each the other's exact opposite.
  enum class Half : std::uint8_t { none, first, second };

  std::vector<WeightedLit> terms;
  Weight degree = 0;
  Half half = Half::none;
  /// In the proof, if there is one.
  Proof::Id id = 0;

  /// Of a normalized inequality. None if its numbers are too large, and no terms if it cannot hold.
  static std::optional<NormalRow> of(const Inequality& normalized);
  Inequality inequality() const;
  /// Its id in a proof that holds the model which it comes from.
  Proof::Id recall(Proof& proof) const;
  bool is_clause() const { return terms.empty() || terms.back().weight >= degree; }
};

using NormalRows = std::vector<NormalRow>;

/// So many times a row, by its place in a list.
struct Multiple {
  std::size_t row;
  Wide times;
};

/// Visits each side of each plain row that says something, with its guard as one more term. Returns
/// false if a guard makes the numbers of one too large.
bool for_each_normal_row(const Model& model, const std::function<void(Row, NormalRow)>& visit);
/// The same as a list, and in the proof if there is one.
std::optional<NormalRows> normal_rows(const Model& model, Proof* proof);

/// Of the rows that are no clauses.
std::size_t terms_in_sums(const Model& model);
/// About what it takes to encode and load the weighted rows, and so what is worth trying first.
Work work_to_load_weights(const Model& model, const Tuning& tuning);

/// A variable's place in a list that has one for each.
inline std::size_t slot_of(Lit literal) { return static_cast<std::size_t>(literal.var().number()); }
/// The same for a list that has two.
inline std::size_t code_of(Lit literal) {
  return 2 * slot_of(literal) + (literal.negative() ? 1 : 0);
}

}  // namespace amk
