#pragma once

#include <amk/problems/model.hpp>

namespace amk {

struct VisitedRow {
  /// Its id.
  std::size_t number = 0;
  Row row = {};
  /// If it is a clause, hard or soft. The visitor may change it.
  std::vector<Lit> clause;
  /// If it is soft.
  std::optional<Weight> weight;
};

/// Visits the Boolean rows in the order of their statement, and returns their number. A clause can
/// be found only by walking its store, so no function gives one row by its id.
std::size_t for_each_row(const Model& model, std::invocable<VisitedRow&> auto visit) {
  RowCounts done{};
  auto hard = model.clauses.words().begin();
  auto soft = model.soft.clauses.words().begin();
  VisitedRow one;
  for (const Row::Kind kind : model.rows.kinds(model.row_counts())) {
    one.row = {kind, done[static_cast<std::size_t>(kind)]++};
    one.clause.clear();
    if (kind == Row::Kind::clause || kind == Row::Kind::soft_clause) {
      auto& next = kind == Row::Kind::clause ? hard : soft;
      while (const std::int32_t word = *next++) one.clause.emplace_back(word);
    }
    one.weight = kind == Row::Kind::general ? model.general[one.row.index].weight : std::nullopt;
    if (kind == Row::Kind::soft_clause) one.weight = model.soft.weights[one.row.index];
    visit(one);
    ++one.number;
  }
  return one.number;
}

/// Adds the row to `to` if it is of a plain kind, and notes no source.
inline void copy_if_plain(const Model& from, const VisitedRow& one, Model& to) {
  if (one.row.kind == Row::Kind::clause) to.clauses.add(one.clause);
  if (one.row.kind == Row::Kind::constraint) to.constraints.add(from.constraints[one.row.index]);
  if (one.row.kind == Row::Kind::weighted) to.weighted.add(from.weighted[one.row.index]);
}

}  // namespace amk
