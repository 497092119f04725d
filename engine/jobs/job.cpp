#include <amk/engine/jobs/job.hpp>
#include <amk/engine/user_encoder/encoder_program.hpp>
#include <amk/support/arguments.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/memory.hpp>

#include <csignal>

namespace amk {
namespace {

double growth(std::uint64_t peak, const WorkerState& state) {
  return static_cast<double>(peak - std::min(peak, state.resident_at_start));
}

/// Labels a record whose worker did not live to do so.
void explain_death(WorkerState& state, const WorkerEnd& end, const Limits& limits) {
  const double grown = growth(end.peak_resident_bytes, state);
  const bool was_in_phase = state.cut_short();
  // A library may abort when an allocation fails. Growing arrays double, so half is near enough.
  const bool memory_was_full = end.signal == SIGABRT && limits.memory_bytes &&
                               grown > static_cast<double>(*limits.memory_bytes) / 2;
  if (end.at_processor_limit) {
    state.record.conclude(Label::timeout, processor_limit_reached);
  } else if (!end.was_stopped) {
    state.record.conclude(memory_was_full ? Label::memout : Label::crash,
                          "the worker ended with " + end.describe());
  } else if (was_in_phase || state.record.total_seconds() >= limits.seconds.value_or(0)) {
    // The worker may have left its phase between the deadline and the kill.
    state.record.conclude(Label::timeout);
  } else {
    state.record.conclude(Label::crash, "the worker hung outside the timed phases");
  }
  state.record.set("peak_rss_bytes", grown);
}

}  // namespace

void WorkerState::attempt(const Job& job, Context context, const Limits& limits) {
  restart(limits.seconds);
  context.observer = {context.observer, this};
  context.max_literals = limits.max_literals;
  limit_encoder_programs(limits);
  try {
    record.conclude(job(context));
  } catch (const std::bad_alloc&) {
    record.conclude(Label::memout, "the memory limit was reached");
  } catch (const LimitError& error) {
    record.conclude(Label::too_large, error.what());
  } catch (const SolverGaveUp& error) {
    record.conclude(Label::timeout, error.what());
  } catch (const WrongAnswer& error) {
    record.conclude(Label::wrong, error.what());
  } catch (const std::exception& error) {
    refused_input = dynamic_cast<const InputError*>(&error) != nullptr;
    record.conclude(Label::crash, error.what());
  }
  record.set("peak_rss_bytes", growth(peak_resident_bytes(), *this));
}

std::shared_ptr<const WorkerState> supervise(
    const std::function<void(WorkerState&, const Send&)>& work, const Limits& limits,
    const Send& receive) {
  throw_if_interrupted();
  const auto state = share_with_children<WorkerState>();
  state->restart(limits.seconds);
  const auto in_worker = [&](const Send& send) {
    const MemoryLimit memory(limits.memory_bytes);
    state->resident_at_start = memory.resident_at_start();
    work(*state, send);
  };
  const WorkerEnd end =
      run_worker(in_worker, receive, [&] { return interrupted() || state->is_overdue(); });
  throw_if_interrupted();
  // Without all its messages, a label could stand for a solution that never came.
  if (!end.is_complete) explain_death(*state, end, limits);
  return state;
}

Record run_job(const std::function<Label(const Context&, const Send&)>& job, const Limits& limits,
               const Send& receive) {
  const auto work = [&](WorkerState& state, const Send& send) {
    state.attempt([&](const Context& context) { return job(context, send); }, {}, limits);
  };
  const auto state = supervise(work, limits, receive);
  if (state->refused_input) throw InputError(std::string(state->record.note.view()));
  return state->record;
}

int exit_code_for(const std::exception& error) {
  if (dynamic_cast<const LimitError*>(&error) != nullptr) return exit_limit;
  return dynamic_cast<const InputError*>(&error) != nullptr ? exit_bad_input : exit_check_failed;
}

}  // namespace amk
