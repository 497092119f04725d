#pragma once

#include <amk/encoders/cardinality/proof/subtotals.hpp>

namespace amk {

/// Refutes the negation of a clause. True literals raise the least values of numbers, and these
/// flow along the links until one passes its ceiling. The links on the way then add up to an
/// inequality that the negation breaks.
class Inference {
 public:
  /// The proof says that a number is at most `value`.
  struct Ceiling {
    Wide value;
    Proof::Id id;
    /// If there is one, it says so only where this is true.
    std::optional<Lit> guard = std::nullopt;
  };

  explicit Inference(const Subtotals& numbers) : numbers_(numbers) {}

  /// For all clauses to come. Returns the id of the ceiling that it replaces.
  Proof::Id limit(Subtotal number, const Ceiling& ceiling);
  /// For the next clause alone.
  void suppose(Subtotal number, const Ceiling& ceiling);
  /// None if no ceiling is passed.
  std::optional<Proof::Sum> refute(std::span<const Lit> clause);

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  /// A number's least value has gone up.
  struct Rise {
    Subtotal number;
    Wide from;
    Wide to;
    /// The link that did it, or none for a literal of the negation, and its last Flow by then.
    std::uint32_t link = none;
    std::uint32_t flow = none;
  };
  /// A rise has reached one source of a link.
  struct Flow {
    std::uint32_t rise;
    std::uint32_t source;
    /// The link's flow before this one.
    std::uint32_t previous;
    /// Of all its sources.
    Wide total;
  };
  struct State {
    Wide least = 0;
    /// Places in `supposed_` and `limits_`.
    std::uint32_t supposed = none;
    std::uint32_t limit = none;
  };

  State& state_of(Subtotal number);
  const Ceiling* passed_by(const Rise& rise, std::span<const Lit> clause);
  void raise(Subtotal number, Wide value, std::uint32_t link, std::uint32_t flow);
  void spread(std::uint32_t rise);
  void explain(const Rise& rise, Wide times, bool is_divided, Proof::Sum& sum) const;
  void forget();

  const Subtotals& numbers_;
  std::vector<State> states_;
  std::vector<Ceiling> limits_;
  std::vector<std::pair<Subtotal, Ceiling>> supposed_;
  std::vector<Rise> rises_;
  std::vector<Flow> flows_;
  /// For each link.
  std::vector<std::uint32_t> last_flows_;
};

}  // namespace amk
