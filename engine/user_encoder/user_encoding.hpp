#pragma once

// A user's program as an entry like those of the encodings' tables. Its name is its path.

#include <amk/encoders/cardinality/encoding.hpp>
#include <amk/encoders/weighted/encoding.hpp>
#include <amk/engine/user_encoder/encoder_program.hpp>

namespace amk {

inline bool names_program(std::string_view name) { return name.find('/') != std::string::npos; }

// These take what --encoding and --weighted do, and throw InputError. The result lives as long as
// the process.
const Encoding& encoding_or_program(std::string_view name);
const WeightedEncoding& weighted_encoding_or_program(std::string_view name);

/// The one object for this path, so that no shape is asked for twice.
EncoderProgram& program_at(std::string_view path);

}  // namespace amk
