#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/policy.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

std::string switch_word(const PolicyOption& option, const std::string& value) {
  return (value == "on" ? "" : "no-") + option.flag;
}

bool has_at_most_one(const Model& model) {
  return std::ranges::any_of(model.constraints, [](const Constraint& row) {
    const Shape shape = Shape::of(row);
    return !shape.trivial() && shape.within(1) && shape.n > 2;
  });
}

}  // namespace

bool Policy::set(std::string_view flag, const std::string& value) {
  const auto option = std::ranges::find(policy_options(), flag, &PolicyOption::flag);
  if (option != policy_options().end()) option->set(*this, value);
  return option != policy_options().end();
}

Policy Policy::for_any_count() const {
  Policy general = *this;
  if (cardinality == nullptr || !cardinality->max_k) return general;
  general.cardinality = &default_encoding();
  if (at_most_one == nullptr) general.at_most_one = cardinality;
  return general;
}

std::string Policy::encodings_name() const {
  std::string text;
  for (const PolicyOption& option : policy_options()) {
    const std::string value = option.get(*this);
    if (value.empty() || !option.prefix) continue;
    text +=
        *option.prefix + (option.has(PolicyOption::is_switch) ? switch_word(option, value) : value);
  }
  return text;
}

std::string Policy::name() const {
  if (order == Order::given) return encodings_name();
  return encodings_name().append("/").append(to_string(order));
}

std::vector<std::string> Policy::flags() const {
  std::vector<std::string> words;
  for (const PolicyOption& option : policy_options()) {
    const std::string value = option.get(*this);
    if (value.empty()) continue;
    if (option.has(PolicyOption::is_switch)) {
      words.push_back("--" + switch_word(option, value));
    } else {
      words.insert(words.end(), {"--" + option.flag, value});
    }
  }
  return words;
}

SolverSpec Policy::default_solver() const {
  return has_formula() ? SolverSpec() : first_solver_with(&SolverLibrary::make_native);
}

void Policy::require_fit(const Model& model) const {
  if (native && (encodings_name() != "Native" || simplify.value_or(false))) {
    throw InputError(
        "Native leaves all to the solver, and takes no --amo, --weighted, --integer, --simplify, "
        "--strategy "
        "or --objective");
  }
  if (cardinality == nullptr || encoder().accepts(model)) return;
  throw InputError(
      fmt::format("{0} is an at-most-one encoding, and the model has other bounds too; "
                  "--amo {0} uses it for the at-most-one constraints alone",
                  cardinality->name));
}

std::vector<Policy> policies_for(const Model& model, const SolverSpec& solver) {
  std::vector<Policy> policies{{}};
  for (const Encoding& encoding : encodings()) {
    const Policy whole{.cardinality = &encoding};
    if (whole.encoder().accepts(model)) {
      policies.push_back(whole);
    } else if (has_at_most_one(model)) {
      policies.push_back(whole.for_any_count());
    }
  }
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    if (model.weighted.size() > 0)
      policies.push_back({.cardinality = &default_encoding(), .weighted = &encoding});
  }
  if (solver.offers_native()) policies.push_back({.native = true});
  return policies;
}

std::vector<Policy> optimizing_policies(const SolverSpec& solver) {
  std::vector<Policy> policies{{}};
  for (const Strategy& strategy : strategies().subspan(1)) {
    if (solver.is_incremental()) policies.push_back({.strategy = &strategy});
  }
  const Strategy& plain = *std::ranges::find(strategies(), false, &Strategy::needs_cores);
  for (const IncrementalEncoding& encoding : incremental_encodings()) {
    policies.push_back({.strategy = &plain, .objective = &encoding});
  }
  if (solver.offers_optimizer()) policies.push_back({.native = true});
  return policies;
}

}  // namespace amk
