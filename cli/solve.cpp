// `amk solve` and `amk optimize`.

#include <amk/cli/answers.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/solving_arguments.hpp>
#include <amk/cli/value_words.hpp>
#include <amk/problems/row_text.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/progress.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

namespace amk {
namespace {

using Status = Optimum::Status;

struct QuestionArguments : SolvingArguments {
  bool optimizes = false;
  /// As it was typed.
  std::optional<std::string> bound;
  std::optional<std::int64_t> solutions;
  std::vector<std::string> assumed;
  std::string hint_path;
  bool tells_broken = false;
  int threads = 1;
  std::optional<std::string> proof_path;

  void declare(Command& command, bool optimizing) {
    declare_json(command, SolvingArguments::declare(command, optimizes = optimizing));
    const auto count = [](const std::string& word) {
      return word == "all" ? INT64_MAX : parse_integer(word, 1, INT64_MAX);
    };
    const Option listed = command.value(
        "--solutions N|all", solutions, count,
        optimizing ? "Print the N best solutions, in order" : "Print up to N different solutions");
    const auto assume = [this](const std::string& text) {
      std::ranges::move(split_values(text), std::back_inserter(assumed));
    };
    command.repeatable("--assume LITERALS", assume, "Take these as true: ann,-bo,x=3");
    command.text("--hint FILE", hint_path, "Start from these values, such as an earlier answer")
        .excludes(listed);
    command.integer("--threads N", threads, 1, max_threads,
                    "Search in N ways at once, and share what is found");
    add_proof_option(command, proof_path);
    command.flag("--broken", tells_broken, "Also print the soft rows that a solution breaks");
  }

  void require_consistent() const {
    if (solutions && threads > 1) throw InputError("--solutions takes one thread");
    if (!proof_path) return;
    if (threads > 1) throw InputError("a proof takes one thread; leave out --threads");
    if (!assumed.empty()) throw InputError("a proof takes no --assume; state those values as rows");
    if (solutions || !hint_path.empty())
      throw InputError("a proof takes no --solutions and no --hint");
    require_certifiable(policy, solver.value_or(policy.default_solver()));
    require_writable(*proof_path, {path});
  }

  Model model_from(const std::function<Model()>& read) {
    require_consistent();
    Model model = read_within_limits(read, proof_path ? earlier_proof(*proof_path) : "");
    // A file that has x1 and x3 has no x2 to make a difference.
    if (solutions && !model.shown && model.integers.empty() &&
        std::ranges::count(model.names, "") > 0) {
      model.shown.emplace();
      for (int number = 1; number <= model.variables; ++number) {
        if (!model.names[static_cast<std::size_t>(number - 1)].empty())
          model.shown->emplace_back(number);
      }
    }
    return model;
  }
};

/// Puts the question, prints the answer, and gives the exit code.
class Answerer {
 public:
  Answerer(const QuestionArguments& args, const Model& model) : args_(args), model_(model) {
    question_.optimizes = args.optimizes;
    if (!args.hint_path.empty())
      question_.hint = ValueReader(model, "--hint").read_file(args.hint_path);
    if (!args.assumed.empty()) read_assumptions();
    if (args.proof_path) proof_ = request_proof(*args.proof_path, args.path, model);
  }

  int run() {
    ModelJob job = args_.job_for(narrowed_ ? *narrowed_ : model_);
    job.threads = args_.threads;
    job.proof = proof_ ? &*proof_ : nullptr;
    const std::optional<Record> record =
        unless_interrupted([&] { return args_.solutions ? list(job) : follow(job); });
    if (record && args_.verbose) print_statistics(*record, job);
    if (record && record->get("crashed_workers") > 0 && !is_fault(record->label))
      fmt::print(stderr, "notice: a worker crashed, and the others went on; --verbose says how\n");
    const bool is_settled =
        args_.solutions ? record && is_finished(record->label)
                        : state_.answer() != Answer::unknown || (state_.cost && !args_.optimizes);
    const int failure = is_settled || !record ? exit_ok : tell_why_unfinished(*record);
    // The pseudo-Boolean competition wants no optimum of a file without an objective.
    if (state_.status == Status::optimal && !has_costs()) state_.status = Status::satisfiable;
    // After a fault, the solution that passed its check is all that can be trusted.
    const bool has_bound = args_.optimizes && !args_.solutions && failure != exit_check_failed &&
                           state_.status != Status::unsatisfiable;
    args_.json ? print_as_json(has_bound) : print_as_text(has_bound && !is_settled);
    if (proof_) tell_of_proof(*proof_);

    if (state_.status == Status::unsatisfiable) return exit_unsat;
    if (!state_.cost || (failure != exit_ok && record->label != Label::memout)) return failure;
    return state_.status == Status::optimal ? exit_optimum : exit_sat;
  }

 private:
  bool has_costs() const {
    return model_.bound || (args_.optimizes && (model_.objective || model_.names.empty()));
  }
  std::string text(Weight cost) const { return decimal_text(cost, model_.decimals); }

  /// A value of an integer is assumed through a new Boolean that implies it.
  void read_assumptions() {
    const ValueReader reader(model_, "--assume");
    const auto narrowed = [&]() -> Model& {
      return narrowed_ ? *narrowed_ : narrowed_.emplace(model_);
    };
    for (const std::string& word : args_.assumed) {
      Hint one;
      reader.add(word, one);
      for (const auto& [x, value] : one.integers) {
        const Lit is_so = one.literals.emplace_back(++narrowed().variables);
        narrowed().integers.add(MemberRow{x, {value, value}, Condition{is_so}});
      }
      question_.assumptions.push_back(one.literals.front());
      if (args_.solutions) narrowed().add_clause(one.literals);
    }
  }

  Record follow(const ModelJob& job) {
    StatusLine status;
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    return run_question(job, question_, state_, [&](const Optimum& now, bool has_new_solution) {
      if (!args_.optimizes) return;
      if (has_new_solution && has_costs() && !args_.json) {
        status.clear();
        fmt::print("o {}\n", text(*now.cost));
        flush_output();
      }
      if (!on_terminal) return;
      status.show_at_once(fmt::format("best cost {}, proved bound {}",
                                      now.cost ? text(*now.cost) : "none", text(now.bound)));
    });
  }

  Record list(const ModelJob& job) {
    state_.core = question_.assumptions;
    const Record record = run_enumerate(job, *args_.solutions, [&](const Assignment& values) {
      ++count_;
      state_.cost = has_costs() ? cost_of(model_, values) : 0;
      state_.status = args_.optimizes ? Status::optimal : Status::satisfiable;
      if (args_.json) {
        fmt::print("{}\n", to_text(solution_json(values)));
      } else {
        fmt::print("c solution {}\n", count_);
        if (has_costs()) fmt::print("o {}\n", text(*state_.cost));
        print_solution(values);
      }
      flush_output();
    });
    has_listed_all_ = record.label == Label::unsat;
    if (has_listed_all_ && count_ == 0) state_.status = Status::unsatisfiable;
    return record;
  }

  std::vector<std::string> core_words() const {
    std::vector<Lit> core = state_.core;
    std::ranges::sort(core);
    std::vector<std::string> words;
    for (std::size_t place = 0; place < args_.assumed.size(); ++place) {
      if (std::ranges::binary_search(core, question_.assumptions[place]))
        words.push_back(args_.assumed[place]);
    }
    return words;
  }

  void print_solution(const Assignment& values) const {
    if (args_.tells_broken) {
      for (const RowInWords& row : broken_rows(model_, values))
        fmt::print("c broken at a cost of {}: {}\n", text(*row.cost), row_line(row));
    }
    if (!args_.optimizes || !model_.values_as_bits) return print_values(model_, values);
    std::string bits;
    for (const Lit variable : first_variables(model_.variables))
      bits += values[variable] ? '1' : '0';
    fmt::print("v {}\n", bits);
  }

  void print_as_text(bool with_bound) const {
    if (with_bound) {
      const bool maximize = model_.objective && model_.objective->maximize;
      fmt::print("c {} bound {}\n", maximize ? "upper" : "lower", text(state_.bound));
    }
    if (count_ > 0) {
      fmt::print("c {} solution{}, and there {} more\n", count_, count_ == 1 ? "" : "s",
                 has_listed_all_ ? "are no" : "may be");
    }
    constexpr std::array words{"UNKNOWN", "SATISFIABLE", "OPTIMUM FOUND", "UNSATISFIABLE"};
    fmt::print("s {}\n", words.at(static_cast<std::size_t>(state_.status)));
    if (state_.cost && !args_.solutions) print_solution(state_.values);
    if (state_.status != Status::unsatisfiable) return;
    if (!state_.core.empty()) return fmt::print("c core {}\n", fmt::join(core_words(), " "));
    flush_output();
    fmt::print(stderr, "notice: amk explain{} names the rows that cannot hold together\n",
               args_.bound ? " --bound " + *args_.bound : "");
  }

  Json solution_json(const Assignment& values) const {
    Json solution;
    if (has_costs()) solution["cost"] = cost_json(model_, *state_.cost);
    solution["values"] = values_json(model_, values);
    solution["broken"] = rows_json(model_, broken_rows(model_, values));
    return solution;
  }

  void print_as_json(bool with_bound) const {
    constexpr std::array words{"unknown", "sat", "optimal", "unsat"};
    Json answer{{"status", words.at(static_cast<std::size_t>(state_.status))}};
    if (with_bound) answer["bound"] = cost_json(model_, state_.bound);
    if (args_.solutions) answer.update({{"solutions", count_}, {"complete", has_listed_all_}});
    if (state_.cost && !args_.solutions) answer.update(solution_json(state_.values));
    if (state_.status == Status::unsatisfiable) answer["core"] = core_words();
    if (proof_ && proof_->is_written) answer["check"] = proof_->check_command();
    fmt::print("{}\n", to_text(answer));
  }

  const QuestionArguments& args_;
  const Model& model_;
  /// The model with what the assumptions need, if they need anything.
  std::optional<Model> narrowed_;
  Question question_;
  std::optional<ProofRequest> proof_;
  Optimum state_;
  std::int64_t count_ = 0;
  bool has_listed_all_ = false;
};

}  // namespace

int solve_command(Command& command) {
  QuestionArguments args;
  args.declare(command, false);
  add_bound_option(command, args.bound);
  command.parse(
      "Exit codes: 10 satisfiable, 20 unsatisfiable, 0 out of time;\n1 a solver's fault, 2 bad "
      "input, 3 past a limit.");
  const Model model = args.model_from(
      [&] { return load_decision_model(args.path, args.bound, args.proof_path.has_value()); });
  return Answerer(args, model).run();
}

int optimize_command(Command& command) {
  QuestionArguments args;
  bool all_soft = false;
  args.declare(command, true);
  command.flag("--all-soft", all_soft, "Each clause of a plain CNF costs 1 to break");
  command.parse(
      "Exit codes: 30 optimum, 10 a solution not proved best, 20 unsatisfiable, 0 unknown;\n1 a "
      "solver's fault, 2 bad input, 3 past a limit.");
  const Model model = args.model_from([&] { return load_with_objective(args.path, all_soft); });
  if (!model.objective) {
    fmt::print(stderr, "notice: the model has no objective, so any solution will do{}\n",
               model.names.empty() ? "; --all-soft makes each clause cost 1 to break" : "");
  }
  return Answerer(args, model).run();
}

}  // namespace amk
