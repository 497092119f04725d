#include <amk/python/bindings.hpp>
#include <amk/python/conversions.hpp>
#include <amk/support/build_info.hpp>

PYBIND11_MODULE(_core, core) {
  using namespace amk::python;
  core.attr("version") = to_str(amk::build_info.version);
  translate_errors();
  bind_formulas(core);
  bind_models(core);
  bind_questions(core);
  bind_bounds(core);
  bind_hidato(core);
}
