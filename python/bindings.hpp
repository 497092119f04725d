#pragma once

// The parts of amk._core. python/amk/_core.pyi lists what they define.

#include <pybind11/pybind11.h>

namespace amk::python {

class LiveModel;

void bind_formulas(pybind11::module_& core);
void bind_models(pybind11::module_& core);
void bind_integers(pybind11::class_<LiveModel>& model);
void bind_questions(pybind11::module_& core);
void bind_bounds(pybind11::module_& core);
void bind_hidato(pybind11::module_& core);

}  // namespace amk::python
