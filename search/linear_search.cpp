#include <amk/encoders/weighted/choice.hpp>
#include <amk/search/linear_search.hpp>

#include <fmt/format.h>

namespace amk {

LinearSearch::LinearSearch(Search& search, RewrittenSum& sum, const IncrementalEncoding* encoding,
                           std::uint64_t max_clauses)
    : search_(search), floor_(sum.floor()) {
  if (!search.best()) search.solve({}, unlimited_work);
  if (search.is_over()) return;
  sum.harden();
  SumTree tree = sum.rest();
  if (search.proof() != nullptr) rewriting_ = sum.certify();
  const Weight lowest = search.lower() - floor_;
  const Weight highest = search.upper() - 1 - floor_;
  if (encoding == nullptr) encoding = &choose_bound(tree, lowest, highest, max_clauses);
  if (IncrementalBound::clauses_for(*encoding, tree, lowest, highest, max_clauses) > max_clauses) {
    throw LimitError(
        fmt::format("the objective would take over {} clauses as {}; choose another --objective, "
                    "or raise --max-literals",
                    max_clauses, encoding->name));
  }
  search.context().say(fmt::format("linear search: {} counts up to {}", encoding->name, highest));
  bound_.emplace(*encoding, std::move(tree), highest, search.pool, search.added);
}

void LinearSearch::run(Work until) {
  search_.follow_best(true);
  while (!search_.is_over()) {
    const Weight to_beat = search_.upper();
    Proof* const proof = search_.proof();
    const Proof::Id bounded =
        proof != nullptr ? proof->derive(Proof::Sum(rewriting_).add(search_.below_upper())) : 0;
    std::vector<Lit> assumptions = bound_->at_most(to_beat - 1 - floor_, bounded);
    if (proof != nullptr) proof->erase(bounded);
    if (!assumptions.empty()) {
      search_.added.add(assumptions.back());
      assumptions.pop_back();
    }
    const Answer answer = search_.solve(assumptions, until);
    if (answer == Answer::unknown) return;
    if (answer == Answer::unsat) search_.raise_lower(to_beat);
    if (answer == Answer::sat && search_.upper() == to_beat && !search_.collects()) {
      throw WrongAnswer("a solution breaks the bound on the objective");
    }
  }
}

}  // namespace amk
