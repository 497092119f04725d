#include <amk/problems/flatzinc/builder.hpp>
#include <amk/problems/readers/limits.hpp>

#include <algorithm>

namespace amk::flatzinc {
namespace {

/// A range is a few bytes of the file, and as a set it is a literal for each element.
constexpr Value most_set_elements = 5'000'000;

template <class Type>
const Type& content_as(const Expression& expression, const char* what) {
  if (const auto* const content = std::get_if<Type>(&expression.content)) return *content;
  const bool is_float = std::holds_alternative<Expression::Float>(expression.content);
  throw InputError(std::string("expected ") + what + (is_float ? "; amk takes no floats" : ""));
}

}  // namespace

Builder::Builder(Model& model) : model_(model), truth_(new_boolean()) {
  model_.add_clause({&truth_, 1}, {0, domain_label});
}

Lit Builder::new_boolean(std::string name) {
  check_variable_count(++model_.variables);
  model_.names.push_back(std::move(name));
  return Var(model_.variables);
}

void Builder::count_elements(const Domain& elements) {
  set_elements_ += elements.size();
  if (set_elements_ <= most_set_elements) return;
  throw LimitError("the model's sets have over 5 million elements in all, the limit");
}

SetVariable Builder::new_set(const Domain& elements) {
  count_elements(elements);
  SetVariable members;
  for (const Value element : elements.values()) members.emplace(element, new_boolean());
  return members;
}

Lit Builder::boolean(const Expression& expression) const {
  return content_as<Lit>(expression, "a Boolean");
}

Value Builder::number(const Expression& expression) const {
  return content_as<Value>(expression, "a whole number");
}

Int Builder::integer(const Expression& expression) {
  if (const auto* const value = std::get_if<Value>(&expression.content)) {
    if (!constants_.contains(*value)) constants_.emplace(*value, integers().add_constant(*value));
    return constants_.at(*value);
  }
  const auto* const literal = std::get_if<Lit>(&expression.content);
  if (literal == nullptr) return content_as<Int>(expression, "an integer");
  if (literal->var() == truth_.var()) return integer({Value{*literal == truth_ ? 1 : 0}});
  if (!counted_.contains(*literal)) counted_.emplace(*literal, integers().add_literal(*literal));
  return counted_.at(*literal);
}

SetVariable Builder::set(const Expression& expression) {
  const auto* const elements = std::get_if<Domain>(&expression.content);
  if (elements == nullptr)
    return *content_as<std::shared_ptr<const SetVariable>>(expression, "a set");
  count_elements(*elements);
  SetVariable members;
  for (const Value element : elements->values()) members.emplace(element, truth_);
  return members;
}

const Expression::Array& Builder::array(const Expression& expression) const {
  return *content_as<std::shared_ptr<const Expression::Array>>(expression, "an array");
}

void Builder::add_clause(std::vector<Lit> literals) {
  std::erase(literals, ~truth_);
  if (std::ranges::count(literals, truth_) == 0) model_.add_clause(literals, {line});
}

void Builder::add_any(std::vector<Lit> literals, std::optional<Condition> condition) {
  if (condition && condition->both_ways) {
    for (const Lit literal : literals) add_clause({~literal, condition->literal});
  }
  if (condition) literals.push_back(~condition->literal);
  add_clause(std::move(literals));
}

void Builder::add_all(std::vector<Lit> literals, std::optional<Condition> condition) {
  const Lit guard = condition ? condition->literal : truth_;
  for (Lit& literal : literals) {
    add_clause({~guard, literal});
    literal = ~literal;
  }
  literals.push_back(guard);
  if (condition && condition->both_ways) add_clause(std::move(literals));
}

void Builder::add_differ(Lit a, Lit b, std::optional<Condition> condition) {
  const Lit guard = condition ? condition->literal : truth_;
  add_clause({~guard, a, b});
  add_clause({~guard, ~a, ~b});
  if (condition && condition->both_ways) add_differ(a, ~b, Condition{~guard});
}

Lit Builder::both(Lit a, Lit b) {
  if (b == truth_ || a == ~truth_) return a;
  if (a == truth_ || b == ~truth_) return b;
  const Lit gate = new_boolean();
  add_all({a, b}, Condition{gate, true});
  return gate;
}

Lit Builder::differ(Lit a, Lit b) {
  if (b.var() == truth_.var()) std::swap(a, b);
  if (a.var() == truth_.var()) return a == truth_ ? ~b : b;
  const Lit gate = new_boolean();
  add_differ(a, b, Condition{gate, true});
  return gate;
}

Lit Builder::equals(Int x, Value value) {
  const Domain& domain = integers()[x].domain;
  if (!domain.contains(value) || domain.is_fixed()) return constant(domain.contains(value));
  const auto [known, is_new] = equalities_.try_emplace({x, value}, truth_);
  if (!is_new) return known->second;
  known->second = new_boolean();
  // Without a line it is a definition, which later constraints may use as well.
  integers().add(LinearRow{{{1, x}}, Relation::equal, value, Condition{known->second, true}});
  return known->second;
}

}  // namespace amk::flatzinc
