#include <amk/engine/jobs/hidato_job.hpp>
#include <amk/problems/hidato/reader.hpp>
#include <amk/python/bindings.hpp>
#include <amk/python/conversions.hpp>
#include <amk/python/long_call.hpp>

namespace amk::python {
namespace {

py::list to_rows(const hidato::Grid& grid) {
  const auto to_cell = [](int square) {
    return square == hidato::blocked ? py::cast("*") : py::cast(square);
  };
  py::list rows;
  for (std::size_t first = 0; first < grid.squares.size(); first += grid.columns)
    rows.append(to_list(std::span(grid.squares).subspan(first, grid.columns), to_cell));
  return rows;
}

py::object solve_puzzle(const std::string& text, const std::string& source, py::handle blank,
                        py::handle blocked, py::handle encoding, py::handle solver,
                        py::handle timeout, py::handle memory) {
  hidato::Marks marks;
  if (!blank.is_none()) marks.blank = {to_word(blank)};
  if (!blocked.is_none()) marks.blocked = {to_word(blocked)};
  const hidato::Grid puzzle = hidato::parse_puzzle(text, source, marks);
  hidato::Policy policy(encoding.is_none() ? hidato::encodings().front()
                                           : hidato::find_encoding(to_word(encoding)));
  if (!solver.is_none()) policy.solver = SolverSpec(to_word(solver));
  if (const auto misfit = policy.misfit()) throw InputError(*misfit);
  const Limits limits = to_limits(timeout, memory, py::none());

  hidato::JobResult result;
  without_lock([&](const WithLock&) { result = hidato::run_solve(puzzle, policy, limits); });
  require_answer(result.record);
  if (result.record.label == Label::unsat) return py::none();
  return to_rows(result.solution);
}

}  // namespace

void bind_hidato(py::module_& core) { core.def("solve_hidato", solve_puzzle); }

}  // namespace amk::python
