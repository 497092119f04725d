#pragma once

#include <amk/cnf/opb_text.hpp>

#include <bit>
#include <span>

namespace amk {

/// Streams a proof for the checker VeriPB 3, in memory that does not grow with its length.
///
/// The checker holds a set of inequalities, at first the model's rows. Each step adds one that
/// follows from the set, and returns its id. The file refers to a step by its distance from the
/// latest, so nothing here depends on how the checker numbers the rows.
/// A step is one line, so whatever has been written can be concluded.
class Proof : public OpbText {
 public:
  static constexpr std::string_view first_line = "pseudo-Boolean proof version 3.0\n";
  /// From 1. The id 0 stands for an inequality that says nothing.
  using Id = std::int64_t;

  /// A derivation by cutting planes. Each operation applies to the sum of all that came before it.
  class Sum {
   public:
    Sum() = default;
    explicit Sum(Id first) { add(first); }

    Sum& add(Id id, Wide times = 1);
    /// Adds "the literal is at least 0".
    Sum& add(Lit literal, Wide times = 1);
    Sum& add(const Sum& other, Wide times = 1);
    Sum& multiply(Wide times) { return times == 1 ? *this : apply(times, '*'); }
    /// Rounds the weights and the degree up.
    Sum& divide(Wide divisor) { return divisor == 1 ? *this : apply(divisor, 'd'); }
    /// Cuts each weight down to the degree.
    Sum& saturate() { return apply(0, 's'); }
    bool empty() const { return tokens_.empty(); }

   private:
    friend Proof;
    struct Token {
      enum class Kind { id, literal, number, sign } kind;
      Wide value;
    };
    void push(char sign) { tokens_.push_back({Token::Kind::sign, sign}); }
    void push(Wide number, char sign) {
      tokens_.push_back({Token::Kind::number, number});
      push(sign);
    }
    Sum& close_operand(Wide times);
    Sum& apply(Wide number, char sign);
    /// The additions that are still to be written.
    int open_joins() const { return std::popcount(operands_) - 1; }

    std::vector<Token> tokens_;
    unsigned operands_ = 0;
  };

  /// The two halves of "this literal is true exactly where that inequality holds".
  struct Definition {
    /// `meaning.only_if(literal)`
    Id if_true = 0;
    /// `meaning.negated().only_if(~literal)`
    Id if_false = 0;
  };

  explicit Proof(Write write, std::vector<std::string> names = {});

  /// An inequality that the checker holds already, the same but for normalizing. Erasing the id
  /// leaves the original.
  Id recall(const Inequality& held);
  /// A row of the checker's file, by its place from 1, divided.
  Id divide_row(std::int64_t place, Wide divisor);
  /// Returns 0 for an empty sum.
  Id derive(const Sum& sum);
  /// What follows from one inequality by weakening and one saturation.
  Id implied(const Inequality& weaker, Id stronger);
  Id implied(std::span<const Lit> clause, Id stronger);
  /// What follows as its negation leads to a conflict by unit propagation: on `hints` alone if
  /// there are any, which is much quicker to check.
  Id propagated(const Inequality& inequality, std::span<const Id> hints = {});
  Id propagated(std::span<const Lit> clause, std::span<const Id> hints = {});
  /// `refute` gets the id of the negation, may take steps, and returns a sum that cannot hold.
  Id by_contradiction(const Inequality& inequality, const std::function<Sum(Id)>& refute);
  /// What loses no solution, as one that breaks it is mended by making the `witness` true.
  Id redundant(const Inequality& inequality, std::span<const Lit> witness);
  /// The literal's variable must not have been used yet.
  Definition define(Lit literal, const Inequality& meaning);
  /// Returns "the objective is below `value`". The conclusion must then claim no higher lower
  /// bound.
  /// It must not be erased: VeriPB 3.0.2 then misses propagations.
  Id improve_on(Wide value);
  /// Forgetting what is no longer needed speeds the checker up.
  void erase(std::span<const Id> ids);
  void erase(Id id) { erase({&id, 1}); }
  /// All that is left of the steps after one id, up to another.
  void erase_between(Id before, Id last);

  /// The steps after this one take the place of the model's rows, for the output section.
  void make_core(Id before);

  Id latest() const { return latest_; }

 private:
  void write_clause(std::span<const Lit> clause);
  Id end_step();
  Id end_step(std::span<const Id> hints);
  Wide distance_to(Id id) const { return id - latest_ - 1; }

  Id latest_ = 0;
  bool is_in_subproof_ = false;
};

}  // namespace amk
