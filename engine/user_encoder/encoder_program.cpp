#include <amk/engine/user_encoder/encoder_program.hpp>
#include <amk/engine/user_encoder/shape_check.hpp>
#include <amk/support/arguments.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/memory.hpp>
#include <amk/support/program.hpp>
#include <amk/support/shell.hpp>
#include <amk/support/worker.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

namespace amk {
namespace {

constexpr double usual_program_seconds = 20;
constexpr std::size_t complaint_shown = 300;
/// A longer list would not fit in a job's note.
constexpr std::size_t longest_weights_shown = 2000;
/// So many shapes get a full check. Later ones get ever less, as weighted rows may all differ.
constexpr std::int64_t shapes_checked_fully = 4;

Limits program_limits;

/// The first byte of a worker's message says what follows.
enum Reply : char { result, refusal, limit_reached };

/// What `work` returns in a worker, which can be stopped, and whose end is also that of whatever a
/// program left running. Errors get `subject` before them. Nothing if `seconds` passed first.
std::optional<std::string> in_own_worker(const std::function<std::string()>& work,
                                         const std::string& subject,
                                         std::optional<double> seconds) {
  const auto reply_of_work = [&]() -> std::string {
    try {
      const MemoryLimit memory(program_limits.memory_bytes);
      return char{result} + work();
    } catch (const std::bad_alloc&) {
      return char{limit_reached} + std::string("printed more than fits in the memory limit");
    } catch (const LimitError& error) {
      return char{limit_reached} + std::string(error.what());
    } catch (const std::exception& error) {
      return char{refusal} + std::string(error.what());
    }
  };
  const auto deadline = seconds ? seconds_from_now(*seconds) : Clock::time_point::max();
  std::string reply;
  const WorkerEnd end = run_worker([&](const Send& send) { send(reply_of_work()); },
                                   [&](std::string_view message) { reply = message; },
                                   [&] { return interrupted() || Clock::now() > deadline; });
  throw_if_interrupted();
  if (end.at_processor_limit) throw LimitError(subject + ": " + processor_limit_reached);
  if (reply.empty() && end.was_stopped) return std::nullopt;
  if (reply.empty()) throw InputError(subject + " was ended by " + end.describe());
  if (reply.front() == limit_reached) throw LimitError(subject + " " + reply.substr(1));
  if (reply.front() == refusal) throw InputError(subject + " " + reply.substr(1));
  return reply.substr(1);
}

/// Parses while the program prints, so that a flood is stopped early. Returns the words' bytes.
std::string read_program(const std::vector<std::string>& command, const ProgramShape& shape) {
  const std::string input =
      shape.weights.empty() ? "" : fmt::format("{}\n", fmt::join(shape.weights, " "));
  StencilReader reader(shape.n, program_limits.max_literals);
  auto [end, errors] =
      run_to_end(command, input, [&](std::string_view text) { reader.read(text); }).value();
  if (end.at_processor_limit) throw LimitError("did not end within the limit on processor time");
  if (end.exit_code != 0) {
    errors.erase(0, errors.size() - std::min(errors.size(), complaint_shown));
    errors.erase(errors.find_last_not_of(" \r\n") + 1);
    throw InputError(
        fmt::format("ended with {}{}{}", end.describe(), errors.empty() ? "" : ":\n", errors));
  }
  const std::vector<std::int32_t> words = reader.finish();
  return {reinterpret_cast<const char*>(words.data()), std::span(words).size_bytes()};
}

/// As a shell's words, for which a long list goes to a temporary file.
std::string weights_argument(const std::vector<Weight>& weights) {
  std::string list = fmt::to_string(fmt::join(weights, ","));
  if (list.size() <= longest_weights_shown) return list;
  std::string path = std::filesystem::temp_directory_path() / "amk-weights-XXXXXX";
  // One argument may not be of any length, so each weight becomes a flag of its own.
  Descriptor(check_system(mkstemp(path.data()), "cannot create " + path))
      .write(fmt::to_string(fmt::join(weights, " --weights=")));
  return fmt::format("$(cat {})", shell_line({path}));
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

const ClauseStencil& EncoderProgram::stencil(const ProgramShape& shape) {
  if (const auto known = stencils_.find(shape); known != stencils_.end()) return known->second;
  ClauseStencil printed = run(shape);
  const std::int64_t work = usual_check_work / (1 + std::ssize(stencils_) / shapes_checked_fully);
  const auto check = [&] { return check_shape(shape, printed, work).fault; };
  const std::string fault = in_own_worker(check, name_of(shape), std::nullopt).value();
  if (!fault.empty()) {
    throw WrongAnswer(fmt::format("{} is wrong: {}\nTo see it again: {}", name_of(shape), fault,
                                  verify_command(shape)));
  }
  return stencils_.emplace(shape, std::move(printed)).first->second;
}

ClauseStencil EncoderProgram::run(const ProgramShape& shape) const {
  const double seconds = program_seconds();
  const std::optional<std::string> bytes = in_own_worker(
      [&] { return read_program(command_for(shape), shape); }, name_of(shape), seconds);
  if (!bytes) {
    throw ProgramTimeout(
        fmt::format("{} did not end within the time limit of {:g} s; {} sets it", name_of(shape),
                    seconds, program_limits.seconds ? "the timeout flag" : "AMK_ENCODER_TIMEOUT"));
  }
  std::vector<std::int32_t> words(bytes->size() / sizeof(std::int32_t));
  if (!words.empty()) std::memcpy(words.data(), bytes->data(), bytes->size());
  return {shape.n, words};
}

std::vector<std::string> EncoderProgram::command_for(const ProgramShape& shape) const {
  return {path_, std::to_string(shape.n), std::to_string(shape.k)};
}

std::string EncoderProgram::name_of(const ProgramShape& shape) const {
  return fmt::format("the encoder `{}`{}", shell_line(command_for(shape)),
                     shape.weights.empty() ? "" : ", given weights,");
}

std::string EncoderProgram::verify_command(const ProgramShape& shape) const {
  const std::string path = shell_line({path_});
  if (shape.weights.empty()) {
    return fmt::format("amk verify --encoding {} -n {} --at-most {}", path, shape.n, shape.k);
  }
  return fmt::format("amk verify --weighted {} --weights {} --at-most {}", path,
                     weights_argument(shape.weights), shape.k);
}

void limit_encoder_programs(const Limits& limits) { program_limits = limits; }

}  // namespace amk
