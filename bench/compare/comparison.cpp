#include <amk/bench/compare/comparison.hpp>
#include <amk/engine/proof/proof_file.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

/// Its contender would run under its name with another's formula.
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

Comparison::Comparison(const CompareSettings& asked)
    : settings(asked), models(read_models(asked.paths, asked.optimizing, asked.bound)) {
  for (const NamedModel& model : models) {
    if (!settings.programs.empty() && !model.stated->integers.empty())
      throw InputError(model.path +
                       ": has integers, and --program can check only Boolean solutions");
  }
  field = choose_field(models, settings);
  for (const Contender& one : field) {
    if (settings.proves && !one.program) require_certifiable(one.policy, one.solver);
  }
}

const Contender& Comparison::contender(const std::string& name) const {
  const auto found = std::ranges::find(field, name, &Contender::name);
  return field.at(static_cast<std::size_t>(found - field.begin()));
}

Case Comparison::case_of(const Contender& contender, std::size_t model) const {
  Case subject = model_case(models.at(model), contender.policy, contender.solver);
  if (contender.formula) {
    subject.encoding = "formula:" + contender.formula->path;
    subject.job = contender.formula->job_on(models[model], contender.solver);
  } else if (contender.program) {
    subject.encoding = contender.program->name;
    subject.job = contender.program->job_on(models[model]);
  }
  return subject;
}

void Comparison::prepare_encoders(Clock::time_point deadline) const {
  for (const Contender& contender : field) {
    if (!contender.named || !contender.has_encoder_program()) continue;
    try {
      const InterruptAt limit(deadline);
      for (std::size_t model = 0; model < models.size(); ++model)
        case_of(contender, model).prepare(settings.limits);
    } catch (const Interrupted&) {
      throw_if_interrupted();
      throw LimitError(contender.name + " did not end within the time limit that --budget sets");
    }
    const std::vector<std::string> flags = contender.flags();
    for (std::size_t index = 1; index < flags.size(); ++index) {
      if (names_program(flags[index])) require_use(flags[index - 1], flags[index]);
    }
  }
}

}  // namespace amk
