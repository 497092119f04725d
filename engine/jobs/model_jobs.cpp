#include <amk/engine/jobs/model_jobs.hpp>
#include <amk/engine/session.hpp>

#include <cstring>

namespace amk {
namespace {

/// A message is one of these letters, and then its content.
enum Topic : char { explanation = 'e', solution = 's', standing = 'b' };

struct Standing {
  Optimum::Status status;
  Weight bound;
};

std::string solution_message(const Assignment& values, int variables) {
  std::string digits(1, solution);
  for (int number = 1; number <= variables; ++number) digits += values[Var(number)] ? '1' : '0';
  const auto integers = std::as_bytes(std::span(values.integers));
  return digits.append(reinterpret_cast<const char*>(integers.data()), integers.size());
}

Assignment checked_values(std::string_view digits, const Model& model) {
  Assignment values(model.variables);
  const auto booleans = static_cast<std::size_t>(model.variables);
  for (std::size_t index = 0; index < booleans; ++index) {
    if (digits.at(index) == '1') values.make_true(Var(static_cast<int>(index) + 1));
  }
  values.integers.resize((digits.size() - booleans) / sizeof(Value));
  digits.copy(reinterpret_cast<char*>(values.integers.data()), digits.size(), booleans);
  if (const auto violation = find_violation(model, values))
    throw WrongAnswer("wrong: " + *violation);
  return values;
}

Record run(const ModelJob& job, const std::function<Answer(const Context&, const Send&)>& question,
           const std::function<void(Topic, std::string_view)>& receive) {
  const auto in_worker = [&](Context context, const Send& send) {
    if (job.explain)
      context.explain = [&](const std::string& text) { send(char{explanation} + text); };
    return label_of(question(context, send));
  };
  return run_job(in_worker, job.limits, [&](std::string_view message) {
    if (message.front() == explanation) return job.explain(message.substr(1));
    receive(static_cast<Topic>(message.front()), message.substr(1));
  });
}

}  // namespace

Record run_encode(const ModelJob& job, Formula& formula) {
  // Each message is an array of words. The first holds the highest variable, and the rest clauses.
  const auto in_worker = [&](const Context& context, const Send& send) {
    const auto send_words = [&](std::span<const std::int32_t> words) {
      send({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
    };
    const Formula built = build_formula(job.model, job.policy, context);
    send_words(std::array{built.variables});
    for (auto rest = built.clauses.words(); !rest.empty();) {
      std::size_t count = std::min<std::size_t>(rest.size(), 1 << 16);
      while (rest[count - 1] != 0) ++count;
      send_words(rest.first(count));
      rest = rest.subspan(count);
    }
    return Label::ok;
  };
  bool is_first = true;
  return run_job(in_worker, job.limits, [&](std::string_view message) {
    std::vector<std::int32_t> words(message.size() / sizeof(std::int32_t));
    std::memcpy(words.data(), message.data(), message.size());
    if (std::exchange(is_first, false)) {
      formula = {{}, words.front()};
    } else {
      formula.clauses.add_clauses(words);
    }
  });
}

Record run_solve(const ModelJob& job, Assignment& values) {
  const auto question = [&](const Context& context, const Send& send) {
    const Solution found = solve(job.model, job.policy, job.solver, context);
    if (found.answer == Answer::sat) send(solution_message(found.values, job.model.variables));
    return found.answer;
  };
  return run(job, question,
             [&](Topic, std::string_view digits) { values = checked_values(digits, job.model); });
}

Record run_enumerate(const ModelJob& job, std::int64_t most,
                     const std::function<void(const Assignment&)>& on_solution) {
  if (most == 1) {
    Assignment values;
    const Record record = run_solve(job, values);
    if (record.label == Label::sat) on_solution(values);
    return record;
  }
  const auto question = [&](const Context& context, const Send& send) {
    Session session(job.model, job.policy, job.solver, context);
    for (std::int64_t count = 0; count < most; ++count) {
      const Solution found = session.solve();
      if (found.answer != Answer::sat) return found.answer;
      send(solution_message(found.values, job.model.variables));
      session.exclude_last_solution();
    }
    return Answer::sat;
  };
  return run(job, question, [&](Topic, std::string_view digits) {
    on_solution(checked_values(digits, job.model));
  });
}

Record run_optimize(const ModelJob& job, Optimum& state, const OnProgress& on_progress) {
  const auto question = [&](const Context& context, const Send& send) {
    const auto tell = [&](const Optimum& now, bool has_new_solution) {
      if (has_new_solution) send(solution_message(now.values, job.model.variables));
      const Standing bounds{now.status, now.bound};
      send(char{standing} + std::string(reinterpret_cast<const char*>(&bounds), sizeof(bounds)));
    };
    return optimize(job.model, job.policy, job.solver, context, tell).answer();
  };
  state = {.bound = best_conceivable_cost(job.model)};
  return run(job, question, [&](Topic topic, std::string_view content) {
    if (topic == solution) {
      state.values = checked_values(content, job.model);
      state.cost = cost_of(job.model, state.values);
      state.status = Optimum::Status::satisfiable;
    } else {
      Standing bounds{};
      std::memcpy(&bounds, content.data(), sizeof(bounds));
      state.status = bounds.status;
      state.bound = bounds.bound;
    }
    if (on_progress) on_progress(state, topic == solution);
  });
}

}  // namespace amk
