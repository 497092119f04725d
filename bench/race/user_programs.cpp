#include <amk/bench/race/user_programs.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

/// A program that hangs must not use up the budget in silence.
void prepare_by(Clock::time_point deadline, const RaceStudy& study, const Contender& contender) {
  interrupt_at(deadline);
  try {
    study.prepare(contender);
  } catch (const Interrupted&) {
    interrupt_at(Clock::time_point::max());
    throw_if_interrupted();
    throw LimitError(contender.name + " did not end within the time limit that --budget sets");
  }
  interrupt_at(Clock::time_point::max());
}

/// Its contender would race under its name with another's formula.
void require_use(const std::string& flag, const std::string& path) {
  const auto is_for_flag = [&](const auto& made) {
    return made.first.weights.empty() == (flag == "--encoding");
  };
  if (std::ranges::any_of(program_at(path).stencils(), is_for_flag)) return;
  throw InputError(
      fmt::format("{} would never run: no constraint here needs {}", shown(path),
                  flag == "--encoding" ? "an at-most-k encoding" : "a weighted encoding"));
}

}  // namespace

void prepare_user_programs(const RaceStudy& study, Clock::time_point deadline) {
  for (const Contender& contender : study.field()) {
    if (!contender.from_user || contender.formula) continue;
    prepare_by(deadline, study, contender);
    const std::vector<std::string> flags = contender.flags();
    for (std::size_t index = 1; index < flags.size(); index += 2) {
      if (names_program(flags[index])) require_use(flags[index - 1], flags[index]);
    }
  }
}

}  // namespace amk
