#include <amk/cnf/names.hpp>
#include <amk/encoders/integer/encoding.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/policy.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/support/arguments.hpp>

namespace amk {
namespace {

using Text = const std::string&;

template <auto Member, auto Find>
void set_entry(Policy& policy, Text name) {
  policy.*Member = &Find(name);
}

template <auto Member>
std::string entry_name(const Policy& policy) {
  return std::string(policy.*Member ? (policy.*Member)->name : "");
}

std::vector<std::string> names_in_table(const auto& table) {
  std::vector<std::string> names(table.size());
  std::ranges::transform(table, names.begin(), [](const auto& entry) { return entry.name; });
  return names;
}

void set_encoding(Policy& policy, Text name) {
  policy.native = same_name(name, "Native");
  policy.cardinality =
      policy.native || same_name(name, "Auto") ? nullptr : &encoding_or_program(name);
}

std::string encoding_name(const Policy& policy) {
  if (policy.native) return "Native";
  return std::string(policy.is_auto() ? "Auto" : policy.cardinality->name);
}

void set_integer(Policy& policy, Text name) {
  policy.integer = same_name(name, "Auto") ? nullptr : &find_integer_encoding(name);
}

void set_simplify(Policy& policy, Text word) {
  policy.simplify = same_name(word, "on") || same_name(word, "true");
  if (!*policy.simplify && !same_name(word, "off") && !same_name(word, "false"))
    throw InputError("simplify is on or off, not '" + word + "'");
}

std::string simplify_word(const Policy& policy) {
  const Policy unsaid{policy.native, policy.cardinality, policy.at_most_one, policy.weighted};
  if (unsaid.simplifies() == policy.simplifies() &&
      unsaid.simplifies_weights() == policy.simplifies_weights())
    return "";
  return policy.simplifies() ? "on" : "off";
}

}  // namespace

std::span<const PolicyOption> policy_options() {
  using enum PolicyOption::Trait;
  static const std::vector<PolicyOption> table{
      {"encoding", "E", "Auto (the default), one of `amk list`, your own ./program, or Z3's Native",
       varies, "", set_encoding, encoding_name},
      {"amo", "E", "Another encoding for a model's at-most-one constraints", 0, "+",
       set_entry<&Policy::at_most_one, encoding_or_program>, entry_name<&Policy::at_most_one>},
      {"weighted", "W",
       "The encoding of constraints with unequal weights; chosen for each unless given",
       varies | only_weights,
       "+weighted=", set_entry<&Policy::weighted, weighted_encoding_or_program>,
       entry_name<&Policy::weighted>, names_in_table(weighted_encodings())},
      {"integer", "E",
       "The encoding of integers: " + list_names(integer_encodings()) +
           "; chosen for each unless given",
       varies | only_integers, "+integer=", set_integer, entry_name<&Policy::integer>,
       names_in_table(integer_encodings())},
      {"simplify", "", "Run the relaxation and the probe first, as Auto does by default",
       varies | is_switch, "+", set_simplify, simplify_word},
      {"strategy", "S", "One of " + list_names(strategies()) + "; the first by default",
       varies | only_optimizing, "+", set_entry<&Policy::strategy, find_strategy>,
       entry_name<&Policy::strategy>, names_in_table(strategies().subspan(1))},
      {"objective", "E",
       "The encoding of a bound on the objective: " + list_names(incremental_encodings()) +
           "; chosen by size unless given",
       varies | only_optimizing,
       "+objective=", set_entry<&Policy::objective, find_incremental_encoding>,
       entry_name<&Policy::objective>, names_in_table(incremental_encodings())},
      {"order",
       "NAME",
       "The order of literals: " + list_names(literal_orders) + "; the first by default",
       varies | only_counters,
       std::nullopt,
       [](Policy& policy, Text name) { policy.order = find_order(name); },
       [](const Policy& policy) {
         return std::string(policy.order == Order::given ? "" : to_string(policy.order));
       },
       {"grouped", "random"}},
      {"seed", "N", "The seed of the random order; 1 by default", 0, std::nullopt,
       [](Policy& policy, Text number) {
         policy.seed = static_cast<std::uint64_t>(
             parse_integer(number, 0, std::numeric_limits<std::int64_t>::max()));
       },
       [](const Policy& policy) {
         return policy.order == Order::random ? std::to_string(policy.seed) : "";
       }},
  };
  return table;
}

}  // namespace amk
