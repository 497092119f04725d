#include <amk/cnf/names.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/policy.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/support/arguments.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

constexpr std::string_view native_name = "Native";

std::string main_name(const Policy& policy) {
  return std::string(policy.has_formula() ? policy.cardinality->name : native_name);
}

}  // namespace

void Policy::set_encoding(std::string_view name) {
  kind = same_name(name, native_name) ? Kind::native : Kind::named;
  if (kind == Kind::native) return;
  cardinality =
      same_name(name, auto_encoding().name) ? &auto_encoding() : &encoding_or_program(name);
}

bool Policy::set(std::string_view flag, const std::string& value) {
  if (flag == "encoding") {
    set_encoding(value);
  } else if (flag == "amo") {
    at_most_one = &encoding_or_program(value);
  } else if (flag == "weighted") {
    weighted = &weighted_encoding_or_program(value);
  } else if (flag == "strategy") {
    strategy = &find_strategy(value);
  } else if (flag == "objective") {
    objective = &find_incremental_encoding(value);
  } else if (flag == "order") {
    order = find_order(value);
  } else if (flag == "seed") {
    seed = static_cast<std::uint64_t>(
        parse_integer(value, 0, std::numeric_limits<std::int64_t>::max()));
  } else {
    return false;
  }
  return true;
}

std::string Policy::encodings_name() const {
  std::string text = main_name(*this);
  if (at_most_one) text.append("+").append(at_most_one->name);
  if (weighted) text.append("+weighted=").append(weighted->name);
  if (strategy) text.append("+").append(strategy->name);
  if (objective) text.append("+objective=").append(objective->name);
  return text;
}

std::string Policy::name() const {
  if (order == Order::given) return encodings_name();
  return encodings_name().append("/").append(to_string(order));
}

std::vector<std::string> Policy::flags() const {
  std::vector<std::string> words{"--encoding", main_name(*this)};
  const auto add = [&](const char* flag, std::string_view value) {
    words.insert(words.end(), {flag, std::string(value)});
  };
  if (at_most_one) add("--amo", at_most_one->name);
  if (weighted) add("--weighted", weighted->name);
  if (strategy) add("--strategy", strategy->name);
  if (objective) add("--objective", objective->name);
  if (order != Order::given) add("--order", to_string(order));
  if (order == Order::random) add("--seed", std::to_string(seed));
  return words;
}

SolverSpec Policy::default_solver() const {
  return has_formula() ? SolverSpec() : first_solver_with(&SolverLibrary::make_native);
}

void Policy::require_fit(const Model& model) const {
  if (!has_formula() && (at_most_one || weighted || strategy || objective)) {
    throw InputError(
        "Native leaves all to the solver, and takes no --amo, --weighted, --strategy or "
        "--objective");
  }
  if (!has_formula() || encoder().accepts(model)) return;
  throw InputError(
      fmt::format("{0} is an at-most-one encoding, and the model has other bounds too; "
                  "--amo {0} uses it for the at-most-one constraints alone",
                  cardinality->name));
}

std::vector<Policy> policies_for(const Model& model, const SolverSpec& solver) {
  std::vector<Policy> policies{{}};
  for (const Encoding& encoding : encodings()) {
    const Policy whole{.cardinality = &encoding};
    const Policy partial{.cardinality = &default_encoding(), .at_most_one = &encoding};
    if (whole.encoder().accepts(model)) {
      policies.push_back(whole);
    } else if (std::ranges::count(partial.encoder().uses(model), &encoding,
                                  &ModelEncoder::Use::encoding) > 0) {
      policies.push_back(partial);
    }
  }
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    if (model.weighted.size() > 0)
      policies.push_back({.cardinality = &default_encoding(), .weighted = &encoding});
  }
  if (solver.offers_native()) policies.push_back({.kind = Policy::Kind::native});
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
  if (solver.offers_optimizer()) policies.push_back({.kind = Policy::Kind::native});
  return policies;
}

}  // namespace amk
