#pragma once

#include <amk/cnf/clause_sink.hpp>
#include <amk/cnf/formula_size.hpp>

#include <vector>

namespace amk::weighted {

/// Counts clauses, and keeps them for as long as they are few.
class Tally final : public ClauseSink {
 public:
  /// Throws TooLarge soon after `max_literals` are passed, and in size() at the latest.
  explicit Tally(std::uint64_t max_literals = uncountable, std::size_t most_kept_words = 0)
      : max_literals_(max_literals), most_kept_words_(most_kept_words) {}

  FormulaSize size(int aux_vars) const;
  bool kept_all() const { return filled_words_ <= most_kept_words_; }
  /// Passes on all the clauses, with `shift` added to each variable above `last_fixed`.
  void copy_to(ClauseSink& sink, int last_fixed, int shift) const;

 private:
  struct Block {
    std::vector<std::int32_t> words;
    /// In this block and in all before it.
    std::uint64_t clauses_so_far;
  };

  void make_room(std::size_t words) override;
  std::span<const std::int32_t> open_words() const { return {open_.data(), cursor_}; }

  std::uint64_t max_literals_;
  std::size_t most_kept_words_;
  std::vector<Block> filled_;
  std::uint64_t filled_words_ = 0;
  std::vector<std::int32_t> open_;
};

}  // namespace amk::weighted
