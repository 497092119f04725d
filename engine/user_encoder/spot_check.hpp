#pragma once

#include <amk/engine/user_encoder/encoder_program.hpp>
#include <amk/search/context.hpp>

namespace amk {

/// Tries each formula that the program has printed on seeded assignments at both sides of its
/// bound, until the time runs out. It does not run the program. Throws WrongAnswer.
void spot_check(const EncoderProgram& program, const Context& context);

}  // namespace amk
