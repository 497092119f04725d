#include <amk/cnf/names.hpp>
#include <amk/problems/flatzinc/flatzinc.hpp>
#include <amk/problems/opb_writer.hpp>
#include <amk/problems/readers/compression.hpp>
#include <amk/problems/readers/limits.hpp>
#include <amk/problems/readers/read_model.hpp>
#include <amk/python/bindings.hpp>
#include <amk/python/conversions.hpp>
#include <amk/python/live_model.hpp>
#include <amk/python/long_call.hpp>
#include <amk/python/model_bytes.hpp>

#include <fmt/format.h>

namespace amk::python {
namespace {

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

void add_clause(LiveModel& model, py::handle iterable, py::handle weight,
                const std::string& label) {
  const std::vector<Lit> clause = to_model_literals(iterable);
  if (weight.is_none()) return model.change().add_clause(clause, {0, label});
  const Weight cost = model.units(to_integer(weight, "a weight"));
  model.change().add_soft_clause(cost, clause, {0, label});
}

void add_linear(LiveModel& model, py::handle pairs, py::handle relation, py::handle bound,
                py::handle only_if, py::handle weight, const std::string& label) {
  GeneralRow row{{to_model_terms(pairs)}, to_relation(relation), to_integer(bound, "the bound")};
  if (!weight.is_none() && !only_if.is_none())
    throw InputError("a soft constraint takes no only_if");
  if (!weight.is_none()) row.weight = model.units(to_integer(weight, "a weight"));
  if (!only_if.is_none()) row.conditions = to_model_literals(py::make_tuple(only_if));
  model.change().add(row, {0, label});
}

void set_objective(LiveModel& model, py::handle pairs, py::handle offset, bool maximize) {
  Polynomial sum{to_model_terms(pairs)};
  for (WeightedLit& term : sum.terms) term.weight = model.units(term.weight);
  const Weight constant = model.units(to_integer(offset, "the constant"));
  if (maximize) return model.change().maximize(sum, constant);
  model.change().minimize(sum, constant);
}

/// The model, its variables' names, and the reader's warnings.
py::tuple read_file(const std::string& path, bool all_soft) {
  auto [model, warnings] = in_thread([=] {
    std::vector<std::string> said;
    Model read = read_model(path, [&](const std::string& warning) { said.push_back(warning); },
                            {.all_soft = all_soft});
    return std::pair(std::move(read), std::move(said));
  });
  const py::list names = to_list(model.names, to_str);
  return py::make_tuple(
      LiveModel(std::move(model), path == "-" ? path : std::filesystem::absolute(path).string()),
      names, to_list(warnings, to_str));
}

void write_model(const LiveModel& live, const std::string& path, const Names& names) {
  const bool is_flatzinc = same_name(uncompressed(path).extension().string(), ".fzn");
  if (!is_flatzinc && !live.state()->integers.empty())
    throw InputError(
        "OPB cannot hold a model with integers; a name that ends in .fzn gives FlatZinc");
  write_file(path, [=, model = live.state()](std::FILE* file) {
    fmt::print(file, "{}", is_flatzinc ? flatzinc_text(*model, names) : opb_text(*model, names));
  });
}

/// How pickle makes the same again.
py::tuple reduce_model(const LiveModel& live) {
  return py::make_tuple(py::type::of<LiveModel>(),
                        py::make_tuple(py::bytes(to_bytes(*live.state()))));
}

py::tuple encode_model(LiveModel& live, py::handle bound, const py::dict& options) {
  const auto model = decision_model(live, bound);
  const py::object proof_path = options.attr("pop")("proof", py::none());
  ModelJob job = to_job(*model, options);
  std::optional<ProofRequest> proof = to_proof(proof_path, live, job, true);
  job.proof = proof ? &*proof : nullptr;
  Formula formula;
  Record record;
  without_lock([&](const WithLock&) { record = run_encode(job, formula); });
  require_answer(record);
  return py::make_tuple(std::move(formula), model->variables, to_check(proof));
}

}  // namespace

void bind_models(py::module_& core) {
  py::class_<LiveModel> model(core, "Model");
  bind_integers(model);
  model.def(py::init())
      .def(py::init([](const py::bytes& bytes) { return LiveModel(model_from_bytes(bytes)); }))
      .def("__reduce__", reduce_model)
      .def("__copy__", [](const LiveModel& live) { return live; })
      .def("__deepcopy__", [](const LiveModel& live, py::handle) { return live; })
      .def("variables", &LiveModel::variables)
      .def("has_integers", [](const LiveModel& live) { return !live.state()->integers.empty(); })
      .def("new_variable", new_variable)
      .def("add_clause", add_clause)
      .def("add_linear", add_linear)
      .def("set_objective", set_objective)
      .def("write", write_model)
      .def("encode", encode_model);
  core.def("read", read_file);
}

}  // namespace amk::python
