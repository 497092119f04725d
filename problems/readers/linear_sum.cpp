#include <amk/problems/readers/linear_sum.hpp>

#include <array>

namespace amk {
namespace {

/// A spelling comes before those that it starts with.
constexpr std::array<std::pair<std::string_view, Relation>, 10> relation_spellings{{
    {">=", Relation::at_least},
    {"<=", Relation::at_most},
    {"==", Relation::equal},
    {"=", Relation::equal},
    {"<", Relation::less},
    {">", Relation::greater},
    {"!=", Relation::unequal},
    {"\xE2\x89\xA5", Relation::at_least},
    {"\xE2\x89\xA4", Relation::at_most},
    {"\xE2\x89\xA0", Relation::unequal},
}};

}  // namespace

bool at_relation(const Scanner& in) {
  const char first = in.peek();
  if (first != '!' && first != '\xE2') return first >= '<' && first <= '>';
  return std::ranges::any_of(relation_spellings, [&](auto entry) { return in.at(entry.first); });
}

std::optional<Relation> accept_relation(Scanner& in) {
  if (!at_relation(in)) return std::nullopt;
  for (const auto& [spelling, relation] : relation_spellings) {
    if (in.accept(spelling)) return relation;
  }
  return std::nullopt;
}

void LinearSum::clear() {
  terms_.clear();
  large_weights_.clear();
  constants_.clear();
}

Linear LinearSum::compared(Relation relation, const Number& bound, ModelBuilder& builder) {
  const bool is_plain = large_weights_.empty() && constants_.empty() && !bound.is_large();
  if (is_plain && ModelBuilder::can_take(terms_)) return {terms_, relation, bound.value};
  return narrowed(relation, bound, builder);
}

void LinearSum::optimize(bool maximize, ModelBuilder& builder) const {
  // A large weight needs no test here: its `value` is itself past the limit.
  Weight constant = 0;
  for (const Number& part : constants_) {
    if (part.is_large() || __builtin_add_overflow(constant, part.value, &constant)) {
      throw weight_limit_error("objective");
    }
  }
  if (maximize) {
    builder.maximize(terms_, constant);
  } else {
    builder.minimize(terms_, constant);
  }
}

}  // namespace amk
