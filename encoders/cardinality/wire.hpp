#pragma once

#include <amk/cnf/literal.hpp>

#include <array>
#include <bit>

namespace amk {

/// The most literals that can stand for one wire.
inline constexpr int widest_wire = 3;

/// Four words in one register. A value that is stored word by word and then copied whole stalls the
/// processor.
using Lanes = std::int32_t __attribute__((vector_size(16)));

/// A short conjunction of literals, which saves the variable that would stand for it. It holds them
/// negated, as they stand among a clause's premises. Words past its width are 0.
struct Wire {
  std::array<std::int32_t, widest_wire> words;
  std::int32_t width;

  static Wire of(Lit lit) { return std::bit_cast<Wire>(Lanes{-lit.dimacs(), 0, 0, 1}); }
  /// Of a wire of width 1.
  Lit literal() const { return Lit(-words[0]); }

  /// The conjunction of two wires that have at most `widest_wire` literals together.
  friend Wire operator&(const Wire& a, const Wire& b) {
    static_assert(widest_wire == 3);
    if (a.width == 1) return {{a.words[0], b.words[0], b.words[1]}, 1 + b.width};
    if (a.width == 2) return {{a.words[0], a.words[1], b.words[0]}, 2 + b.width};
    return a.width == 0 ? b : a;
  }
};

inline constexpr Wire always{};

/// The literals that end a clause, after its premises.
struct Conclusion {
  std::array<std::int32_t, widest_wire + 1> words;
  std::int32_t width;

  static Conclusion of(Lit lit) { return {std::bit_cast<decltype(words)>(Lanes{lit.dimacs()}), 1}; }
};

}  // namespace amk
