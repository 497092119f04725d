#include <amk/encoders/hidato/smt.hpp>

#include <fmt/format.h>

namespace amk::hidato {

void SmtFormula::declare_cells(const Board& board, const z3::sort& sort) {
  for (Cell cell = 0; cell < board.size(); ++cell) {
    variables.push_back(sort.ctx().constant(board.name(cell).c_str(), sort));
  }
}

void SmtFormula::bound(std::size_t variable, std::size_t least, std::size_t most) {
  assertions.push_back((*this)[variable] >= static_cast<int>(least));
  assertions.push_back((*this)[variable] <= static_cast<int>(most));
}

void SmtFormula::require_path(const Candidates& candidates) {
  z3::context& context = assertions.ctx();
  const std::size_t cells = candidates.domains().size();
  std::vector<z3::expr> holds;
  holds.reserve(candidates.size());
  for (Candidates::Id id = 0; id < candidates.size(); ++id) {
    const Cell cell = candidates.cell(id);
    const Value value = candidates.value(id);
    holds.push_back(by_position ? (*this)[value - 1] == static_cast<int>(cell)
                                : (*this)[cell] == static_cast<int>(value));
  }
  const auto require_one = [&](Candidates::Ids ids, const z3::expr* premise) {
    z3::expr_vector choices(context);
    if (premise) choices.push_back(!*premise);
    for (const Candidates::Id id : ids) choices.push_back(holds[id]);
    assertions.push_back(choices.empty()       ? context.bool_val(false)
                         : choices.size() == 1 ? choices[0]
                                               : z3::mk_or(choices));
  };
  // That N variables take all of N values already makes them distinct, but saying so for each value
  // saves Z3 most of its conflicts.
  constexpr std::size_t most_pairwise = 5;
  const auto forbid_two = [&](Candidates::Ids ids) {
    z3::expr_vector choices(context);
    for (const Candidates::Id id : ids) choices.push_back(holds[id]);
    if (ids.size() > most_pairwise) return assertions.push_back(z3::atmost(choices, 1));
    for (int second = 1; second < static_cast<int>(ids.size()); ++second) {
      for (int first = 0; first < second; ++first) {
        assertions.push_back(!choices[first] || !choices[second]);
      }
    }
  };
  for (Cell cell = 0; cell < cells; ++cell) {
    require_one(candidates.of_cell(cell), nullptr);
    require_one(candidates.of_value(cell + 1), nullptr);
    forbid_two(by_position ? candidates.of_cell(cell) : candidates.of_value(cell + 1));
  }
  for (const auto side : {Candidates::Toward::successor, Candidates::Toward::predecessor}) {
    candidates.for_each_support(side, [&](Candidates::Id id, Candidates::Ids supports) {
      require_one(supports, &holds[id]);
    });
  }
}

Numbering SmtFormula::decode(const z3::model& model) const {
  Numbering numbering(variables.size());
  for (std::size_t index = 0; index < numbering.size(); ++index) {
    const std::size_t number = model.eval((*this)[index], true).get_numeral_uint();
    if (by_position) {
      numbering.at(number) = index + 1;
    } else {
      numbering[index] = number;
    }
  }
  return numbering;
}

z3::expr SmtFormula::differs_from(const z3::model& model) const {
  z3::expr_vector differences(variables.ctx());
  for (const z3::expr& variable : variables) {
    differences.push_back(variable != model.eval(variable, true));
  }
  return z3::mk_or(differences);
}

std::string to_smt_lib(const Encoding& encoding, const Domains& domains,
                       const BuildOptions& options) {
  z3::context context;
  const SmtFormula formula = encoding.smt(domains, options, context);
  // The standard allows get-model only after this option.
  std::string text = "(set-option :produce-models true)\n";
  for (const z3::expr& variable : formula.variables) {
    text += fmt::format("(declare-const {} {})\n", variable.to_string(),
                        variable.get_sort().to_string());
  }
  for (const z3::expr& assertion : formula.assertions)
    text += "(assert " + assertion.to_string() + ")\n";
  return text + "(check-sat)\n(get-model)\n";
}

}  // namespace amk::hidato
