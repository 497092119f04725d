#include <amk/encoders/integer/prepare.hpp>

#include <algorithm>
#include <utility>

namespace amk::integer {
namespace {

/// Keeps every product and sum below within 64 bits.
constexpr Wide largest_reach = Wide{1} << 60;

Wide size_of(Wide number) { return number < 0 ? -number : number; }

/// The sum that `x` equals by this row, if it is the row's widest term, and so its total.
std::optional<Definition> definition_in(const IntegerRow& stated, Int x, Wide weight,
                                        const IntegerModel& model) {
  const auto* const row = std::get_if<LinearRow>(&stated.rule);
  if (row == nullptr || row->condition || row->relation != Relation::equal) return std::nullopt;
  const auto own = std::ranges::find(row->terms, x, &IntTerm::variable);
  if (own == row->terms.end() || size_of(own->coefficient) != 1) return std::nullopt;
  const auto width = [&](IntTerm term) {
    const Domain& domain = model[term.variable].domain;
    return size_of(term.coefficient) * (domain.max() - domain.min());
  };
  Wide reach = size_of(row->bound);
  for (const IntTerm term : row->terms) {
    const Domain& domain = model[term.variable].domain;
    reach += size_of(term.coefficient) * std::max<Value>({-domain.min(), domain.max(), 1});
    if (width(term) > width(*own) || reach > largest_reach / weight) return std::nullopt;
  }
  Definition definition{x, {}, row->bound * own->coefficient};
  for (const auto [coefficient, y] : row->terms) {
    if (y != x) definition.terms.push_back({-coefficient * own->coefficient, y});
  }
  return definition;
}

Domain::Interval range_of(const Definition& definition, const IntegerModel& model) {
  Domain::Interval range{definition.constant, definition.constant};
  for (const auto [coefficient, y] : definition.terms) {
    const Domain& domain = model[y].domain;
    range.low += coefficient * (coefficient > 0 ? domain.min() : domain.max());
    range.high += coefficient * (coefficient > 0 ? domain.max() : domain.min());
  }
  return range;
}

}  // namespace

std::vector<Definition> expand_objective(IntegerModel& model) {
  std::vector<Definition> definitions;
  if (!model.objective) return definitions;
  std::vector<std::vector<std::size_t>> rows_with(model.variables.size());
  for (std::size_t row = 0; row < model.rows.size(); ++row) {
    for (const Int x : variables_of(model.rows[row].rule)) rows_with[index_of(x)].push_back(row);
  }
  auto& [terms, constant, maximize] = *model.objective;
  merge_terms(terms);
  for (std::size_t place = 0; place < terms.size(); ++place) {
    const auto [weight, x] = terms[place];
    std::vector<std::size_t>& rows = rows_with[index_of(x)];
    const Domain domain = model[x].domain;
    if (rows.empty() || model[x].literal || domain.is_fixed()) continue;
    if (domain.intervals().size() > 1) continue;
    if (size_of(constant) > largest_reach) break;
    // An earlier step leaves an empty row in place of a definition.
    std::erase_if(rows, [&](std::size_t row) {
      const auto* const linear = std::get_if<LinearRow>(&model.rows[row].rule);
      return linear != nullptr && linear->terms.empty();
    });
    const bool is_alone = rows.size() == 1 && std::ranges::count(terms, x, &IntTerm::variable) == 1;
    if (!is_alone) continue;
    const auto definition = definition_in(model.rows[rows[0]], x, size_of(weight), model);
    if (!definition) continue;
    const auto [low, high] = range_of(*definition, model);
    // What the variable's own domain said, the sum must now say.
    const IntegerRow defining =
        std::exchange(model.rows[rows[0]], {LinearRow{{}, Relation::equal, 0}});
    const auto require = [&](Relation relation, Value bound) {
      for (const IntTerm term : definition->terms) {
        rows_with[index_of(term.variable)].push_back(model.rows.size());
      }
      model.add(LinearRow{definition->terms, relation, bound - definition->constant},
                defining.label, defining.line);
    };
    if (low < domain.min()) require(Relation::at_least, domain.min());
    if (high > domain.max()) require(Relation::at_most, domain.max());
    terms[place].coefficient = 0;
    for (const auto [coefficient, y] : definition->terms)
      terms.push_back({weight * coefficient, y});
    constant += weight * definition->constant;
    model.variables[index_of(x)].domain = {0, 0};
    definitions.push_back(*definition);
  }
  merge_terms(terms);
  return definitions;
}

}  // namespace amk::integer
