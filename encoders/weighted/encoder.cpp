#include <amk/encoders/weighted/choice.hpp>
#include <amk/encoders/weighted/encoder.hpp>
#include <amk/encoders/weighted/parts/grouping.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>
#include <amk/encoders/weighted/parts/sum_sets.hpp>
#include <amk/encoders/weighted/parts/tally.hpp>
#include <amk/problems/inequalities.hpp>

#include <array>
#include <map>

namespace amk {

/// Normalises, settles what needs no weights, and hands the rest to a scheme.
class WeightedEncoder::State {
 public:
  State(const WeightedEncoding* encoding, ConstraintEncoder cardinality)
      : named_(encoding), cardinality_(std::move(cardinality)) {
    if (named_ != nullptr && named_->make_scheme == nullptr) {
      throw InputError(std::string(named_->name) + " encodes only an objective");
    }
  }

  bool accepts(const WeightedConstraint& constraint) {
    normalise(constraint, nullptr);
    return sum_.impossible() || (accepts(halves_[0]) && accepts(halves_[1]));
  }

  const WeightedEncoding* encode(const WeightedConstraint& constraint, VariablePool& pool,
                                 ClauseSink& sink, const AtMostOneGroups* groups) {
    const std::unique_ptr<Meanings> meanings = Meanings::before(sink);
    normalise(constraint, sink.proof());
    Builder out(meanings ? *meanings : sink, pool, constraint.guard);
    const WeightedEncoding* used = nullptr;
    if (sum_.impossible()) {
      out.forbid();
    } else {
      for (Half& half : halves_) prepare(half, groups, out);
      used = write_halves(out);
    }
    if (meanings) meanings->finish();
    return used;
  }

 private:
  struct Half {
    NormalForm form;
    /// Set if the form is a cardinality constraint with this bound.
    std::optional<std::int64_t> count;
    bool grouped = false;

    bool needs_scheme() const { return !count && form.groups() > 0; }
  };

  [[noreturn]] static void refuse(std::string_view encoding) {
    throw TooLarge("a weighted constraint is too large for " + std::string(encoding) +
                   ": the limits are " + std::to_string(max_weighted_clauses) + " clauses and " +
                   std::to_string(weighted::max_distinct_sums) +
                   " values of a partial sum; choose another encoding");
  }

  weighted::Scheme& scheme_of(const WeightedEncoding& encoding) {
    std::unique_ptr<weighted::Scheme>& scheme = schemes_[&encoding];
    if (!scheme) scheme = encoding.make_scheme(encoding.name);
    return *scheme;
  }

  /// Returns the encoding whose scheme now holds the plan for the form.
  const WeightedEncoding& plan(const NormalForm& form) {
    if (named_ == nullptr) {
      const WeightedEncoding& chosen =
          choose_fixed_bound([&](const WeightedEncoding& encoding, std::uint64_t limit) {
            // About half of a plan's steps become clauses.
            return scheme_of(encoding).plan(form, 2 * limit);
          });
      if (&chosen != &smallest_weighted_encoding()) return chosen;
    }
    const WeightedEncoding& encoding = named_ != nullptr ? *named_ : smallest_weighted_encoding();
    if (scheme_of(encoding).plan(form, max_weighted_clauses) > max_weighted_clauses) {
      refuse(encoding.name);
    }
    return encoding;
  }

  bool accepts(const Half& half) const {
    return !half.count || cardinality_.accepts({std::ssize(half.form.terms()), 0, *half.count});
  }

  void normalise(const WeightedConstraint& constraint, Proof* proof) {
    sum_.assign(constraint);
    if (proof != nullptr) {
      const auto divided = [&](const Inequality& side) {
        const Proof::Id id = recall_side(*proof, side);
        return sum_.factor == 1 ? id : proof->derive(Proof::Sum(id).divide(sum_.factor));
      };
      sides_ = {divided(at_most_side(constraint)), divided(at_least_side(constraint))};
      if (sum_.impossible()) proof->derive(Proof::Sum(sides_.at_most).add(sides_.at_least));
    }
    if (sum_.impossible()) return;
    const auto premise = [&](Proof::Id id) {
      return proof != nullptr ? std::optional(Premise(*proof, id, constraint.guard)) : std::nullopt;
    };
    halves_[0].form.assign(sum_, Side::true_literals, premise(sides_.at_most));
    halves_[1].form.assign(sum_, Side::false_literals, premise(sides_.at_least));
    for (Half& half : halves_) half.count = half.form.as_cardinality();
  }

  /// Writes all of a half that needs no scheme.
  void prepare(Half& half, const AtMostOneGroups* groups, Builder& out) {
    forbid_too_heavy(half.form, out);
    half.grouped = !half.count && groups != nullptr && weighted::regroup(half.form, *groups, out);
    if (half.grouped) forbid_too_heavy(half.form, out);
    if (half.count && half.form.groups() > 0) write_cardinality(half.form, *half.count, out);
  }

  static void forbid_too_heavy(const NormalForm& form, Builder& out) {
    if (form.bound() < 0) out.forbid();
    for (const Lit lit : form.too_heavy()) out.forbid(lit);
  }

  void write_cardinality(NormalForm& form, std::int64_t count, Builder& out) {
    const std::vector<Lit> literals = literals_of(form.terms());
    const Constraint constraint{literals, 0, count, out.guard()};
    // Naive could write for ever.
    if (cardinality_.size(Shape::of(constraint)).clauses > max_weighted_clauses) {
      refuse(cardinality_.plan(Shape::of(constraint)).at_most->name);
    }
    Meanings* const meanings = out.meanings();
    if (!meanings) return cardinality_.encode(constraint, out.pool(), out.sink());
    form.premise()->count(form, count);
    meanings->pass_on();
    cardinality_.encode(constraint, out.pool(), meanings->sink());
    meanings->keep_steps();
  }

  const WeightedEncoding* write_halves(Builder& out) {
    auto& [upper, lower] = halves_;
    if (upper.needs_scheme() && lower.needs_scheme()) {
      const WeightedEncoding& first = plan(upper.form);
      const bool grouped = upper.grouped || lower.grouped;
      if (!grouped && scheme_of(first).write_range(sum_, sides_, out)) return &first;
      write(first, upper.form, out);
      return write(plan(lower.form), lower.form, out);
    }
    Half& half = upper.needs_scheme() ? upper : lower;
    if (half.needs_scheme() && !half.grouped) turn_terms_into_guard(half, out);
    return half.needs_scheme() ? write(plan(half.form), half.form, out) : nullptr;
  }

  const WeightedEncoding* write(const WeightedEncoding& planned, NormalForm& form, Builder& out) {
    if (Meanings* const meanings = out.meanings()) {
      require_certified(planned);
      meanings->start_bound(form.premise()->id(), out.guard());
    }
    scheme_of(planned).write(form, out);
    return &planned;
  }

  /// A "big M" term only switches the rest on, so it need not be added up.
  void turn_terms_into_guard(Half& half, Builder& out) {
    std::vector<Lit> conditions = half.form.take_conditions();
    if (conditions.empty()) return;
    if (out.guard()) conditions.push_back(*out.guard());
    const Lit all = conditions.size() == 1 ? conditions.front() : out.fresh();
    if (conditions.size() > 1) {
      for (Lit& condition : conditions) condition = ~condition;
      conditions.push_back(all);
      out.define(conditions);
      if (half.form.premise()) half.form.premise()->join_conditions(all, half.form);
    }
    out.set_guard(all);
    half.count = half.form.as_cardinality();
    if (!accepts(half)) half.count.reset();
    prepare(half, nullptr, out);
  }

  const WeightedEncoding* named_;
  std::map<const WeightedEncoding*, std::unique_ptr<weighted::Scheme>> schemes_;
  ConstraintEncoder cardinality_;
  PositiveSum sum_;
  weighted::Sides sides_;
  std::array<Half, 2> halves_;
};

WeightedEncoder::WeightedEncoder(const WeightedEncoding* encoding, ConstraintEncoder cardinality)
    : state_(std::make_unique<State>(encoding, std::move(cardinality))) {}
WeightedEncoder::WeightedEncoder(WeightedEncoder&&) noexcept = default;
WeightedEncoder& WeightedEncoder::operator=(WeightedEncoder&&) noexcept = default;
WeightedEncoder::~WeightedEncoder() = default;

bool WeightedEncoder::accepts(const WeightedConstraint& constraint) const {
  return state_->accepts(constraint);
}

namespace {

int highest_variable(const WeightedConstraint& constraint) {
  int highest = constraint.guard ? constraint.guard->var().number() : 0;
  for (const WeightedLit& term : constraint.terms) {
    highest = std::max(highest, term.literal.var().number());
  }
  return highest;
}

}  // namespace

FormulaSize WeightedEncoder::size(const WeightedConstraint& constraint,
                                  const AtMostOneGroups* groups) {
  const int inputs = highest_variable(constraint);
  VariablePool pool(inputs);
  weighted::Tally tally;
  state_->encode(constraint, pool, tally, groups);
  return tally.size(pool.used() - inputs);
}

const WeightedEncoding* WeightedEncoder::encode(const WeightedConstraint& constraint,
                                                VariablePool& pool, ClauseSink& sink,
                                                const AtMostOneGroups* groups) {
  if (const int highest = highest_variable(constraint); highest > 0) pool.claim(Var(highest));
  return state_->encode(constraint, pool, sink, groups);
}

}  // namespace amk
