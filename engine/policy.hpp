#pragma once

#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/engine/auto/counter_choice.hpp>
#include <amk/problems/literal_order.hpp>
#include <amk/solvers/solver_spec.hpp>

namespace amk {

struct Strategy;

/// How a whole model is encoded. Flags, benchmark names, races and printed commands all read and
/// write this one value.
struct Policy {
  enum class Kind {
    /// By the encodings below.
    named,
    /// Not at all: the solver takes the constraints as they are.
    native,
  };

  Kind kind = Kind::named;
  /// By default `Auto`, which also reshapes the model: build its clauses with build_formula().
  const Encoding* cardinality = &auto_encoding();
  /// If given, takes the at-most-one constraints.
  const Encoding* at_most_one = nullptr;
  /// Null to choose for each weighted constraint.
  const WeightedEncoding* weighted = nullptr;
  Order order = Order::given;
  /// For the random order.
  std::uint64_t seed = 1;
  /// For optimize() alone. Null leaves the choice to it.
  const Strategy* strategy = nullptr;
  const WeightedEncoding* objective = nullptr;

  /// Takes what `--encoding` does. Throws an InputError that lists the choices.
  void set_encoding(std::string_view name);
  /// The same for any of flags(), named without its dashes. False if there is no such flag.
  bool set(std::string_view flag, const std::string& value);
  bool is_auto() const { return has_formula() && cardinality == &auto_encoding(); }
  bool has_formula() const { return kind != Kind::native; }
  ModelEncoder encoder(std::uint64_t max_literals = default_max_literals) const {
    return ModelEncoder(*cardinality, at_most_one, weighted, max_literals);
  }

  /// As in a benchmark's name: `Totalizer`, `Compact+Product`, `Compact+weighted=Bdd`,
  /// `Auto+Cores`, `Auto+Descend+objective=Watchdog` or `Native`.
  std::string encodings_name() const;
  /// The same with the order, unless it is the given one: `Totalizer/grouped`.
  std::string name() const;
  /// What makes `amk solve`, `amk encode` and `amk optimize` follow this policy.
  std::vector<std::string> flags() const;
  /// The first linked solver that can follow it.
  SolverSpec default_solver() const;

  /// Throws an InputError, with the remedy, if the policy cannot take the model.
  void require_fit(const Model& model) const;
};

/// Auto; every encoding that can take the whole model; where only some constraints are at-most-one,
/// Compact with each at-most-one encoding; Compact with each weighted encoding, if the model
/// has weights; and Native if the solver offers it.
std::vector<Policy> policies_for(const Model& model, const SolverSpec& solver);

/// The default, each other strategy that the solver can follow, each objective encoding under the
/// first strategy that only descends, and Native if the solver has an optimiser.
std::vector<Policy> optimizing_policies(const SolverSpec& solver);

}  // namespace amk
