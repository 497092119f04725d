#include <amk/engine/jobs/model_jobs.hpp>
#include <amk/engine/jobs/portfolio.hpp>
#include <amk/engine/proof/certificate.hpp>

namespace amk {
namespace {

/// run_job(), with the comments and the proof that the job asks for.
Record run(const ModelJob& job, const std::function<Label(const Context&, const Send&)>& work,
           const Send& receive) {
  const auto in_worker = [&](Context context, const Send& send) {
    if (job.comment) context.comment = comment_sender(send);
    const auto send_proof = [&](ProofPart part, std::string_view text) {
      send(Message(Topic::proof).put(part).bytes.append(text));
    };
    std::optional<Certificate> certificate;
    if (job.proof) context.certificate = &certificate.emplace(*job.proof, job.model, send_proof);
    return work(context, send);
  };
  Record record;
  const auto follow = [&](const TakeProof& take_proof) {
    record = run_job(in_worker, job.limits, [&](std::string_view bytes) {
      MessageReader message{bytes};
      const auto topic = message.take<Topic>();
      if (topic == Topic::comment) return job.comment(message.rest);
      if (topic != Topic::proof) return receive(bytes);
      const auto part = message.take<ProofPart>();
      take_proof(part, message.rest);
    });
  };
  // The worker only sends the proof, so the file can be concluded however the worker ends.
  job.proof ? write_proof(*job.proof, job.model, follow) : follow(nullptr);
  return record;
}

}  // namespace

Record run_encode(const ModelJob& job, Formula& formula) {
  const auto in_worker = [&](const Context& context, const Send& send) {
    const Formula built = build_formula(job.model, job.policy, context);
    auto rest = built.clauses.words();
    do {
      std::size_t count = std::min<std::size_t>(rest.size(), 1 << 16);
      while (count < rest.size() && rest[count - 1] != 0) ++count;
      send(Message(Topic::clauses).put(built.variables).put_all(rest.first(count)).bytes);
      rest = rest.subspan(count);
    } while (!rest.empty());
    return Label::ok;
  };
  formula = {};
  return run(job, in_worker, [&](std::string_view bytes) {
    MessageReader message{bytes.substr(sizeof(Topic))};
    formula.variables = message.take<int>();
    formula.clauses.add_clauses(message.take_all<std::int32_t>());
  });
}

Answer answer_in_worker(const ModelJob& job, const Question& question, const Context& context,
                        const Send& send) {
  if (!question.assumptions.empty() || !question.hint.empty()) {
    Session session(job.model, job.policy, job.solver, context);
    return send_answer(session, question, send);
  }
  if (!question.optimizes)
    return send_answer(solve(job.model, job.policy, job.solver, context), send);
  return optimize(job.model, job.policy, job.solver, context, progress_sender(send)).answer();
}

Record run_question(const ModelJob& job, const Question& question, Optimum& state,
                    const OnProgress& on_progress) {
  if (job.proof != nullptr &&
      (job.threads > 1 || !question.assumptions.empty() || !question.hint.empty()))
    throw InputError(
        "a proof takes one thread, and no assumption or hint; state assumptions as rows");
  if (job.threads == 1) {
    const auto ask = [&](const Context& context, const Send& send) {
      return label_of(answer_in_worker(job, question, context, send));
    };
    return run(job, ask, answer_receiver(job.model, question, state, on_progress));
  }
  const auto ask = [&](int worker, Context context, const Send& send) {
    context.tuning.optimizer.part = part_of(job, question, worker);
    return answer_in_worker(varied(job, question, worker), question, context, send);
  };
  return run_portfolio(job, question, ask, state, on_progress);
}

Record run_enumerate(const ModelJob& job, std::int64_t most, const OnSolution& on_solution) {
  if (most == 1 && !job.model.optimizes()) {
    Optimum state;
    const Record record = run_question(job, {}, state);
    if (state.cost) on_solution(state.values);
    return record;
  }
  const auto ask = [&](const Context& context, const Send& send) {
    return label_of(enumerate(job.model, most, job.policy, job.solver, context,
                              [&](const Assignment& values) { send(solution_message(values)); }));
  };
  return run(job, ask,
             [&](std::string_view bytes) { on_solution(checked_solution(bytes, job.model)); });
}

Record run_explain(const ModelJob& job, Explain side, Explanation& best) {
  const auto ask = [&](const Context& context, const Send& send) {
    const auto tell = [&](const Explanation& now) {
      if (now.solution) return send(solution_message(*now.solution));
      send(Message(Topic::rows).put_all(*now.rows).put(now.is_minimal).bytes);
    };
    return label_of(explain(job.model, side, job.policy, job.solver, context, tell));
  };
  return run(job, ask, [&](std::string_view bytes) {
    MessageReader message{bytes};
    if (message.take<Topic>() == Topic::solution) {
      best.solution = checked_solution(bytes, job.model);
    } else {
      best = {message.take_all<std::size_t>(), message.take<bool>()};
    }
  });
}

}  // namespace amk
