#include <amk/problems/each_row.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/lowering.hpp>

namespace amk {

/// Lowers the rows in the order of their statement, which is then that of the helpers.
class FlatModel::Flattening {
 public:
  explicit Flattening(FlatModel& result)
      : stated_(result.stated_), flat_(result.lowered_.emplace()), origins_(result.origins_) {
    flat_.variables = stated_.variables;
    flat_.names = stated_.names;
    flat_.shown = stated_.shown;
    flat_.shown_as_ind = stated_.shown_as_ind;
    flat_.decimals = stated_.decimals;
    flat_.is_decision = stated_.is_decision;
  }

  void run(Use use) {
    const std::size_t rows = for_each_row(stated_, [&](VisitedRow& one) {
      if (stated_.objective && one.number == stated_.objective->rows_before) lower_products();
      copy_if_plain(stated_, one, flat_);
      if (one.row.kind == Row::Kind::soft_clause) lower_soft_clause(*one.weight, one.clause);
      if (one.row.kind == Row::Kind::general) lower(stated_.general[one.row.index]);
      attribute(static_cast<Runs::Value>(one.number + 1));
    });
    if (!stated_.objective) return;
    if (rows == stated_.objective->rows_before) lower_products();
    set_objective();
    limit_penalty(use);
    attribute(0);
  }

 private:
  /// Gives an origin to the rows that have none yet.
  void attribute(Runs::Value origin) {
    const RowCounts counts = flat_.row_counts();
    for (std::size_t kind = 0; kind < origins_.size(); ++kind) {
      while (origins_[kind].size() < counts[kind]) origins_[kind].push_back(origin);
    }
  }

  void lower(const GeneralRow& row) {
    std::optional<Lit> guard;
    if (!row.conditions.empty()) guard = lowering_.product(row.conditions);
    std::vector<WeightedLit> terms = lowering_.linearized(row.sum);
    attribute(0);
    const Linear constraint = row.long_numbers.empty() ? Linear{terms, row.relation, row.bound}
                                                       : lowering_.shortened(row, terms);
    if (row.weight) return lower_soft(*row.weight, constraint);
    lowering_.add(constraint, guard);
    if (row.is_equivalence && guard)
      lowering_.add(constraint.with(opposite(constraint.relation)), ~*guard);
  }

  void lower_soft(Weight weight, const Linear& constraint) {
    if (auto clause = as_clause(constraint)) return lower_soft_clause(weight, *clause);
    if (weight < 0) charge(soft_terms_, weight, ~lowering_.reified(constraint));
    if (weight > 0) lowering_.add(constraint, ~new_relaxation(weight));
  }

  void lower_soft_clause(Weight weight, std::vector<Lit>& clause) {
    if (weight == 0) return;
    if (clause.empty()) {
      least_penalty_ += std::max<Weight>(weight, 0);
    } else if (clause.size() == 1 || weight < 0) {
      // A reward must be earned: a relaxation could claim it with the clause unbroken.
      for (Lit& literal : clause) literal = ~literal;
      charge(soft_terms_, weight, lowering_.product(clause));
      attribute(0);
    } else {
      clause.push_back(new_relaxation(weight));
      flat_.clauses.add(clause);
    }
  }

  void lower_products() {
    for (const auto [weight, literal] : lowering_.linearized(stated_.objective->products)) {
      charge(product_terms_, weight, literal);
    }
    attribute(0);
  }

  static void charge(std::vector<WeightedLit>& terms, Weight weight, Lit literal) {
    terms.push_back({std::abs(weight), weight < 0 ? ~literal : literal});
  }

  Lit new_relaxation(Weight weight) {
    const Lit helper = lowering_.new_helper();
    charge(soft_terms_, weight, helper);
    relaxations_.push_back(helper.var());
    return helper;
  }

  void set_objective() {
    const Objective& stated = *stated_.objective;
    Objective& objective =
        flat_.objective.emplace(Objective{{}, stated.cost(least_penalty_), stated.maximize});
    const std::vector<WeightedLit>& own_terms =
        stated.terms.empty() ? product_terms_ : stated.terms;
    soft_terms_.insert(soft_terms_.begin(), own_terms.begin(), own_terms.end());
    objective.set_terms(soft_terms_);
    objective.relaxations = std::move(relaxations_);
  }

  void limit_penalty(Use use) {
    Objective& objective = *flat_.objective;
    Wide total = 0;
    for (const WeightedLit term : objective.terms) total += term.weight;
    const auto limit = [&](Wide most) {
      return static_cast<Weight>(std::clamp<Wide>(most, -1, total));
    };
    Weight most = limit(total);
    if (stated_.top)
      most = limit(objective.penalty(Wide{*stated_.top} * (objective.maximize ? -1 : 1)) - 1);
    if (stated_.bound) most = std::min(most, limit(objective.penalty(*stated_.bound)));
    if (most == total) return;
    if (most < 0) {
      // Always said as a row, so that nobody meets a negative penalty.
      flat_.bound_row = {Row::Kind::clause, flat_.clauses.clauses()};
      flat_.clauses.add();
    } else if (use == Use::solve) {
      flat_.bound_row = add_plain(flat_, {objective.terms, Relation::at_most, most}, std::nullopt);
    } else {
      objective.max_penalty = most;
    }
  }

  const Model& stated_;
  Model& flat_;
  std::array<Runs, 3>& origins_;
  Lowering lowering_{flat_};

  /// The parts of the penalty, beside the stated objective's plain terms.
  std::vector<WeightedLit> product_terms_;
  std::vector<WeightedLit> soft_terms_;
  Weight least_penalty_ = 0;
  std::vector<Var> relaxations_;
};

FlatModel::FlatModel(const Model& stated, Use use) : stated_(stated) {
  const bool is_flat = stated.soft.weights.empty() && stated.general.empty() && !stated.top &&
                       !stated.bound &&
                       (!stated.objective || stated.objective->products.terms.empty());
  if (!is_flat) Flattening(*this).run(use);
}

Assignment FlatModel::restore(const Assignment& values) const {
  Assignment own(stated_.variables);
  for (int number = 1; number <= stated_.variables; ++number) {
    if (values[Var(number)]) own.make_true(Var(number));
  }
  return own;
}

std::optional<RowId> FlatModel::origin(Row row) const {
  if (row == model().bound_row) return std::nullopt;
  if (!lowered_) return stated_.id_of(row);
  const Runs::Value origin = origins_.at(static_cast<std::size_t>(row.kind))[row.index];
  return origin == 0 ? std::nullopt : std::optional(RowId{origin - 1});
}

}  // namespace amk
