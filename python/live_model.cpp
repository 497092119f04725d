#include <amk/problems/row_text.hpp>
#include <amk/python/live_model.hpp>

namespace amk::python {
namespace {

py::object decimal_type() { return py::module_::import("decimal").attr("Decimal"); }

}  // namespace

ModelJob to_job(const Model& model, const py::dict& options) {
  const auto take = [&](const char* name) { return options.attr("pop")(name, py::none()); };
  const py::object solver = take("solver");
  const Limits limits = to_limits(take("timeout"), take("memory"), take("max_literals"));
  Policy policy;
  for (const auto& [name, value] : options) {
    if (value.is_none() || policy.set(to_word(name), to_word(value))) continue;
    throw py::type_error("unexpected keyword argument '" + to_word(name) + "'");
  }
  return {model, policy, solver.is_none() ? policy.default_solver() : SolverSpec(to_word(solver)),
          limits};
}

std::optional<ProofRequest> to_proof(py::handle path, const LiveModel& live, const ModelJob& job,
                                     bool is_of_formula) {
  if (path.is_none()) return std::nullopt;
  require_certifiable(job.policy, job.solver);
  const auto bytes = py::module_::import("os").attr("fsencode")(path).cast<std::string>();
  return request_proof(bytes, live.file(), job.model, is_of_formula);
}

py::object to_check(const std::optional<ProofRequest>& proof) {
  return proof && proof->is_written ? py::object(to_str(proof->check_command())) : py::none();
}

py::object to_cost(const Model& model, Weight units) {
  if (model.decimals == 0) return py::int_(units);
  return decimal_type()(decimal_text(units, model.decimals));
}

std::shared_ptr<const Model> decision_model(const LiveModel& live, py::handle number) {
  std::optional<Weight> bound;
  if (!number.is_none()) {
    const bool is_decimal = py::isinstance(number, decimal_type());
    const std::string text =
        is_decimal ? to_word(number) : std::to_string(to_integer(number, "the bound"));
    bound = to_bound(*live.state(), text);
  }
  if (!bound && !live.state()->objective) return live.state();
  return std::make_shared<Model>(with_bound(*live.state(), bound));
}

}  // namespace amk::python
