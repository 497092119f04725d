#include <amk/cli/answer_json.hpp>
#include <amk/cli/limited_reading.hpp>
#include <amk/cli/question.hpp>
#include <amk/cli/value_words.hpp>
#include <amk/problems/row_text.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/progress.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

namespace amk {
namespace {

using Status = Optimum::Status;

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
    std::optional<Record> record;
    try {
      record = args_.solutions ? list(job) : follow(job);
    } catch (const Interrupted&) {
      // What is known is still printed.
      record.reset();
    }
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
        print_json(solution_json(values));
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

  AnswerJson solution_json(const Assignment& values) const {
    AnswerJson solution;
    if (has_costs()) solution["cost"] = cost_json(model_, *state_.cost);
    solution["values"] = values_json(model_, values);
    solution["broken"] = rows_json(model_, broken_rows(model_, values));
    return solution;
  }

  void print_as_json(bool with_bound) const {
    constexpr std::array words{"unknown", "sat", "optimal", "unsat"};
    AnswerJson answer{{"status", words.at(static_cast<std::size_t>(state_.status))}};
    if (with_bound) answer["bound"] = cost_json(model_, state_.bound);
    if (args_.solutions) answer.update({{"solutions", count_}, {"complete", has_listed_all_}});
    if (state_.cost && !args_.solutions) answer.update(solution_json(state_.values));
    if (state_.status == Status::unsatisfiable) answer["core"] = core_words();
    if (proof_ && proof_->is_written) answer["check"] = proof_->check_command();
    print_json(answer);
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

void QuestionArguments::declare(Command& command, bool optimizing) {
  SolvingArguments::declare(command, optimizes = optimizing);
  const auto count = [](const std::string& word) {
    return word == "all" ? INT64_MAX : parse_integer(word, 1, INT64_MAX);
  };
  const Option listed = command.value(
      "--solutions", "N|all", solutions, count,
      optimizing ? "Print the N best solutions, in order" : "Print up to N different solutions");
  const auto assume = [this](const std::string& text) {
    std::ranges::move(split_values(text), std::back_inserter(assumed));
  };
  command.repeatable("--assume", assume, "Take these as true: ann,-bo,x=3").value_name("LITERALS");
  command.text("--hint", hint_path, "Start from these values, such as an earlier answer")
      .value_name("FILE")
      .excludes(listed);
  command.integer("--threads", threads, 1, max_threads,
                  "Search in N ways at once, and share what is found");
  add_proof_option(command, proof_path);
  command.flag("--broken", tells_broken, "Also print the soft rows that a solution breaks");
}

void QuestionArguments::require_consistent() const {
  if (solutions && threads > 1) throw UsageError("--solutions takes one thread");
  if (!proof_path) return;
  if (threads > 1) throw UsageError("a proof takes one thread; leave out --threads");
  if (!assumed.empty()) throw UsageError("a proof takes no --assume; state those values as rows");
  if (solutions || !hint_path.empty())
    throw UsageError("a proof takes no --solutions and no --hint");
  require_certifiable(policy, solver.value_or(policy.default_solver()));
  require_writable(*proof_path, {path});
}

Model QuestionArguments::read_model(const std::function<Model()>& read) {
  require_consistent();
  return read_within(limits, read, json, proof_path ? earlier_proof(*proof_path) : "");
}

int answer_question(const QuestionArguments& args, Model model) {
  // A file that has x1 and x3 has no x2 to make a difference.
  if (args.solutions && !model.shown && model.integers.empty() &&
      std::ranges::count(model.names, "") > 0) {
    model.shown.emplace();
    for (int number = 1; number <= model.variables; ++number) {
      if (!model.names[static_cast<std::size_t>(number - 1)].empty())
        model.shown->emplace_back(number);
    }
  }
  return Answerer(args, model).run();
}

}  // namespace amk
