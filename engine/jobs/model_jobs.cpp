#include <amk/engine/jobs/model_jobs.hpp>
#include <amk/engine/jobs/portfolio.hpp>
#include <amk/engine/proof/certificate.hpp>

#include <cstring>

namespace amk {
namespace {

using ModelWork = std::function<Label(const Context&, const Send&)>;

/// The worker only sends the proof, so the file can be concluded however the worker ends.
Record run_with_proof(const ModelJob& job, const ModelWork& work, const Send& receive) {
  if (job.proof == nullptr) return run_job(work, job.limits, receive);
  const auto in_worker = [&](Context context, const Send& send) {
    Certificate certificate(*job.proof, job.model, [&](ProofPart part, std::string_view text) {
      send(Message(Topic::proof).put(part).bytes.append(text));
    });
    context.certificate = &certificate;
    return work(context, send);
  };
  Record record;
  write_proof(*job.proof, job.model, [&](const TakeProof& take) {
    record = run_job(in_worker, job.limits, [&](std::string_view bytes) {
      MessageReader message{bytes};
      if (message.take<Topic>() != Topic::proof) return receive(bytes);
      const auto part = message.take<ProofPart>();
      take(part, message.rest);
    });
  });
  return record;
}

Record run(const ModelJob& job, const std::function<Answer(const Context&, const Send&)>& question,
           const Send& receive) {
  const auto in_worker = [&](Context context, const Send& send) {
    if (job.explain) context.explain = comment_sender(send);
    return label_of(question(context, send));
  };
  return run_with_proof(job, in_worker, comment_receiver(job.explain, receive));
}

}  // namespace

Record run_encode(const ModelJob& job, Formula& formula) {
  // Each message is an array of words. The first holds the highest variable, and the rest clauses.
  const auto in_worker = [&](const Context& context, const Send& send) {
    const auto send_words = [&](std::span<const std::int32_t> words) {
      send(Message(Topic::clauses)
               .bytes.append(reinterpret_cast<const char*>(words.data()), words.size_bytes()));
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
  return run_with_proof(job, in_worker, [&](std::string_view message) {
    message.remove_prefix(sizeof(Topic));
    std::vector<std::int32_t> words(message.size() / sizeof(std::int32_t));
    std::memcpy(words.data(), message.data(), message.size());
    if (std::exchange(is_first, false)) {
      formula = {{}, words.front()};
    } else {
      formula.clauses.add_clauses(words);
    }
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
    return run(job, std::bind_front(answer_in_worker, job, question),
               answer_receiver(job.model, question, state, on_progress));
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
    return enumerate(job.model, most, job.policy, job.solver, context,
                     [&](const Assignment& values) { send(solution_message(values)); });
  };
  return run(job, ask,
             [&](std::string_view bytes) { on_solution(checked_solution(bytes, job.model)); });
}

Record run_explain(const ModelJob& job, Explain side, Explanation& best) {
  const auto ask = [&](const Context& context, const Send& send) {
    return explain(job.model, side, job.policy, job.solver, context, [&](const Explanation& now) {
      if (now.solution) return send(solution_message(*now.solution));
      send(Message(Topic::rows).put_all(*now.rows).put(now.is_minimal).bytes);
    });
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
