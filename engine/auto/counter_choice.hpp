#pragma once

#include <amk/encoders/cardinality/encoding.hpp>

#include <cstdint>

namespace amk {

struct CounterChoice {
  const Encoding* encoding;
  /// Completes "because ...". docs/auto.md has the evidence.
  std::string_view reason;
};

/// What `Auto` takes for at most k of n in the order given.
CounterChoice choose_counter(std::int64_t n, std::int64_t k);

/// The encoding that follows choose_counter(), and stands for `Auto` in a policy. It is in no
/// table.
const Encoding& auto_encoding();

}  // namespace amk
