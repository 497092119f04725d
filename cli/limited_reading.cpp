#include <amk/cli/limited_reading.hpp>
#include <amk/support/arguments.hpp>
#include <amk/support/clock.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/memory.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

const char* no_answer(bool json, const char* text = "s UNKNOWN\n") {
  return json ? "{\"status\":\"unknown\"}\n" : text;
}

}  // namespace

Model read_within(Limits& limits, const std::function<Model()>& read, bool json,
                  const std::string& stale_file) try {
  const Clock::time_point start = Clock::now();
  catch_interrupts();
  const ExitWhenStopped stop(
      limits.seconds,
      {no_answer(json), "timeout: the time limit was reached while reading the model\n", exit_ok,
       stale_file});
  const MemoryLimit memory(limits.memory_bytes);
  Model model = read();
  if (limits.seconds) *limits.seconds -= seconds_since(start);
  if (limits.memory_bytes) *limits.memory_bytes -= std::min(*limits.memory_bytes, memory.used());
  return model;
} catch (const LimitError&) {
  fmt::print("{}", no_answer(json, "s UNSUPPORTED\n"));
  throw;
} catch (const std::bad_alloc&) {
  fmt::print("{}", no_answer(json));
  throw LimitError("memout: the memory limit was reached while reading the model");
}

}  // namespace amk
