// FlatZinc's constraints on sets, element by element.

#include <amk/problems/flatzinc/builder.hpp>

#include <array>
#include <ranges>

namespace amk::flatzinc {
namespace {

/// For each element of either set, ascending: whether it is in the one, and in the other.
std::map<Value, std::pair<Lit, Lit>> side_by_side(const Builder& to, const SetVariable& a,
                                                  const SetVariable& b) {
  std::map<Value, std::pair<Lit, Lit>> pairs;
  const Lit no = to.constant(false);
  for (const auto& [element, in_a] : a) pairs.try_emplace(element, in_a, no);
  for (const auto& [element, in_b] : b)
    pairs.try_emplace(element, no, no).first->second.second = in_b;
  return pairs;
}

using Gate = Lit (*)(Builder& to, Lit a, Lit b);

SetVariable combined(const Call& call, Gate gate) {
  SetVariable result;
  for (const auto& [element, in] : side_by_side(call.to, call.set(0), call.set(1))) {
    result.emplace(element, gate(call.to, in.first, in.second));
  }
  return result;
}

Lit in_both(Builder& to, Lit a, Lit b) { return to.both(a, b); }
Lit in_either(Builder& to, Lit a, Lit b) { return to.either(a, b); }
Lit in_first_only(Builder& to, Lit a, Lit b) { return to.both(a, ~b); }
Lit in_second_only(Builder& to, Lit a, Lit b) { return to.both(~a, b); }
Lit in_one_only(Builder& to, Lit a, Lit b) { return to.differ(a, b); }

void add_equal(Builder& to, const SetVariable& a, const SetVariable& b, Lit guard) {
  for (const auto& [element, in] : side_by_side(to, a, b)) {
    to.add_differ(in.first, ~in.second, Condition{guard});
  }
}

template <Gate gate>
void add_result(const Call& call) {
  add_equal(call.to, combined(call, gate), call.set(2), call.to.constant(true));
}

template <Gate gate>
void add_empty(const Call& call) {
  std::vector<Lit> absent;
  for (const auto& [element, in] : combined(call, gate)) absent.push_back(~in);
  call.to.add_all(std::move(absent), call.condition);
}

void add_unequal(const Call& call) {
  std::vector<Lit> present;
  for (const auto& [element, in] : combined(call, in_one_only)) present.push_back(in);
  call.to.add_any(std::move(present), call.condition);
}

/// Sets compare as the sorted lists of their elements do.
template <bool or_equal>
void add_less(const Call& call) {
  Builder& to = call.to;
  // Each is about the elements above the one at hand.
  Lit is_less = to.constant(or_equal);
  Lit a_goes_on = to.constant(false);
  Lit b_goes_on = to.constant(false);
  const auto pairs = side_by_side(to, call.set(0), call.set(1));
  for (const auto& [element, in] : pairs | std::views::reverse) {
    const auto [a, b] = in;
    const Lit by_this = to.either(to.both(a, b_goes_on), to.both(b, ~a_goes_on));
    const Lit differs = to.differ(a, b);
    is_less = to.either(to.both(differs, by_this), to.both(~differs, is_less));
    a_goes_on = to.either(a, a_goes_on);
    b_goes_on = to.either(b, b_goes_on);
  }
  to.add_all({is_less}, call.condition);
}

void add_member(const Call& call) {
  const Int x = call.integer(0);
  if (const auto* const values = std::get_if<Domain>(&call[1].content)) {
    return call.to.add(MemberRow{x, *values, call.condition});
  }
  std::vector<Lit> cases;
  for (const auto& [element, in] : call.set(1)) {
    cases.push_back(call.to.both(call.to.equals(x, element), in));
  }
  call.to.add_any(std::move(cases), call.condition);
}

void add_size(const Call& call) {
  std::vector<IntTerm> terms{{-1, call.integer(1)}};
  for (const auto& [element, in] : call.set(0)) terms.push_back({1, call.to.integer({in})});
  call.to.add(LinearRow{std::move(terms), Relation::equal, 0});
}

void add_set_element(const Call& call) {
  const Expression::Array& sets = call.to.array(call[1]);
  const SetVariable result = call.set(2);
  call.to.add(MemberRow{call.integer(0), {1, std::ssize(sets)}});
  Value index = 0;
  for (const Expression& set : sets) {
    add_equal(call.to, call.to.set(set), result, call.to.equals(call.integer(0), ++index));
  }
}

}  // namespace

std::span<const Builtin> set_builtins() {
  using enum Builtin::Form;
  static constexpr auto table = std::to_array<Builtin>({
      {"set_in", 2, reifiable, add_member},
      {"set_card", 2, plain, add_size},
      {"set_eq", 2, reifiable, add_empty<in_one_only>},
      {"set_ne", 2, reifiable, add_unequal},
      {"set_subset", 2, reifiable, add_empty<in_first_only>},
      {"set_superset", 2, reifiable, add_empty<in_second_only>},
      {"set_le", 2, reifiable, add_less<true>},
      {"set_lt", 2, reifiable, add_less<false>},
      {"set_intersect", 3, plain, add_result<in_both>},
      {"set_union", 3, plain, add_result<in_either>},
      {"set_diff", 3, plain, add_result<in_first_only>},
      {"set_symdiff", 3, plain, add_result<in_one_only>},
      {"array_set_element", 3, plain, add_set_element},
      {"array_var_set_element", 3, plain, add_set_element},
  });
  return table;
}

}  // namespace amk::flatzinc
