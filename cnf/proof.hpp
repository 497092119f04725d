#pragma once

#include <amk/cnf/inequality.hpp>

#include <cstdio>
#include <span>
#include <string>
#include <string_view>

namespace amk {

/// Streams a proof for the checker VeriPB 3, in constant memory. A failed write throws
/// std::system_error.
///
/// The checker holds a set of inequalities, at first the model's rows. Each step adds one that
/// follows from the set, and returns its id. The file refers to a step by its distance from the
/// latest, so nothing here depends on how the checker numbers the rows.
class Proof {
 public:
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
    /// Rounds the weights and the degree up.
    Sum& divide(Wide divisor);
    /// Cuts each weight down to the degree.
    Sum& saturate();
    /// Takes the variable's term out, and its weight off the degree.
    Sum& weaken(Var variable);
    bool empty() const { return tokens_.empty(); }

   private:
    friend Proof;
    struct Token {
      enum class Kind { id, literal, number, sign } kind;
      Wide value;
    };
    Sum& close_operand(Wide times, bool is_first);

    std::vector<Token> tokens_;
  };

  /// The two halves of "this literal is true exactly where that inequality holds".
  struct Definition {
    /// `meaning.only_if(literal)`
    Id if_true = 0;
    /// `meaning.negated().only_if(~literal)`
    Id if_false = 0;
  };

  /// Writes the first line. `names` are the checker's for the first variables, and one that starts
  /// with ~ is the negation's. The others go by their numbers: x1, x2 and so on.
  explicit Proof(std::FILE* file, std::vector<std::string> names = {});

  /// An inequality that the checker holds already, the same but for normalizing. Erasing the id
  /// leaves the original.
  Id recall(const Inequality& held);
  /// Returns 0 for an empty sum.
  Id derive(const Sum& sum);
  /// What follows from one inequality by weakening and one saturation.
  Id implied(const Inequality& weaker, Id stronger);
  /// What follows as its negation leads to a conflict by unit propagation: on `hints` alone if
  /// there are any, which is much quicker to check.
  Id propagated(const Inequality& inequality, std::span<const Id> hints = {});
  Id propagated(std::span<const Lit> clause, std::span<const Id> hints = {});
  /// What loses no solution, as one that breaks it is mended by making the `witness` true.
  Id redundant(const Inequality& inequality, std::span<const Lit> witness);
  /// The literal's variable must not have been used yet.
  Definition define(Lit literal, const Inequality& meaning);
  /// Returns "the objective is below `value`". The conclusion must then claim no higher lower
  /// bound.
  Id improve_on(Wide value);
  /// Forgetting what is no longer needed speeds the checker up.
  void erase(std::span<const Id> ids);
  void erase(Id id) { erase({&id, 1}); }
  /// All that is left of the steps after one id, up to another.
  void erase_between(Id before, Id last);

  /// A variable for the proof alone.
  Var fresh() { return Var(lowest_own_ -= 1); }
  Id latest() const { return latest_; }

  /// Hands all to the file, and returns how many bytes that makes.
  std::uint64_t flush();
  /// Any text of the format that adds no inequality.
  Proof& operator<<(std::string_view text);
  Proof& operator<<(Lit literal);
  Proof& operator<<(Wide number);
  Proof& operator<<(const Inequality& inequality);

 private:
  Id end_step();
  Id end_step(std::span<const Id> hints);
  void refer_to(Id id) { *this << Wide{id - latest_ - 1}; }
  char* room(std::size_t bytes);
  void drain();

  std::FILE* file_;
  std::vector<std::string> names_;
  /// Of the variables without a name.
  std::string_view prefix_ = "x";
  int lowest_own_ = max_variable;
  Id latest_ = 0;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace amk
