#include <amk/engine/jobs/messages.hpp>

namespace amk {

std::string solution_message(const Assignment& values) {
  Message message(Topic::solution);
  message.put_all(values.integers);
  for (int number = 1; number <= values.variables(); ++number)
    message.bytes += values[Var(number)] ? '1' : '0';
  return std::move(message.bytes);
}

Assignment checked_solution(std::string_view bytes, const Model& model) {
  MessageReader message{bytes.substr(sizeof(Topic))};
  Assignment values(model.variables);
  values.integers = message.take_all<Value>();
  for (int number = 1; number <= model.variables; ++number) {
    if (message.rest.at(static_cast<std::size_t>(number - 1)) == '1') values.make_true(Var(number));
  }
  if (const auto violation = find_violation(model, values))
    throw WrongAnswer("wrong: " + *violation);
  return values;
}

std::function<void(const std::string&)> comment_sender(const Send& send) {
  return [&](const std::string& text) { send(Message(Topic::comment).bytes + text); };
}

OnProgress progress_sender(const Send& send) {
  return [&](const Optimum& now, bool has_new_solution) {
    if (has_new_solution) send(solution_message(now.values));
    send(Message(Topic::standing).put(now.status).put(now.bound).bytes);
  };
}

Answer send_answer(const Solution& found, const Send& send) {
  if (found.answer == Answer::sat) send(solution_message(found.values));
  if (found.answer == Answer::unsat) send(Message(Topic::core).put_all(found.core).bytes);
  return found.answer;
}

Answer send_answer(Session& session, const Question& question, const Send& send) {
  if (!question.optimizes)
    return send_answer(session.solve(question.assumptions, question.hint), send);
  const Optimum best = session.optimize(question.assumptions, question.hint, progress_sender(send));
  if (best.answer() == Answer::unsat) send(Message(Topic::core).put_all(best.core).bytes);
  return best.answer();
}

Send answer_receiver(const Model& model, const Question& question, Optimum& state,
                     const OnProgress& on_progress) {
  // All of the assumptions are a core, until a smaller one comes.
  state = {.bound = best_conceivable_cost(model), .core = question.assumptions};
  return [&, on_progress](std::string_view bytes) {
    MessageReader message{bytes};
    const auto topic = message.take<Topic>();
    if (topic == Topic::solution) {
      state.values = checked_solution(bytes, model);
      // A bound apart, a decision may have left out an objective that is too large to add up.
      state.cost = question.optimizes || model.bound ? cost_of(model, state.values) : 0;
      state.status = Optimum::Status::satisfiable;
    } else if (topic == Topic::core) {
      state.core = message.take_all<Lit>();
      state.status = Optimum::Status::unsatisfiable;
    } else {
      state.status = message.take<Optimum::Status>();
      state.bound = message.take<Weight>();
    }
    if (on_progress) on_progress(state, topic == Topic::solution);
  };
}

}  // namespace amk
