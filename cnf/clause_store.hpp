#pragma once

#include <amk/cnf/clause_sink.hpp>
#include <amk/cnf/formula_size.hpp>

namespace amk {

/// Keeps clauses in one flat array.
class ClauseStore : public ClauseSink {
 public:
  ClauseStore() = default;
  ClauseStore(const ClauseStore& other);
  ClauseStore(ClauseStore&& other) noexcept;
  ClauseStore& operator=(const ClauseStore& other) { return *this = ClauseStore(other); }
  ClauseStore& operator=(ClauseStore&& other) noexcept;
  ~ClauseStore() override;

  /// Makes room for `more` in one step.
  void reserve(const FormulaSize& more);
  /// Forgets the clauses and keeps the memory.
  void clear();

  /// All clauses, each closed by 0.
  std::span<const std::int32_t> words() const { return {begin_, cursor_}; }
  /// For giving the literals other numbers.
  std::span<std::int32_t> mutable_words() { return {begin_, cursor_}; }
  std::uint64_t literals() const { return words().size() - clauses(); }

  /// Calls `visit` with each clause as a span of DIMACS literals.
  template <class Visit>
  void for_each_clause(Visit visit) const {
    for (const std::int32_t* start = begin_; start != cursor_;) {
      const std::int32_t* end = start;
      while (*end != 0) ++end;
      visit(std::span<const std::int32_t>(start, end));
      start = end + 1;
    }
  }

 private:
  void make_room(std::size_t count) final;

  std::int32_t* begin_ = nullptr;
};

}  // namespace amk
