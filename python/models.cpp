#include <amk/engine/jobs/model_jobs.hpp>
#include <amk/problems/opb_writer.hpp>
#include <amk/problems/readers/limits.hpp>
#include <amk/problems/readers/read_model.hpp>
#include <amk/python/bindings.hpp>
#include <amk/python/conversions.hpp>
#include <amk/python/long_call.hpp>
#include <amk/support/durable_file.hpp>

#include <fmt/format.h>

namespace amk::python {
namespace {

/// A model that can be changed, also by a callback or a thread while an earlier state is solved.
class LiveModel {
 public:
  explicit LiveModel(Model model = {}) : model_(std::make_shared<Model>(std::move(model))) {}

  int variables() const { return model_->variables; }
  std::shared_ptr<const Model> state() const { return model_; }

  /// Copies the model first if its state is shared. The interpreter's lock guards the count.
  Model& change() {
    if (model_.use_count() > 1) model_ = std::make_shared<Model>(*model_);
    return *model_;
  }

 private:
  std::shared_ptr<Model> model_;
};

std::vector<Lit> to_model_literals(py::handle iterable) {
  std::vector<Lit> literals = to_literals(iterable);
  for (const Lit lit : literals) check_variable_count(lit.var().number());
  return literals;
}

std::vector<WeightedLit> to_model_terms(py::handle iterable) {
  std::vector<WeightedLit> terms = to_terms(iterable);
  for (const WeightedLit term : terms) check_variable_count(term.literal.var().number());
  return terms;
}

// Each of these converts its arguments first: doing so runs the user's code, and may fail.

int new_variable(LiveModel& model) {
  check_variable_count(model.variables() + 1);
  return ++model.change().variables;
}

void add_clause(LiveModel& model, py::handle iterable, py::handle weight) {
  const std::vector<Lit> clause = to_model_literals(iterable);
  if (weight.is_none()) return model.change().add_clause(clause);
  const Weight cost = to_integer(weight, "a weight");
  model.change().add_soft_clause(cost, clause);
}

void add_linear(LiveModel& model, py::handle pairs, py::handle relation, py::handle bound,
                py::handle only_if, py::handle weight) {
  GeneralRow row{{to_model_terms(pairs)}, to_relation(relation), to_integer(bound, "the bound")};
  if (!weight.is_none() && !only_if.is_none())
    throw InputError("a soft constraint takes no only_if");
  if (!weight.is_none()) row.weight = to_integer(weight, "a weight");
  if (!only_if.is_none()) row.conditions = to_model_literals(py::make_tuple(only_if));
  model.change().add(row);
}

void set_objective(LiveModel& model, py::handle pairs, py::handle offset, bool maximize) {
  const Polynomial sum{to_model_terms(pairs)};
  const Weight constant = to_integer(offset, "the constant");
  if (maximize) return model.change().maximize(sum, constant);
  model.change().minimize(sum, constant);
}

/// The model, its variables' names, and the reader's warnings.
py::tuple read_file(const std::string& path) {
  auto [model, warnings] = in_thread([path] {
    std::vector<std::string> said;
    Model read = read_model(path, [&](const std::string& warning) { said.push_back(warning); });
    return std::pair(std::move(read), std::move(said));
  });
  const auto to_list = [](const std::vector<std::string>& texts) {
    py::list list;
    for (const std::string& text : texts) list.append(to_str(text));
    return list;
  };
  const py::list names = to_list(model.names);
  return py::make_tuple(LiveModel(std::move(model)), names, to_list(warnings));
}

void write_model(LiveModel& live, const std::string& path) {
  const auto model = live.state();
  without_lock([&](const WithLock&) {
    require_writable(path);
    replace_file(path, [&](std::FILE* file) { fmt::print(file, "{}", opb_text(*model)); });
  });
}

/// `options` are the command line's flags, without their dashes.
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

std::shared_ptr<const Model> decision_model(LiveModel& live, py::handle number) {
  std::optional<Weight> bound;
  if (!number.is_none()) bound = to_integer(number, "the bound");
  return bound ? std::make_shared<Model>(with_bound(*live.state(), bound)) : live.state();
}

py::list to_solution(const Model& model, const Assignment& values) {
  py::list literals;
  for (int number = 1; number <= model.variables; ++number) {
    literals.append(values[Var(number)] ? number : -number);
  }
  return literals;
}

/// The fields of amk.Result.
py::tuple to_result(const Model& model, const Optimum& state) {
  constexpr std::array statuses{"unknown", "sat", "optimal", "unsat"};
  const char* const status = statuses.at(static_cast<std::size_t>(state.status));
  if (state.status == Optimum::Status::unsatisfiable) return py::make_tuple(status);
  if (!state.cost) return py::make_tuple(status, py::none(), py::none(), state.bound);
  return py::make_tuple(status, to_solution(model, state.values), *state.cost, state.bound);
}

py::tuple encode_model(LiveModel& live, py::handle bound, const py::dict& options) {
  const auto model = decision_model(live, bound);
  const ModelJob job = to_job(*model, options);
  Formula formula;
  Record record;
  without_lock([&](const WithLock&) { record = run_encode(job, formula); });
  require_answer(record);
  return py::make_tuple(std::move(formula), model->variables);
}

py::tuple solve_model(LiveModel& live, py::handle bound, const py::dict& options) {
  const auto model = decision_model(live, bound);
  const ModelJob job = to_job(*model, options);
  Assignment values;
  Record record;
  without_lock([&](const WithLock&) { record = run_solve(job, values); });
  raise_failure(record);
  if (record.label == Label::sat) return py::make_tuple("sat", to_solution(*model, values));
  return py::make_tuple(record.label == Label::unsat ? "unsat" : "unknown");
}

py::tuple optimize_model(LiveModel& live, py::handle on_solution, const py::dict& options) {
  const auto model = live.state();
  const ModelJob job = to_job(*model, options);
  Optimum state;
  Record record;
  without_lock([&](const WithLock& with_lock) {
    record = run_optimize(job, state, [&](const Optimum& now, bool has_new_solution) {
      if (!has_new_solution || on_solution.is_none()) return;
      with_lock([&] { on_solution(*to_result(*model, now)); });
    });
  });
  // A limit does not take away a solution that has been found.
  if (!state.cost || is_fault(record.label)) raise_failure(record);
  return to_result(*model, state);
}

}  // namespace

void bind_models(py::module_& core) {
  py::class_<LiveModel>(core, "Model")
      .def(py::init())
      .def("variables", &LiveModel::variables)
      .def("new_variable", new_variable)
      .def("add_clause", add_clause)
      .def("add_linear", add_linear)
      .def("set_objective", set_objective)
      .def("write", write_model)
      .def("encode", encode_model)
      .def("solve", solve_model)
      .def("optimize", optimize_model);
  core.def("read", read_file);
}

}  // namespace amk::python
