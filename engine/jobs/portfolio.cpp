#include <amk/engine/exchange.hpp>
#include <amk/engine/jobs/portfolio.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>
#include <poll.h>

#include <list>

namespace amk {
namespace {

class Portfolio {
 public:
  Portfolio(const ModelJob& job, const Question& question, const PortfolioWork& work,
            Optimum& state, const OnProgress& on_progress)
      : job_(job), question_(question), work_(work), state_(state), on_progress_(on_progress) {
    state = {.bound = best_conceivable_cost(job.model), .core = question.assumptions};
  }

  Record run() {
    const Clock::time_point began = Clock::now();
    Limits limits = job_.limits;
    if (limits.memory_bytes) *limits.memory_bytes /= static_cast<std::uint64_t>(job_.threads);
    for (int number = 0; number < job_.threads; ++number) start(number, limits);
    listen();
    // What no share of the memory could hold, the whole may.
    if (job_.limits.memory_bytes && chosen().record().label == Label::memout &&
        !have_bounds_met()) {
      limits = job_.limits;
      if (limits.seconds) *limits.seconds -= seconds_since(began);
      members_.clear();
      start(0, limits);
      listen();
    }
    return summary();
  }

 private:
  using Status = Optimum::Status;

  struct Member {
    int number = 0;
    /// Where it stands by its own messages.
    Optimum own;
    Send receive;
    std::optional<JobWorker> worker;

    Record& record() const { return worker->state->record; }
  };

  void start(int number, const Limits& limits) {
    Member& member = members_.emplace_back();
    member.number = number;
    const Send receive_answer =
        answer_receiver(job_.model, question_, member.own,
                        [&](const Optimum&, bool is_new) { merge(member, is_new); });
    member.receive = [this, number, receive_answer](std::string_view bytes) {
      MessageReader message{bytes};
      const auto topic = message.take<Topic>();
      if (topic == Topic::comment) return say(number, message.rest);
      if (topic != Topic::units) return receive_answer(bytes);
      for (const Lit unit : message.take_all<Lit>()) exchange_.put_unit(unit);
    };
    const auto in_worker = [&](WorkerState& state, const Send& send) {
      exchange_.tell_units = [&](std::span<const Lit> units) {
        send(Message(Topic::units).put_all(units).bytes);
      };
      Context own{.seed = static_cast<std::uint64_t>(number), .exchange = &exchange_};
      if (job_.comment) own.comment = comment_sender(send);
      state.attempt([&](const Context& context) { return label_of(work_(number, context, send)); },
                    own);
    };
    member.worker.emplace(in_worker, limits);
  }

  void say(int number, std::string_view text) const {
    if (job_.comment) job_.comment(fmt::format("worker {}: {}", number + 1, text));
  }

  bool is_better(Weight cost, Weight than) const {
    return job_.model.objective && job_.model.objective->maximize ? cost > than : cost < than;
  }
  bool have_bounds_met() const { return question_.optimizes && state_.cost == state_.bound; }

  void merge(const Member& member, bool has_new_solution) {
    const Optimum& own = member.own;
    const bool is_best = has_new_solution && (!state_.cost || is_better(*own.cost, *state_.cost));
    const bool is_refuted = own.status == Status::unsatisfiable;
    const bool is_tighter = !is_refuted && is_better(state_.bound, own.bound);
    if (!is_best && !is_tighter && !is_refuted) return;
    if (is_best) {
      state_.values = own.values;
      state_.cost = own.cost;
      exchange_.put_solution(own.values, *own.cost);
    }
    if (is_tighter) exchange_.put_bound(state_.bound = own.bound);
    if (is_best || is_tighter) leader_ = member.number;
    if (is_refuted) state_.core = own.core;
    if (state_.cost && (is_refuted || state_.status == Status::unsatisfiable ||
                        (question_.optimizes && is_better(*state_.cost, state_.bound)))) {
      throw WrongAnswer("wrong: one worker has a solution that another has ruled out");
    }
    if (state_.cost) state_.status = have_bounds_met() ? Status::optimal : Status::satisfiable;
    if (is_refuted) state_.status = Status::unsatisfiable;
    if (on_progress_) on_progress_(state_, is_best);
  }

  /// Returns whether that ends the question.
  bool end(Member& member) {
    member.worker->end(member.receive);
    member.worker->state->throw_refusal();
    const Record& record = member.record();
    if (is_finished(record.label) || record.label == Label::wrong) return true;
    say(member.number, fmt::format("{} {}", to_string(record.label), record.note.view()));
    return false;
  }

  std::vector<std::reference_wrapper<Member>> running() {
    std::vector<std::reference_wrapper<Member>> result(members_.begin(), members_.end());
    std::erase_if(result, [](const Member& one) { return !one.worker->process; });
    return result;
  }

  void listen() {
    for (bool is_over = false; !is_over && !have_bounds_met();) {
      std::vector<pollfd> pipes;
      for (Member& member : running())
        pipes.push_back({member.worker->process->descriptor(), POLLIN, 0});
      if (pipes.empty()) return;
      poll(pipes.data(), pipes.size(), Worker::listening_milliseconds);
      for (Member& member : running()) member.worker->process->listen(member.receive, 0);
      throw_if_interrupted();
      for (Member& member : running()) {
        if (member.worker->is_over()) is_over |= end(member);
      }
    }
    for (Member& member : running()) {
      member.worker->process.reset();
      member.worker->state->cut_short();
      if (member.record().label != Label::wrong) member.record().conclude(Label::timeout);
    }
  }

  const Member& chosen() const {
    constexpr std::array most_telling{Label::wrong,   Label::sat,    Label::unsat,
                                      Label::timeout, Label::memout, Label::too_large};
    return *std::ranges::min_element(members_, {}, [&](const Member& member) {
      return std::pair(std::ranges::find(most_telling, member.record().label),
                       member.number != leader_);
    });
  }

  Record summary() const {
    Record record = chosen().record();
    if (have_bounds_met() && record.label != Label::wrong) record.conclude(Label::sat);
    record.set("worker", chosen().number + 1);
    const auto has_crashed = [](const Member& one) { return one.record().label == Label::crash; };
    record.set("crashed_workers",
               static_cast<double>(std::ranges::count_if(members_, has_crashed)));
    return record;
  }

  const ModelJob& job_;
  const Question& question_;
  const PortfolioWork& work_;
  Optimum& state_;
  const OnProgress& on_progress_;
  Exchange exchange_{job_.model};
  std::list<Member> members_;
  /// The last to move a bound.
  int leader_ = 0;
};

}  // namespace

Tuning::Optimizer::Part part_of(const ModelJob& job, const Question& question, int worker) {
  using enum Tuning::Optimizer::Part;
  // Work on the rows does little for integers.
  const bool divides = question.optimizes && job.policy.strategy == nullptr &&
                       job.policy.objective == nullptr && job.solver.is_incremental() &&
                       job.model.integers.empty();
  if (!divides || worker > 1) return all;
  return worker == 0 ? formula : rows;
}

ModelJob varied(const ModelJob& job, const Question& question, int worker) {
  ModelJob own = job;
  Policy& policy = own.policy;
  if (worker == 0) return own;
  own.solver = job.solver.varied(worker);
  if (policy.native) return own;
  if (worker % 2 == 1 && policy.is_auto()) {
    // The smallest formula, and no wait for the passes.
    policy.cardinality = &default_encoding();
  }
  if (worker > 1 && policy.order == Order::given) {
    policy.order = worker < 4 ? Order::grouped : Order::random;
    policy.seed = static_cast<std::uint64_t>(worker);
  }
  if (part_of(job, question, worker) == Tuning::Optimizer::Part::rows) return own;
  if (question.optimizes && policy.strategy == nullptr && job.solver.is_incremental()) {
    const Strategy& next = strategies()[static_cast<std::size_t>(worker) % strategies().size()];
    if (policy.objective == nullptr || next.bounds_objective) policy.strategy = &next;
  }
  return own;
}

Record run_portfolio(const ModelJob& job, const Question& question, const PortfolioWork& work,
                     Optimum& state, const OnProgress& on_progress) {
  return Portfolio(job, question, work, state, on_progress).run();
}

}  // namespace amk
