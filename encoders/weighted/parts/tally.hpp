#pragma once

#include <amk/cnf/clause_sink.hpp>
#include <amk/cnf/formula_size.hpp>

#include <vector>

namespace amk::weighted {

/// Counts clauses, and keeps them for as long as they are few.
class Tally final : public BufferedSink {
 public:
  /// Throws TooLarge soon after `max_literals` are passed, and in size() at the latest.
  explicit Tally(std::uint64_t max_literals = uncountable, std::size_t most_kept_words = 0);

  FormulaSize size(int aux_vars);
  /// After size(), as is copy_to().
  bool kept_all() const { return words_ <= most_kept_words_; }
  /// Passes on all the clauses, with `shift` added to each variable above `last_fixed`.
  void copy_to(ClauseSink& sink, int last_fixed, int shift) const;

 private:
  void count(std::span<const std::int32_t> words);

  std::uint64_t max_literals_;
  std::size_t most_kept_words_;
  std::uint64_t words_ = 0;
  std::vector<std::vector<std::int32_t>> kept_;
};

}  // namespace amk::weighted
