#include <amk/engine/auto/auto_formula.hpp>
#include <amk/engine/auto/counter_choice.hpp>
#include <amk/engine/auto/probe.hpp>
#include <amk/problems/packed_model.hpp>

#include <fmt/format.h>

#include <map>

namespace amk {
namespace {

/// Past this, loading the totalizers takes longer than most searches that they would shorten.
constexpr std::uint64_t most_totalizer_literals = 2'000'000;

/// Auto, or Compact throughout for a model with very many counters.
Policy plain_policy(const Model& model, Policy policy, std::uint64_t max_literals) {
  std::uint64_t literals = 0;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Shape shape = Shape::of(model.constraints[index]);
    if (shape.trivial()) continue;
    for (const std::int64_t k : {shape.most_true(), shape.most_false()}) {
      if (choose_counter(shape.n, k).encoding == &default_encoding()) continue;
      literals += static_cast<std::uint64_t>(3 * shape.n * (std::min(k, shape.n - k) + 4));
    }
  }
  const std::uint64_t room = max_literals - std::min(max_literals, model.clauses.literals());
  if (literals > std::min(room / 2, most_totalizer_literals))
    policy.cardinality = &default_encoding();
  return policy;
}

std::string constraints_text(std::size_t count) {
  return fmt::format("{} constraint{}", count, count == 1 ? "" : "s");
}

void explain_counters(const Model& model, const Policy& policy, const Context& context) {
  struct Kind {
    std::size_t constraints = 0;
    std::string example;
  };
  std::map<std::string, Kind> by_choice;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Shape shape = Shape::of(model.constraints[index]);
    if (shape.trivial()) continue;
    CounterChoice choice = choose_counter(shape.n, std::min(shape.most_true(), shape.most_false()));
    if (!policy.is_auto()) choice = {policy.cardinality, "the whole formula is large"};
    if (policy.at_most_one && shape.within(1)) choice = {policy.at_most_one, "--amo says so"};
    Kind& kind = by_choice[fmt::format("{}, because {}", choice.encoding->name, choice.reason)];
    if (kind.constraints++ == 0) kind.example = to_string(shape);
  }
  for (const auto& [choice, kind] : by_choice) {
    context.explain(fmt::format("Auto: {} such as {}: {}", constraints_text(kind.constraints),
                                kind.example, choice));
  }
}

AutoChoice choose_for_packed(const Model& given, const Policy& policy, const Context& context,
                             bool solution_will_do) {
  const std::optional<Model> aligned = with_aligned_counters(given);
  const Model& model = aligned ? *aligned : given;
  if (aligned && context.explain) {
    context.explain(
        "Auto: constraints over the same variables get one order, so that their counters line up");
  }
  const auto plain_for = [&](const Model& part) {
    const Policy plain = plain_policy(part, policy, context.max_literals);
    if (context.explain) explain_counters(part, plain, context);
    return plain;
  };
  if (const auto parts = split_off_long_sums(model, policy.weighted == nullptr)) {
    const Policy plain = plain_for(parts->rest);
    std::optional<Formula> probed =
        build_probed_formula(model, *parts, plain, context, solution_will_do);
    if (probed) return {std::move(probed), plain};
    if (context.explain)
      context.explain("Auto: that formula is past the limit, so it starts again with none shaped");
  }
  const Policy plain = plain_for(model);
  return {aligned ? std::optional(build_plain_formula(model, plain, context)) : std::nullopt,
          plain};
}

Formula unpacked(const Formula& formula, const PackedModel& packed, int own_variables) {
  Formula result{{}, own_variables};
  if (formula.variables > packed.model().variables)
    result.variables = packed.unpack(Var(formula.variables)).dimacs();
  if (formula.solution) result.solution = packed.unpack(*formula.solution);
  const auto words = formula.clauses.words();
  std::ranges::transform(
      words, result.clauses.append(words.size(), formula.clauses.clauses()),
      [&](std::int32_t word) { return word == 0 ? 0 : packed.unpack(Lit(word)).dimacs(); });
  return result;
}

}  // namespace

AutoChoice choose_formula(const Model& model, const Policy& policy, const Context& context,
                          bool solution_will_do) {
  // Each unused number would cost the probe's solver a variable's memory.
  const PackedModel packed(model);
  AutoChoice choice = choose_for_packed(packed.model(), policy, context, solution_will_do);
  if (choice.shaped && packed.is_packed())
    choice.shaped = unpacked(*choice.shaped, packed, model.variables);
  return choice;
}

}  // namespace amk
