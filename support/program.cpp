#include <amk/support/clock.hpp>
#include <amk/support/program.hpp>

#include <poll.h>
#include <unistd.h>

namespace amk {
namespace {

/// A helper such as `tee` may still be passing on the last lines of a program that has ended.
constexpr double lingering_seconds = 0.1;
constexpr std::size_t errors_kept = 1 << 16;

void pass_on(pollfd& stream, const std::function<void(std::string_view)>& take) {
  if (stream.revents == 0) return;
  std::array<char, 1 << 16> chunk;
  const ssize_t count = read(stream.fd, chunk.data(), chunk.size());
  if (count > 0) take({chunk.data(), static_cast<std::size_t>(count)});
  if (count == 0) stream.fd = -1;
}

}  // namespace

std::optional<ProgramRun> run_to_end(const std::vector<std::string>& command,
                                     std::string_view input,
                                     const std::function<void(std::string_view)>& take,
                                     std::optional<double> seconds) {
  const auto deadline = seconds ? seconds_from_now(*seconds) : Clock::time_point::max();
  const Descriptor given = Descriptor::scratch_file();
  given.write(input);
  lseek(given.number(), 0, SEEK_SET);
  auto [output, its_output] = Descriptor::pipe();
  auto [errors, its_errors] = Descriptor::pipe();
  const pid_t child =
      start_program(command, {given.number(), its_output.number(), its_errors.number()});
  its_output = Descriptor();
  its_errors = Descriptor();

  ProgramRun run;
  std::array<pollfd, 2> streams{{{output.number(), POLLIN, 0}, {errors.number(), POLLIN, 0}}};
  const auto is_open = [&] { return streams[0].fd >= 0 || streams[1].fd >= 0; };
  const auto read_some = [&] {
    if (poll(streams.data(), streams.size(), 5) <= 0) return;
    pass_on(streams[0], take);
    pass_on(streams[1], [&](std::string_view text) { run.errors += text; });
    run.errors.erase(0, run.errors.size() - std::min(run.errors.size(), errors_kept));
  };
  while (!has_ended(child)) {
    if (Clock::now() >= deadline) {
      kill_with_descendants(child);
      wait_for(child);
      return std::nullopt;
    }
    if (is_open()) {
      read_some();
    } else {
      usleep(50);
    }
  }
  // A program may have enlarged its pipe to a megabyte, all of which must be read however late.
  const Clock::time_point ended = Clock::now();
  for (int reads = 0; is_open() && (reads < 16 || seconds_since(ended) < lingering_seconds);
       ++reads) {
    read_some();
  }
  run.end = wait_for(child);
  return run;
}

ProgramRun run_to_end(const std::vector<std::string>& command, std::string& printed) {
  return run_to_end(command, {}, [&](std::string_view text) { printed += text; }).value();
}

}  // namespace amk
