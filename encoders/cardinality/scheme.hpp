#pragma once

#include <amk/encoders/cardinality/builder.hpp>
#include <amk/encoders/cardinality/cost.hpp>
#include <amk/encoders/cardinality/encoding.hpp>

namespace amk {

/// An encoding at work: it may keep plans and scratch memory between constraints. It may assume
/// 1 <= k < n; an at-most-one encoding may assume k = 1 and n >= 3.
class Scheme {
 public:
  virtual ~Scheme() = default;
  /// Exactly what write() will write.
  virtual Cost cost(int n, int k) = 0;
  virtual void write(Lits x, int k, Builder& out) = 0;
};

template <class Kind>
std::unique_ptr<Scheme> make_scheme(std::string_view /*name*/) {
  return std::make_unique<Kind>();
}

}  // namespace amk
