#include <amk/support/clock.hpp>
#include <amk/support/process.hpp>
#include <amk/support/program.hpp>

#include <poll.h>
#include <unistd.h>

#include <csignal>

namespace amk {
namespace {

/// A helper such as `tee` may still be passing on the last lines of a program that has ended.
constexpr double lingering_seconds = 0.1;

/// Appends what comes within a moment. False at the stream's end.
bool read_some(const Descriptor& stream, std::string& text) {
  pollfd request{stream.number(), POLLIN, 0};
  if (poll(&request, 1, 5) <= 0) return true;
  std::array<char, 1 << 16> chunk;
  const ssize_t count = read(stream.number(), chunk.data(), chunk.size());
  if (count > 0) text.append(chunk.data(), static_cast<std::size_t>(count));
  return count > 0;
}

/// False if the child still runs at the deadline.
bool read_until_ended(pid_t child, const Descriptor& stream, std::string& text,
                      Clock::time_point deadline) {
  bool is_open = true;
  while (!has_ended(child)) {
    if (Clock::now() >= deadline) return false;
    if (is_open) {
      is_open = read_some(stream, text);
    } else {
      usleep(50);
    }
  }
  const Clock::time_point ended = Clock::now();
  do {
    is_open = read_some(stream, text);
  } while (is_open && seconds_since(ended) < lingering_seconds);
  return true;
}

}  // namespace

std::optional<ProgramRun> run_to_end(const std::vector<std::string>& command,
                                     std::string_view input, std::optional<double> seconds) {
  const auto deadline = seconds ? seconds_from_now(*seconds) : Clock::time_point::max();
  const Descriptor given = Descriptor::scratch_file();
  given.write(input);
  lseek(given.number(), 0, SEEK_SET);
  const Descriptor errors = Descriptor::scratch_file();
  auto [reader, writer] = Descriptor::pipe();
  const pid_t child = start_program(command, {given.number(), writer.number(), errors.number()});
  writer = Descriptor();

  ProgramRun run;
  const bool in_time = read_until_ended(child, reader, run.printed, deadline);
  if (!in_time) {
    kill(child, SIGSTOP);
    kill_descendants(child);
    kill(child, SIGKILL);
  }
  run.status = wait_for(child);
  run.errors = errors.contents();
  return in_time ? std::optional(std::move(run)) : std::nullopt;
}

}  // namespace amk
