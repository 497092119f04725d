#pragma once

// Half and full adders, in one direction: the inputs force the outputs to be true.

#include <amk/encoders/cardinality/builder.hpp>

namespace amk {

inline void imply_carry(Lit a, Lit b, Lit carry, Builder& out) { out.imply(a, b, carry); }

inline void imply_carry(Lit a, Lit b, Lit c, Lit carry, Builder& out) {
  Batch batch = out.batch(0, 3);
  batch.imply(a, b, carry);
  batch.imply(a, c, carry);
  batch.imply(b, c, carry);
}

inline void imply_parity(Lit a, Lit b, Lit odd, Builder& out) {
  out.imply(a, ~b, odd);
  out.imply(~a, b, odd);
}

inline void imply_parity(Lit a, Lit b, Lit c, Lit odd, Builder& out) {
  Batch batch = out.batch(0, 0, 4);
  batch.imply(a, ~b, ~c, odd);
  batch.imply(~a, b, ~c, odd);
  batch.imply(~a, ~b, c, odd);
  batch.imply(a, b, c, odd);
}

inline int bits_of(std::int64_t number) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(number)));
}
inline bool has_bit(std::int64_t number, int bit) { return (number >> bit & 1) != 0; }

}  // namespace amk
