#pragma once

// A model as bytes, for pickle. They are its fields as they lie in memory, so only the same
// version of amk takes them back.

#include <amk/problems/model.hpp>

namespace amk::python {

std::string to_bytes(const Model& model);
/// Throws an InputError if the bytes are cut or come from another version.
Model model_from_bytes(std::string_view bytes);

}  // namespace amk::python
