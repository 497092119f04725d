#pragma once

#include <amk/cnf/formula_size.hpp>
#include <amk/encoders/weighted/encoding.hpp>
#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/encoders/weighted/parts/gates.hpp>

namespace amk::weighted {

/// A weighted encoding at work: it holds one plan, and keeps its memory between constraints. It may
/// assume a simplified form with two groups or more.
class Scheme {
 public:
  virtual ~Scheme() = default;

  /// Returns about how many clauses write() will write. It may give up with `uncountable` once the
  /// plan has taken more than `effort` steps, each of which would be a clause if nothing merged.
  virtual std::uint64_t plan(const NormalForm& sum, std::uint64_t effort) = 0;
  /// Writes the last plan, which must be that of `sum`.
  virtual void write(const NormalForm& sum, Gates& out) = 0;
  /// Writes both bounds on one circuit, if the encoding has a way to.
  virtual bool write_range(const PositiveSum& /*sum*/, Gates& /*out*/) { return false; }
};

template <class Kind>
std::unique_ptr<Scheme> make_scheme() {
  return std::make_unique<Kind>();
}

}  // namespace amk::weighted
