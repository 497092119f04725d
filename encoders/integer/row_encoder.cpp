#include <amk/cnf/errors.hpp>
#include <amk/encoders/integer/row_encoder.hpp>

namespace amk::integer {
namespace {

/// From the rows "this literal is true exactly when x compares so with a constant".
void offer_literal(const LinearRow& row, const IntegerModel& model,
                   std::vector<OfferedLiterals>& offers) {
  if (row.terms.size() != 1 || !row.condition || !row.condition->both_ways) return;
  const auto [coefficient, x] = row.terms.front();
  const Domain& domain = model[x].domain;
  if (coefficient != 1 || row.bound < domain.min() || row.bound > domain.max()) return;
  using enum Relation;
  const bool is_negated =
      row.relation == less || row.relation == at_most || row.relation == unequal;
  const Relation relation = is_negated ? opposite(row.relation) : row.relation;
  const Lit literal = is_negated ? ~row.condition->literal : row.condition->literal;
  OfferedLiterals& offer = offers[index_of(x)];
  const Value least = row.bound + (relation == greater ? 1 : 0);
  if (relation == equal) {
    offer.equal.emplace(row.bound, literal);
  } else if (least <= domain.max()) {
    offer.at_least.emplace(domain.next_from(least), literal);
  }
}

}  // namespace

RowEncoder::RowEncoder(const IntegerModel& model, const IntegerEncoding* encoding,
                       BooleanRows& rows, EncodedIntegers known)
    : model_(model),
      named_(encoding),
      rows_(rows),
      uses_(uses_of(model)),
      choice_(model, uses_),
      variables_(std::move(known)) {
  std::vector<OfferedLiterals> offers(model.variables.size());
  for (const IntegerRow& row : model.rows) {
    if (const auto* linear = std::get_if<LinearRow>(&row.rule))
      offer_literal(*linear, model, offers);
  }
  for (std::size_t index = variables_.size(); index < offers.size(); ++index) {
    const auto& [domain, name, literal] = model.variables[index];
    if (literal) offers[index].at_least.insert_or_assign(1, *literal);
    const Int x = add_variable(domain, uses_[index], std::move(offers[index]),
                               model.describe(static_cast<Int>(index)));
    if (!literal) continue;
    rows.implies(*literal, at(x).at_least(1));
    rows.implies(at(x).at_least(1), *literal);
  }
}

Int RowEncoder::add_variable(const Domain& domain, Uses uses, OfferedLiterals offered,
                             const std::string& description) {
  const Value size = domain.size();
  const auto [encoding, reason] =
      named_ ? IntegerChoice::Chosen{*named_, "--integer says so"} : choice_.choose(size, uses);
  if (size > encoding.widest) {
    throw LimitError(description + " has " + std::to_string(size) + " values, and " +
                     std::string(encoding.name) + " takes " + std::to_string(encoding.widest) +
                     " at most; narrow its domain, or leave out --integer");
  }
  if (size > 2) ++choices_[std::string(encoding.name).append(", because ").append(reason)];
  variables_.push_back(
      std::make_shared<EncodedInteger>(domain, encoding, std::move(offered), rows_));
  if (uses_.size() < variables_.size()) uses_.push_back(uses);
  return static_cast<Int>(variables_.size() - 1);
}

bool RowEncoder::prefers_values(Int x) {
  return at(x).is_one_hot() || (!named_ && uses_[index_of(x)].values && !at(x).has_digits());
}

ChainSum RowEncoder::sum_of(std::span<const IntTerm> terms) {
  ChainSum sum;
  for (const auto [coefficient, x] : terms) sum.add(at(x).sum(), coefficient);
  return sum;
}

}  // namespace amk::integer
