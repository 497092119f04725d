#pragma once

#include <amk/problems/model.hpp>

#include <map>
#include <memory>

namespace amk::flatzinc {

/// A literal for each element that it may have.
using SetVariable = std::map<Value, Lit>;

/// What a name or a literal of the file stands for. A Boolean constant is a literal too.
struct Expression {
  struct Float {};
  using Array = std::vector<Expression>;
  std::variant<Lit, Value, Int, Domain, Float, std::shared_ptr<const SetVariable>,
               std::shared_ptr<const Array>>
      content;
};

/// Turns a file's expressions into the variables and rows of a Model. Its errors name no place.
class Builder {
 public:
  explicit Builder(Model& model);

  /// The line of the rows that follow.
  std::uint64_t line = 0;

  Lit constant(bool value) const { return value ? truth_ : ~truth_; }
  Lit new_boolean(std::string name = {});
  SetVariable new_set(const Domain& elements);
  IntegerModel& integers() { return model_.integers; }

  // Each throws an InputError if the expression is of another type.
  Lit boolean(const Expression& expression) const;
  Value number(const Expression& expression) const;
  /// A Boolean counts as 0 or 1.
  Int integer(const Expression& expression);
  SetVariable set(const Expression& expression);
  const Expression::Array& array(const Expression& expression) const;

  void add(IntegerRow::Rule rule) { integers().add(std::move(rule), {}, line); }
  void add_clause(std::vector<Lit> literals);
  void add_any(std::vector<Lit> literals, std::optional<Condition> condition);
  void add_all(std::vector<Lit> literals, std::optional<Condition> condition);
  void add_differ(Lit a, Lit b, std::optional<Condition> condition);

  // Literals that are true exactly when their name says.
  Lit both(Lit a, Lit b);
  Lit either(Lit a, Lit b) { return ~both(~a, ~b); }
  Lit differ(Lit a, Lit b);
  Lit equals(Int x, Value value);

 private:
  void count_elements(const Domain& elements);

  Model& model_;
  Lit truth_;
  Value set_elements_ = 0;
  std::map<Value, Int> constants_;
  std::map<Lit, Int> counted_;
  std::map<std::pair<Int, Value>, Lit> equalities_;
};

/// A constraint of the file, without the condition that `_reif` or `_imp` adds.
struct Call {
  Builder& to;
  std::span<const Expression> arguments;
  std::optional<Condition> condition;

  const Expression& operator[](std::size_t place) const { return arguments[place]; }
  Lit boolean(std::size_t place) const { return to.boolean(arguments[place]); }
  Int integer(std::size_t place) const { return to.integer(arguments[place]); }
  SetVariable set(std::size_t place) const { return to.set(arguments[place]); }
  std::vector<Lit> booleans(std::size_t place) const { return each<Lit>(place, &Builder::boolean); }
  std::vector<Value> numbers(std::size_t place) const {
    return each<Value>(place, &Builder::number);
  }
  std::vector<Int> integers(std::size_t place) const { return each<Int>(place, &Builder::integer); }

  template <class Item>
  std::vector<Item> each(std::size_t place, auto convert) const {
    std::vector<Item> all;
    for (const Expression& entry : to.array(arguments[place])) all.push_back((to.*convert)(entry));
    return all;
  }
};

struct Builtin {
  enum class Form {
    /// Holds always.
    plain,
    /// May also have `_reif` or `_imp`, and a last argument for that.
    reifiable,
    /// The same, and a last argument makes it reified without `_reif`.
    with_result,
  };

  std::string_view name;
  std::size_t arguments;
  Form form;
  void (*add)(const Call& call);
};

/// Throws an InputError if there is no such constraint, or the arguments do not fit it.
void add_constraint(Builder& builder, std::string_view name, std::span<const Expression> arguments);
/// The part of its table that is about sets.
std::span<const Builtin> set_builtins();

}  // namespace amk::flatzinc
