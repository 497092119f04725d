#include <amk/engine/user_encoder/encoder_program.hpp>
#include <amk/support/arguments.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/process.hpp>
#include <amk/support/shell.hpp>
#include <amk/support/worker.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

namespace amk {
namespace {

constexpr double usual_program_seconds = 20;
constexpr std::size_t complaint_shown = 300;

Limits program_limits;

/// The first byte of a worker's message says what follows.
enum Reply : char { clause_words, refusal, limit_reached };

/// False at the stream's end.
bool pass_on(pollfd& stream, const Send& receive) {
  if (stream.revents == 0) return stream.fd >= 0;
  std::array<char, 1 << 16> chunk;
  const ssize_t count = read(stream.fd, chunk.data(), chunk.size());
  if (count > 0) receive({chunk.data(), static_cast<std::size_t>(count)});
  if (count == 0) stream.fd = -1;
  return count != 0;
}

/// Parses while the program prints, so that a flood is stopped early. For a worker, whose end is
/// also that of the program and of whatever it left running.
std::vector<std::int32_t> read_program(const std::vector<std::string>& command,
                                       const std::string& input, int inputs) {
  const Descriptor given = Descriptor::scratch_file();
  given.write(input);
  lseek(given.number(), 0, SEEK_SET);
  auto [output, its_output] = Descriptor::pipe();
  auto [errors, its_errors] = Descriptor::pipe();
  const pid_t child =
      start_program(command, {given.number(), its_output.number(), its_errors.number()});
  its_output = Descriptor();
  its_errors = Descriptor();

  StencilReader reader(inputs, program_limits.max_literals);
  std::string complaint;
  const auto keep_end = [&](std::string_view text) {
    complaint.append(text).erase(0, complaint.size() - std::min(complaint.size(), complaint_shown));
  };
  std::array<pollfd, 2> streams{{{output.number(), POLLIN, 0}, {errors.number(), POLLIN, 0}}};
  for (bool is_open = true; is_open;) {
    const bool had_ended = has_ended(child);
    if (poll(streams.data(), streams.size(), 50) == 0 && had_ended) break;
    is_open = pass_on(streams[0], [&](std::string_view text) { reader.read(text); });
    is_open |= pass_on(streams[1], keep_end);
  }
  if (const int status = wait_for(child); status != 0) {
    complaint.erase(complaint.find_last_not_of(" \r\n") + 1);
    throw InputError(fmt::format("ended with {}{}{}", describe_status(status),
                                 complaint.empty() ? "" : ":\n", complaint));
  }
  return reader.finish();
}

std::string reply_of(const std::vector<std::string>& command, const std::string& input, int n) {
  try {
    start_memory_account(program_limits.memory_bytes);
    const std::vector<std::int32_t> words = read_program(command, input, n);
    return std::string(1, clause_words)
        .append(reinterpret_cast<const char*>(words.data()), std::span(words).size_bytes());
  } catch (const std::bad_alloc&) {
    return std::string(1, limit_reached).append("printed more than fits in the memory limit");
  } catch (const LimitError& error) {
    return std::string(1, limit_reached).append(error.what());
  } catch (const std::exception& error) {
    return std::string(1, refusal).append(error.what());
  }
}

double program_seconds() {
  const char* const chosen = std::getenv("AMK_ENCODER_TIMEOUT");
  return program_limits.seconds.value_or(chosen ? parse_seconds(chosen) : usual_program_seconds);
}

}  // namespace

EncoderProgram::EncoderProgram(std::string path) : path_(std::move(path)) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path_, absent)) {
    throw InputError(path_ + ": there is no such program");
  }
  if (access(path_.c_str(), X_OK) != 0) {
    throw InputError(path_ + ": is not executable; try chmod +x");
  }
}

const ClauseStencil& EncoderProgram::stencil(int n, Weight k, const std::vector<Weight>& weights) {
  const ProgramRun shape{n, k, weights};
  if (const auto known = stencils_.find(shape); known != stencils_.end()) return known->second;

  const std::vector<std::string> command = command_for(shape);
  const std::string input = weights.empty() ? "" : fmt::format("{}\n", fmt::join(weights, " "));
  const double seconds = program_seconds();
  const Clock::time_point start = Clock::now();
  std::string reply;
  const WorkerEnd end = run_worker([&](const Send& send) { send(reply_of(command, input, n)); },
                                   [&](std::string_view message) { reply = message; },
                                   [&] { return interrupted() || seconds_since(start) > seconds; });
  throw_if_interrupted();

  const std::string run = name_of(shape);
  if (reply.empty() && end.was_stopped) {
    throw LimitError(
        fmt::format("{} did not end within the time limit of {:g} s; {} sets it", run, seconds,
                    program_limits.seconds ? "the timeout flag" : "AMK_ENCODER_TIMEOUT"));
  }
  if (reply.empty()) throw InputError(run + " was ended by " + describe_status(end.status));
  if (reply.front() == limit_reached) throw LimitError(run + " " + reply.substr(1));
  if (reply.front() == refusal) throw InputError(run + " " + reply.substr(1));
  std::vector<std::int32_t> words(reply.size() / sizeof(std::int32_t));
  if (!words.empty()) std::memcpy(words.data(), reply.data() + 1, reply.size() - 1);
  return stencils_.try_emplace(shape, n, std::move(words)).first->second;
}

std::vector<std::string> EncoderProgram::command_for(const ProgramRun& run) const {
  return {path_, std::to_string(run.n), std::to_string(run.k)};
}

std::string EncoderProgram::name_of(const ProgramRun& run) const {
  return fmt::format("the encoder `{}`{}", shell_line(command_for(run)),
                     run.weights.empty() ? "" : ", given weights,");
}

void limit_encoder_programs(const Limits& limits) { program_limits = limits; }

}  // namespace amk
