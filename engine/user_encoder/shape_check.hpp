#pragma once

// A formula that forbids too much gives false answers that no solution can reveal. So a program's
// clauses are checked at the very shape that is used, which is mostly too large to try in full.

#include <amk/engine/user_encoder/stencil.hpp>

namespace amk {

/// Work is counted in conflicts on a small formula, so that a check ends alike on every machine.
/// This much takes about a second.
inline constexpr std::int64_t usual_check_work = 40'000;

struct ShapeVerdict {
  /// An assignment that the clauses get wrong, in words. Empty if none was found.
  std::string fault;
  /// Whether there is none.
  bool is_proved = false;
};

/// Whatever fault it finds, it also finds with more work.
ShapeVerdict check_shape(const ProgramShape& shape, const ClauseStencil& stencil,
                         std::int64_t work);

}  // namespace amk
