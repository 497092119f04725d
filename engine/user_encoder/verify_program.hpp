#pragma once

// Checks a program's own output, smallest shapes first, so that a counterexample is the smallest
// that was tried, and names the run that made it.

#include <amk/encoders/cardinality/verifier.hpp>
#include <amk/engine/user_encoder/encoder_program.hpp>

namespace amk {

/// Every bound that amk could ask for, on up to `max_n` inputs.
Findings verify_program(EncoderProgram& program, int max_n);

/// Every sum of two or three weights up to 3, and seeded sums of up to `max_n` weights.
Findings verify_weighted_program(EncoderProgram& program, int max_n);

}  // namespace amk
