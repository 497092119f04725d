#include <amk/encoders/integer/encoding.hpp>
#include <amk/engine/enumerate.hpp>
#include <amk/engine/session.hpp>
#include <amk/engine/verify_integers.hpp>
#include <amk/problems/workloads/seeded_integers.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

/// Past what a table takes for a product, and past what Auto encodes as a small sum.
constexpr Value narrow_width = 17;
constexpr Value wide_width = 400;

/// Throws WrongAnswer. Each solution passes the engine's own check, so it is enough to count them.
void check_model(const Model& model, const std::set<IntegerPoint>& expected, const Policy& policy) {
  const SolverSpec solver = policy.default_solver();
  std::optional<Value> best;
  const IntegerObjective& objective = *model.integers.objective;
  for (const IntegerPoint& point : expected) {
    const Value cost = cost_of(objective, point);
    if (!best || (objective.maximize ? cost > *best : cost < *best)) best = cost;
  }
  if (optimize(model, policy, solver).cost != best) throw WrongAnswer("the optimum is missed");
  if (!policy.has_formula()) return;
  std::size_t found = 0;
  enumerate(with_bound(model, std::nullopt), std::ssize(expected) + 1, policy, solver, {},
            [&](const Assignment&) { ++found; });
  if (found != expected.size()) {
    throw WrongAnswer(fmt::format("the formula has not {} solutions", expected.size()));
  }
}

bool has_power(const Model& model) {
  return std::ranges::any_of(model.integers.rows, [](const IntegerRow& row) {
    const auto* const operation = std::get_if<OperationRow>(&row.rule);
    return operation != nullptr && operation->operation == Operation::power;
  });
}

}  // namespace

IntegerFindings verify_integers(const Policy& policy, unsigned models) {
  IntegerFindings findings;
  const bool has_digits = policy.integer == nullptr || policy.integer->widest > max_value;
  for (unsigned seed = 0; seed < models; ++seed) {
    const Model model = seeded_integer_model(seed);
    if (!policy.has_formula() && has_power(model)) continue;
    const std::set<IntegerPoint> expected = solutions_by_brute_force(model);
    const Value width =
        seed % 9 == 0 && has_digits && !has_power(model) ? wide_width : narrow_width;
    try {
      check_model(seed % 3 == 0 ? widened(model, width) : model, expected, policy);
    } catch (const WrongAnswer& error) {
      findings.fault = fmt::format("in model {}: {}", seed, error.what());
      break;
    }
    ++findings.models;
    findings.solutions += expected.size();
  }
  return findings;
}

}  // namespace amk
