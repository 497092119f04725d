#include <amk/cli/commands.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/cli/shape_options.hpp>
#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/encoders/integer/boolean_model.hpp>
#include <amk/encoders/weighted/encoder.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>

#include <boost/multiprecision/gmp.hpp>
#include <fmt/format.h>

#include <cmath>

namespace amk {
namespace {

using BigNumber = boost::multiprecision::mpz_int;

/// The number of ways to choose k of n.
BigNumber choose(std::int64_t n, std::int64_t k) {
  constexpr double max_digits = 1e6;
  if (k > n) return 0;
  const auto log_factorial = [](std::int64_t x) { return std::lgamma(static_cast<double>(x + 1)); };
  const double digits = (log_factorial(n) - log_factorial(k) - log_factorial(n - k)) / std::log(10);
  if (digits > max_digits) {
    throw LimitError(fmt::format(
        "the number of clauses has about {:.0f} digits, and the limit is {}", digits, max_digits));
  }
  BigNumber ways;
  mpz_bin_uiui(ways.backend().data(), static_cast<unsigned long>(n), static_cast<unsigned long>(k));
  return ways;
}

struct ExactSize {
  BigNumber aux_vars;
  BigNumber clauses;
  BigNumber literals;
};

ExactSize naive_size(const Shape& shape) {
  ExactSize size;
  for (const std::int64_t k : {shape.most_true(), shape.most_false()}) {
    const BigNumber clauses = choose(shape.n, k + 1);
    size.clauses += clauses;
    size.literals += clauses * (k + 1);
  }
  return size;
}

ExactSize exact_size(const Encoding& encoding, const Shape& shape) {
  const FormulaSize size = Encoder(encoding).size(shape);
  if (size.literals != uncountable) return {size.aux_vars, size.clauses, size.literals};
  if (encoding.name != "Naive") throw LimitError("the formula has more than 2^64 literals");
  return naive_size(shape);
}

struct SizeArguments {
  ShapeOptions constraint;
  std::vector<WeightedLit> terms;
  const Encoding* encoding = &default_encoding();
  const WeightedEncoding* weighted = nullptr;
  std::optional<Value> largest;
  const IntegerEncoding* integer = nullptr;
};

/// The inputs are integers, so their own literals count as new variables.
ExactSize size_over_integers(const SizeArguments& args) {
  if (args.terms.empty() || !args.largest) {
    throw InputError("a sum of integers needs --weights and --largest");
  }
  Model model;
  std::vector<IntTerm> terms;
  terms.reserve(args.terms.size());
  for (const WeightedLit term : args.terms) {
    terms.push_back({term.weight, model.integers.add_variable({{0, *args.largest}})});
  }
  const WeightedConstraint bounds = args.constraint.bound_on(args.terms);
  if (bounds.at_least == bounds.at_most) {
    model.integers.add(LinearRow{terms, Relation::equal, bounds.at_most});
  } else {
    model.integers.add(LinearRow{terms, Relation::at_least, bounds.at_least});
    model.integers.add(LinearRow{terms, Relation::at_most, bounds.at_most});
  }
  const BooleanModel booleans(model, args.integer);
  const FormulaSize size =
      ModelEncoder(*args.encoding, nullptr, args.weighted).size(booleans.model());
  return {size.aux_vars + static_cast<std::uint64_t>(booleans.model().variables), size.clauses,
          size.literals};
}

ExactSize exact_size(const SizeArguments& args) {
  if (args.largest || args.integer) return size_over_integers(args);
  if (args.terms.empty()) {
    if (args.weighted) throw InputError("--weighted needs --weights, such as --weights 3,5,7");
    return exact_size(*args.encoding, args.constraint.shape());
  }
  WeightedEncoder encoder(args.weighted, ConstraintEncoder(*args.encoding));
  const FormulaSize size = encoder.size(args.constraint.bound_on(args.terms));
  return {size.aux_vars, size.clauses, size.literals};
}

}  // namespace

int size_command(Command& command) {
  SizeArguments args;
  bool json = false;
  command.value("-e,--encoding E", args.encoding, encoding_named, "One of `amk list`");
  args.constraint.declare(command);
  const auto add_weight = [&](const std::string& word) {
    const Lit next(static_cast<int>(args.terms.size()) + 1);
    args.terms.push_back({parse_integer(word, -max_weight_sum, max_weight_sum), next});
  };
  command.list("--weights LIST", add_weight, "In place of -n: the inputs' weights, such as 3,5,7");
  const auto named = [](const std::string& name) { return &weighted_encoding_or_program(name); };
  command.value("--weighted W", args.weighted, named, "Their encoding; else amk chooses");
  command.integer("--largest N", args.largest, 1, max_value,
                  "With --weights: the inputs are integers from 0 to this");
  const auto integer = [](const std::string& name) { return &find_integer_encoding(name); };
  command.value("--integer E", args.integer, integer, "Their encoding; else amk chooses");
  command.flag("--json", json, "Print JSON");
  command.parse();

  const ExactSize size = exact_size(args);
  const char* const layout = json ? "{{\"aux_vars\": {}, \"clauses\": {}, \"literals\": {}}}\n"
                                  : "new variables  {}\nclauses        {}\nliterals       {}\n";
  fmt::print(fmt::runtime(layout), size.aux_vars.str(), size.clauses.str(), size.literals.str());
  return exit_ok;
}

}  // namespace amk
