#include <amk/cli/shape_options.hpp>
#include <amk/cnf/errors.hpp>

namespace amk {

void ShapeOptions::declare(Command& command) {
  const auto bound = [&](const std::string& usage, auto& target, const std::string& help) {
    return command.integer(usage, target, -INT64_MAX, INT64_MAX, help);
  };
  command.integer("-n N", n_, 0, INT64_MAX, "The inputs are the variables 1..N");
  const Option upper = bound("--at-most K", at_most_, "At most K inputs are true");
  const Option lower = bound("--at-least K", at_least_, "At least K; with --at-most, a range");
  bound("--exactly K", exactly_, "Exactly K").excludes(upper).excludes(lower);
}

Shape ShapeOptions::shape() const {
  if (!n_) throw InputError("give the number of inputs with -n");
  require_bound();
  if (exactly_) return {*n_, *exactly_, *exactly_};
  return {*n_, at_least_.value_or(0), at_most_.value_or(Constraint::unbounded)};
}

WeightedConstraint ShapeOptions::bound_on(std::span<const WeightedLit> terms) const {
  if (n_) throw InputError("give either -n or --weights");
  require_bound();
  if (exactly_) return sum_exactly(*exactly_, terms);
  constexpr Weight unbounded = WeightedConstraint::unbounded;
  return {terms, at_least_.value_or(-unbounded), at_most_.value_or(unbounded)};
}

void ShapeOptions::require_bound() const {
  if (!exactly_ && !at_most_ && !at_least_)
    throw InputError("give --at-most, --at-least or --exactly");
}

}  // namespace amk
