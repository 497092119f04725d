#include <amk/engine/jobs/job.hpp>
#include <amk/engine/user_encoder/encoder_program.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/memory.hpp>

#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

namespace amk {
namespace {

double growth(std::uint64_t peak, const WorkerState& state) {
  return static_cast<double>(peak - std::min(peak, state.resident_at_start));
}

/// Moves all the bytes through a socket, unless its other end has gone.
template <class Byte, class Move>
bool move_all(Move move, int socket, Byte* bytes, std::size_t size) {
  for (ssize_t count = 0; size > 0; bytes += count, size -= static_cast<std::size_t>(count)) {
    count = TEMP_FAILURE_RETRY(move(socket, bytes, size, MSG_NOSIGNAL));
    if (count <= 0) return false;
  }
  return true;
}

}  // namespace

void WorkerState::attempt(const Job& job, Context context) {
  restart();
  context.observer = {context.observer, this};
  context.max_literals = limits.max_literals;
  limit_encoder_programs(limits);
  try {
    record.conclude(job(context));
  } catch (const std::bad_alloc&) {
    record.conclude(Label::memout, "the memory limit was reached");
  } catch (const ProgramTimeout& error) {
    encoder_hung = true;
    record.conclude(Label::timeout, error.what());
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

void WorkerState::explain_death(const WorkerEnd& end) {
  const double grown = growth(end.peak_resident_bytes, *this);
  const bool was_in_phase = cut_short();
  // A library may abort when an allocation fails. Growing arrays double, so half is near enough.
  const bool memory_was_full = end.signal == SIGABRT && limits.memory_bytes &&
                               grown > static_cast<double>(*limits.memory_bytes) / 2;
  if (end.at_processor_limit) {
    record.conclude(Label::timeout, processor_limit_reached);
  } else if (!end.was_stopped) {
    record.conclude(memory_was_full ? Label::memout : Label::crash,
                    "the worker ended with " + end.describe());
  } else if (was_in_phase || record.total_seconds() >= limits.seconds.value_or(0)) {
    // The worker may have left its phase between the deadline and the kill.
    record.conclude(Label::timeout);
  } else {
    record.conclude(Label::crash, "the worker hung outside the timed phases");
  }
  record.set("peak_rss_bytes", grown);
}

void WorkerState::throw_refusal() const {
  if (encoder_hung) throw ProgramTimeout(std::string(record.note.view()));
  if (refused_input) throw InputError(std::string(record.note.view()));
}

JobWorker::JobWorker(const Work& work, const Limits& limits, int shared) {
  throw_if_interrupted();
  state->limits = limits;
  const auto in_worker = [&](const Send& send) {
    const MemoryLimit memory(limits.memory_bytes);
    state->resident_at_start = memory.resident_at_start();
    work(*state, send);
  };
  process.emplace(in_worker, shared);
}

void JobWorker::end(const Send& receive) {
  const WorkerEnd how = process->end(receive);
  process.reset();
  // Without all its messages, a label could stand for a solution that never came.
  if (!how.is_complete) state->explain_death(how);
}

void JobWorker::finish(const Send& receive) {
  while (!is_over() && !interrupted()) process->listen(receive);
  end(receive);
  throw_if_interrupted();
}

Record run_job(const std::function<Label(const Context&, const Send&)>& job, const Limits& limits,
               const Send& receive) {
  const auto work = [&](WorkerState& state, const Send& send) {
    state.attempt([&](const Context& context) { return job(context, send); });
  };
  JobWorker worker(work, limits);
  worker.finish(receive);
  worker.state->throw_refusal();
  return worker.state->record;
}

LiveWorker::LiveWorker(const Serve& serve, const Limits& limits) {
  auto [ours, theirs] = Descriptor::socket_pair();
  requests_ = std::move(ours);
  const int socket = theirs.number();
  const auto work = [&](WorkerState& state, const Send& send) {
    for (std::size_t size = 0;
         move_all(recv, socket, reinterpret_cast<char*>(&size), sizeof(size));) {
      state.attempt([&](const Context& context) {
        std::string request(size, 0);
        if (!move_all(recv, socket, request.data(), size)) _exit(1);
        return serve(request, context, send);
      });
      // After an exception, nothing is known of what the job keeps.
      if (!state.record.note.view().empty()) return;
      send("");
    }
  };
  worker_.emplace(work, limits, socket);
}

void LiveWorker::ask(std::string_view request, std::optional<double> seconds) {
  worker_->state->limits.seconds = seconds;
  worker_->state->restart();
  const std::size_t size = request.size();
  const std::string bytes =
      std::string(reinterpret_cast<const char*>(&size), sizeof(size)).append(request);
  move_all(::send, requests_.number(), bytes.data(), bytes.size());
}

std::optional<Record> LiveWorker::listen(const Send& receive) try {
  const WorkerState& state = *worker_->state;
  std::optional<Record> answer;
  const Send take = [&](std::string_view message) {
    if (!message.empty()) return receive(message);
    answer = state.record;
  };
  worker_->process.value().listen(take);
  throw_if_interrupted();
  if (answer || !worker_->is_over()) return answer;
  worker_->end(take);
  if (state.refused_input) throw InputError(std::string(state.record.note.view()));
  return answer.value_or(state.record);
} catch (...) {
  worker_->process.reset();
  throw;
}

}  // namespace amk
