// Questions to a model. `names` is a function that gives the Booleans' names, for rows' texts.
// `asked` is a Question of python/amk/_types.py.

#include <amk/python/bindings.hpp>
#include <amk/python/live_model.hpp>
#include <amk/python/long_call.hpp>
#include <amk/python/model_bytes.hpp>

namespace amk::python {
namespace {

std::vector<Lit> known_literals(const Model& model, py::handle iterable) {
  std::vector<Lit> literals = to_literals(iterable);
  for (const Lit literal : literals) {
    if (literal.var().number() > model.variables)
      throw InputError(std::to_string(literal.dimacs()) + " is not a literal of the model");
  }
  return literals;
}

Question to_question(const Model& model, py::handle asked) {
  Question question{asked.attr("optimizes").cast<bool>(),
                    known_literals(model, asked.attr("assumptions")),
                    {known_literals(model, asked.attr("hinted_literals"))}};
  for (const py::handle pair : asked.attr("hinted_integers")) {
    const auto [index, value] = pair.cast<std::pair<std::uint32_t, py::object>>();
    if (index >= model.integers.variables.size()) throw InputError("the hint is for another model");
    question.hint.integers.push_back({Int{index}, to_integer(value, "a hint's value")});
  }
  return question;
}

py::list to_rows(const Model& model, const std::vector<RowInWords>& rows) {
  return to_list(rows, [&](const RowInWords& row) {
    return py::make_tuple(row.label.empty() ? py::none() : py::object(to_str(row.label)),
                          row.line == 0 ? py::none() : py::cast(row.line), to_str(row.text),
                          row.cost ? to_cost(model, *row.cost) : py::none());
  });
}

/// The fields of amk.Result.
py::dict to_result(const Model& model, const Optimum& state, bool has_cost, py::handle names) {
  constexpr std::array statuses{"unknown", "sat", "optimal", "unsat"};
  py::dict fields(py::arg("status") = statuses.at(static_cast<std::size_t>(state.status)));
  if (state.status == Optimum::Status::unsatisfiable)
    fields["core"] = to_list(state.core, &Lit::dimacs);
  if (!state.cost) return fields;
  if (has_cost) fields["cost"] = to_cost(model, *state.cost);
  fields["model"] = to_list(first_variables(model.variables),
                            [&](Lit x) { return (state.values[x] ? x : ~x).dimacs(); });
  fields["_integers"] = state.values.integers;
  if (!broken_rows(model, state.values).empty())
    fields["broken"] = to_rows(model, broken_rows(model, state.values, names().cast<Names>()));
  return fields;
}

using Run = std::function<Record(Optimum&, const OnProgress&)>;

py::dict answer(const Model& model, const Question& question, py::handle asked, const Run& run) {
  const py::object on_solution = asked.attr("on_solution");
  const auto result = [&](const Optimum& state) {
    py::dict fields = to_result(model, state, question.optimizes, asked.attr("names"));
    if (question.optimizes && state.status != Optimum::Status::unsatisfiable)
      fields["bound"] = to_cost(model, state.bound);
    return fields;
  };
  Optimum state;
  Record record;
  without_lock([&](const WithLock& with_lock) {
    record = run(state, [&](const Optimum& now, bool has_new_solution) {
      if (has_new_solution && !on_solution.is_none()) with_lock([&] { on_solution(result(now)); });
    });
  });
  // A limit does not take away a solution that has been found.
  if (!state.cost || is_fault(record.label)) raise_failure(record);
  return result(state);
}

int to_threads(py::handle number) {
  const std::int64_t threads = to_integer(number, "threads");
  if (threads < 1 || threads > max_threads)
    throw InputError("threads must be from 1 to " + std::to_string(max_threads));
  return static_cast<int>(threads);
}

py::dict ask_once(const LiveModel& live, py::handle asked, const py::dict& options) {
  const Question question = to_question(*live.state(), asked);
  const auto model = question.optimizes ? live.state() : decision_model(live, asked.attr("bound"));
  const py::object threads = options.attr("pop")("threads", py::none());
  const py::object proof_path = options.attr("pop")("proof", py::none());
  ModelJob job = to_job(*model, options);
  if (!threads.is_none()) job.threads = to_threads(threads);
  std::optional<ProofRequest> proof = to_proof(proof_path, live, job, false);
  job.proof = proof ? &*proof : nullptr;
  py::dict fields = answer(*model, question, asked, [&](Optimum& state, const OnProgress& tell) {
    return run_question(job, question, state, tell);
  });
  fields["check"] = to_check(proof);
  return fields;
}

/// The rows or None, whether they are minimal, and the fields of a Result.
py::tuple explain_model(const LiveModel& live, py::handle bound, bool drop, py::handle names,
                        const py::dict& options) {
  const auto model = decision_model(live, bound);
  const ModelJob job = to_job(*model, options);
  Explanation found;
  Record record;
  without_lock([&](const WithLock&) {
    record = run_explain(job, drop ? Explain::drop : Explain::conflict, found);
  });
  if (!found.rows || is_fault(record.label)) raise_failure(record);
  Optimum state{found.rows ? Optimum::Status::unsatisfiable : Optimum::Status::unknown};
  if (found.solution) state = {Optimum::Status::satisfiable, 0, 0, *found.solution};
  const auto rows = in_words(*model, found.rows.value_or(RowNumbers()), names().cast<Names>());
  return py::make_tuple(to_rows(*model, rows), found.is_minimal,
                        to_result(*model, state, false, names));
}

/// Solutions from a worker that runs ahead until its pipe is full.
class SolutionStream {
 public:
  /// `shown` is None, or a pair of literals and integers.
  SolutionStream(const LiveModel& live, py::handle bound, bool ordered, std::int64_t most,
                 py::handle shown, const py::dict& options)
      : model_(*decision_model(live, bound)) {
    if (ordered) model_.is_decision = false;
    if (!shown.is_none()) show(shown[py::int_(0)], shown[py::int_(1)]);
    const ModelJob job = to_job(model_, options);
    const auto serve = [&](std::string_view, const Context& context, const Send& send) {
      return label_of(enumerate(model_, most, job.policy, job.solver, context,
                                [&](const Assignment& found) { send(solution_message(found)); }));
    };
    worker_.emplace(serve, job.limits).ask("", job.limits.seconds);
  }

  /// Empty at the end.
  py::list next(py::handle names) {
    std::vector<Assignment> found;
    without_lock([&](const WithLock&) {
      while (found.empty() && !end_) {
        end_ = worker_->listen(
            [&](std::string_view bytes) { found.push_back(checked_solution(bytes, model_)); });
      }
    });
    if (found.empty()) require_answer(*end_);
    return to_list(found, [&](const Assignment& values) {
      return to_result(model_, {Optimum::Status::satisfiable, cost_of(model_, values), 0, values},
                       model_.objective.has_value(), names);
    });
  }

 private:
  void show(py::handle literals, py::handle integers) {
    model_.shown.emplace();
    for (const Lit literal : known_literals(model_, literals))
      model_.shown->push_back(literal.var());
    model_.integers.shown.reset();
    if (py::len(integers) == 0) return;
    auto& shown = model_.integers.shown.emplace();
    for (const py::handle index : integers) shown.push_back({"", Int{index.cast<std::uint32_t>()}});
    for (const Var variable : *model_.shown)
      shown.push_back({"", model_.integers.add_literal(variable)});
  }

  Model model_;
  std::optional<LiveWorker> worker_;
  std::optional<Record> end_;
};

/// A Session in a worker. When the worker is lost, the next question starts another.
class LiveSolver {
 public:
  py::dict ask(const LiveModel& live, py::handle asked, const py::dict& options) {
    const auto model = live.state();
    const Question question = to_question(*model, asked);
    const std::optional<double> seconds =
        to_limits(options.attr("get")("timeout"), py::none(), py::none()).seconds;
    if (is_busy_) throw std::runtime_error("the solver is busy with another question");
    is_busy_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> idle(&is_busy_, [](bool* busy) { *busy = false; });
    if (!worker_ || !worker_->is_working()) start(model, to_job(*model, options));

    Message request(Topic::question);
    request.put(question.optimizes).put_all(question.assumptions);
    request.put_all(question.hint.literals).put_all(question.hint.integers);
    if (std::exchange(known_, model) != model) request.bytes += to_bytes(*model);
    return answer(*model, question, asked, [&](Optimum& state, const OnProgress& tell) {
      const Send receive = answer_receiver(*model, question, state, tell);
      worker_->ask(request.bytes, seconds);
      while (true) {
        if (const std::optional<Record> record = worker_->listen(receive)) return *record;
      }
    });
  }

  void close() {
    if (is_busy_) throw std::runtime_error("the solver is busy with a question");
    worker_.reset();
  }

 private:
  void start(const std::shared_ptr<const Model>& model, const ModelJob& job) {
    // The worker never leaves this call, so these are its own for life.
    std::shared_ptr<const Model> first = model;
    std::shared_ptr<const Model> latest = model;
    std::optional<Session> session;
    const auto serve = [&](std::string_view bytes, const Context& context, const Send& send) {
      MessageReader request{bytes.substr(sizeof(Topic))};
      Question question{request.take<bool>(), request.take_all<Lit>(), {request.take_all<Lit>()}};
      question.hint.integers = request.take_all<Hint::Integer>();
      if (!request.rest.empty()) {
        const auto later = std::make_shared<const Model>(model_from_bytes(request.rest));
        if (!session || !session->grow(*later)) {
          session.reset();
          first = later;
        }
        latest = later;
      }
      if (!session) session.emplace(*first, job.policy, job.solver, context);
      return label_of(send_answer(*session, question, send));
    };
    worker_.emplace(serve, job.limits);
    known_ = model;
  }

  std::optional<LiveWorker> worker_;
  /// The state of the model that the worker has.
  std::shared_ptr<const Model> known_;
  /// The interpreter's lock guards it.
  bool is_busy_ = false;
};

}  // namespace

void bind_questions(py::module_& core) {
  core.def("ask", ask_once);
  core.def("explain", explain_model);
  py::class_<SolutionStream>(core, "Solutions")
      .def(py::init<const LiveModel&, py::handle, bool, std::int64_t, py::handle, py::dict>())
      .def("next", &SolutionStream::next);
  py::class_<LiveSolver>(core, "Solver")
      .def(py::init())
      // A copy starts a worker of its own.
      .def("__reduce__",
           [](py::handle) { return py::make_tuple(py::type::of<LiveSolver>(), py::tuple()); })
      .def("ask", &LiveSolver::ask)
      .def("close", &LiveSolver::close);
}

}  // namespace amk::python
