#pragma once

#include <amk/encoders/weighted/incremental/bound.hpp>
#include <amk/search/cores/rewritten_sum.hpp>

namespace amk {

/// Lowers the upper bound: asks for a better solution than the best, until there is none. The sum
/// is encoded once, as it stands when this is made.
class LinearSearch {
 public:
  /// First finds a solution, if there is none yet. With no `encoding` it chooses one by size.
  /// Throws LimitError if a named one would take more than `max_clauses`.
  LinearSearch(Search& search, RewrittenSum& sum, const IncrementalEncoding* encoding,
               std::uint64_t max_clauses);

  /// Goes on until the search is over or its work reaches `until`.
  void run(Work until);

 private:
  Search& search_;
  Weight floor_;
  /// Under a proof: that the penalty is at least the floor plus what is encoded.
  Proof::Id rewriting_ = 0;
  std::optional<IncrementalBound> bound_;
};

}  // namespace amk
