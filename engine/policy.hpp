#pragma once

#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/problems/literal_order.hpp>
#include <amk/solvers/solver_spec.hpp>

namespace amk {

struct IntegerEncoding;
struct Strategy;

/// The user's choices for a whole model. What is null is left to amk.
struct Policy {
  /// No formula at all: the solver takes the constraints as they are.
  bool native = false;
  /// Null is `Auto`.
  const Encoding* cardinality = nullptr;
  /// If given, takes the at-most-one constraints.
  const Encoding* at_most_one = nullptr;
  const WeightedEncoding* weighted = nullptr;
  const IntegerEncoding* integer = nullptr;
  /// Unless this is given, the passes touch only the rows whose encoding is left to Auto.
  std::optional<bool> simplify = std::nullopt;
  Order order = Order::given;
  /// For the random order.
  std::uint64_t seed = 1;
  /// For optimising alone.
  const Strategy* strategy = nullptr;
  const WeightedEncoding* objective = nullptr;

  /// Takes a flag of policy_options(), without its dashes; false if there is no such flag. Throws
  /// an InputError that lists the choices.
  bool set(std::string_view flag, const std::string& value);

  bool has_formula() const { return !native; }
  bool is_auto() const { return !native && cardinality == nullptr; }
  bool simplifies() const { return !native && simplify.value_or(is_auto()); }
  bool simplifies_weights() const { return simplifies() && simplify.value_or(!weighted); }
  /// Of the encodings that it names, with Compact in Auto's place.
  ModelEncoder encoder(std::uint64_t max_literals = default_max_literals) const {
    return ModelEncoder(cardinality ? *cardinality : default_encoding(), at_most_one, weighted,
                        max_literals);
  }
  /// The same policy, but an at-most-one encoding leaves other bounds to Compact.
  Policy for_any_count() const;

  /// As in a benchmark's name: `Totalizer`, `Compact+Product`, `Compact+weighted=Bdd`,
  /// `Auto+no-simplify`, `Auto+Descend+objective=Watchdog` or `Native`.
  std::string encodings_name() const;
  /// The same with the order, unless it is the given one: `Totalizer/grouped`.
  std::string name() const;
  /// What makes `amk solve`, `amk encode` and `amk optimize` follow this policy.
  std::vector<std::string> flags() const;
  /// The first linked solver that can follow it.
  SolverSpec default_solver() const;

  /// Throws an InputError, with the remedy, if the policy cannot take the flat model.
  void require_fit(const Model& model) const;
};

/// One choice of a policy. It is a flag of the commands, a keyword in Python, a part of a
/// contender's name and, if it `varies`, a list in a race and an `--amk_` flag of the benchmarks.
struct PolicyOption {
  enum Trait {
    varies = 1,
    is_switch = 2,
    only_optimizing = 4,
    only_weights = 8,
    only_integers = 16,
    only_counters = 32,
  };

  std::string flag;
  /// What the help calls the value. A switch is `--flag` or `--no-flag`; its values are on and off.
  std::string value_name;
  std::string help;
  int traits;
  /// Stands before the value in encodings_name(); none if that leaves the option out.
  std::optional<std::string> prefix;
  void (*set)(Policy&, const std::string&);
  /// Empty where the flag need not be given.
  std::string (*get)(const Policy&);
  /// What a race tries beside the default, unless the user lists values.
  std::vector<std::string> usual_values = {};

  bool has(Trait trait) const { return (traits & trait) != 0; }
  /// Whether it bears on a task that has these of the `only_` traits.
  bool applies(int present) const { return (traits & ~(present | varies | is_switch)) == 0; }
  /// For a flag that takes a list of its values.
  std::string list_help() const {
    return help + (has(is_switch) ? ". A list of on and off" : ". Only those listed are run");
  }
};

std::span<const PolicyOption> policy_options();

/// Auto; every encoding that can take the whole model; where only some constraints are at-most-one,
/// Compact with each at-most-one encoding; Compact with each weighted encoding, if the model
/// has weights; and Native if the solver offers it.
std::vector<Policy> policies_for(const Model& model, const SolverSpec& solver);

/// The default, each other strategy that the solver can follow, each objective encoding under the
/// first strategy that needs no cores, and Native if the solver has an optimiser.
std::vector<Policy> optimizing_policies(const SolverSpec& solver);

}  // namespace amk
