#include <amk/engine/proof/certificate.hpp>
#include <amk/engine/proof/plain_files.hpp>
#include <amk/problems/inequalities.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

std::vector<std::string> packed_names(const std::vector<std::string>& names,
                                      std::span<const int> unpacked) {
  if (unpacked.empty()) return names;
  std::vector<std::string> packed;
  packed.reserve(unpacked.size());
  for (const int number : unpacked) {
    const auto index = static_cast<std::size_t>(number - 1);
    const bool has_name = index < names.size() && !names[index].empty();
    packed.push_back(has_name ? names[index] : fmt::format("x{}", number));
  }
  return packed;
}

}  // namespace

Proof& Certificate::begin(const Model& flat, std::span<const int> unpacked) {
  flat_ = &flat;
  names_ = packed_names(request_.view ? request_.view->names : names_, unpacked);
  has_objective_ =
      request_.view ? flat.objective.has_value() : flat.optimizes() && !request_.is_of_formula;
  if (flat.objective) {
    for (const WeightedLit& term : flat.objective->terms) unreached_ += term.weight;
    upper_ = flat.objective->max_penalty.value_or(unreached_ - 1) + 1;
  }
  if (!request_.view) write_plain_model(request_, flat, has_objective_, names_);
  proof_.emplace([this](std::string_view text) { take_(ProofPart::steps, text); }, names_);
  // Even a bound that is always true must be implied by something.
  proof_->propagated(Inequality());
  if (has_objective_ && !request_.is_of_formula) {
    take_(ProofPart::upper, " INF");
    const Wide least = value_of(0);
    tell_value(request_.view && stated_.bound ? std::min(least, Wide{*stated_.bound} + 1) : least);
  }
  if (request_.view) tie_to_users_file();
  proof_->flush();
  return *proof_;
}

/// The model has divided some rows, and has made all bounds that cannot be met the same.
void Certificate::tie_to_users_file() {
  for (const auto& [place, factor] : request_.view->scaled_rows) proof_->divide_row(place, factor);
  if (stated_.bound) {
    improvement_ = proof_->improve_on(*(improved_on_ = Wide{*stated_.bound} + 1));
    const std::optional<Row> row = flat_->bound_row;
    const std::vector<WeightedLit>& terms = flat_->objective->terms;
    if (row && row->kind == Row::Kind::constraint && !terms.empty())
      proof_->derive(Proof::Sum(improvement_).divide(terms.front().weight));
  }
  for (const Constraint row : flat_->constraints) {
    if (row.at_least > std::ssize(row.literals)) proof_->propagated(at_least_side(row));
    if (row.at_most < 0) proof_->propagated(at_most_side(row));
  }
}

Wide Certificate::value_of(Wide penalty) const { return least_value(*flat_->objective) + penalty; }

Proof::Id Certificate::below(Weight upper) {
  if (upper >= unreached_) return 0;
  if (improved_on_ == value_of(upper)) return improvement_;
  if (!has_solution_)
    return proof_->recall(at_most_side(sum_at_most(upper - 1, flat_->objective->terms)));
  improved_on_ = value_of(upper);
  return improvement_ = proof_->improve_on(*improved_on_);
}

void Certificate::tell(ProofPart part, std::string_view text) {
  proof_->flush();
  take_(part, text);
}

void Certificate::tell_value(Wide lower) {
  tell(ProofPart::lower, fmt::format("BOUNDS {}", lower));
}

void Certificate::tell_solution(const Assignment& values) {
  const Assignment solution = with_least_relaxations(*flat_, values);
  has_solution_ = true;
  upper_ = penalty_of(*flat_, solution);
  std::string text = has_objective_ ? fmt::format(" {} :", value_of(upper_)) : " :";
  OpbText literals([&](std::string_view line) { text += line; }, names_);
  for (const Lit variable : first_variables(flat_->variables))
    literals << " " << (solution[variable] ? variable : ~variable);
  // The checker takes an empty list for none.
  if (flat_->variables == 0) literals << " " << literals.fresh();
  (literals << (request_.view ? request_.view->idle_literals : "") << "\n").flush();
  if (!has_objective_) return tell(ProofPart::lower, "SAT" + text);
  tell(ProofPart::upper, text);
}

void Certificate::tell_lower(Weight lower) {
  if (lower <= told_lower_) return;
  told_lower_ = lower;
  if (!has_solution_ && lower >= upper_) return tell_refuted();
  if (has_objective_) tell_value(value_of(lower));
}

void Certificate::tell_refuted() {
  proof_->propagated(std::span<const Lit>());
  if (improved_on_) return tell_value(*improved_on_);
  tell(ProofPart::lower, has_objective_ ? "BOUNDS INF" : "UNSAT");
}

/// The checker compares the formula with its *core*, which is at first the model's rows.
void Certificate::tell_formula(const ClauseStore& formula) {
  write_plain_formula(request_, formula, has_objective_ ? &*flat_->objective : nullptr, names_);
  const Proof::Id before = proof_->latest();
  Inequality clause{{}, 1};
  formula.for_each_clause([&](std::span<const std::int32_t> words) {
    clause.terms.clear();
    for (const std::int32_t dimacs : words) clause.add(1, Lit(dimacs));
    proof_->propagated(clause);
  });
  proof_->make_core(before);
  tell(ProofPart::output, "DERIVABLE FILE");
}

}  // namespace amk
