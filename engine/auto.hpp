#pragma once

// Auto's rules for cardinality constraints. docs/auto.md has the evidence.

#include <amk/encoders/cardinality/encoding.hpp>
#include <amk/problems/model.hpp>
#include <amk/search/tuning.hpp>

namespace amk {

struct CounterChoice {
  const Encoding* encoding;
  /// Completes "because ...".
  std::string_view reason;
};

/// For at most k of n in the order given.
CounterChoice choose_counter(std::int64_t n, std::int64_t k, const Tuning::Counters& tuning);

/// False for a model with so many counters that all should be Compact.
bool are_totalizers_affordable(const Model& model, std::uint64_t max_literals,
                               const Tuning::Counters& tuning);

/// The model with the cardinality constraints over one set of variables all in the order of the
/// first, so that their counters line up. None if they are so already.
std::optional<Model> with_aligned_counters(const Model& model, const Tuning::Counters& tuning);

}  // namespace amk
