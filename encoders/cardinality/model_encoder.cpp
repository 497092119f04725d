#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/encoders/weighted/bounding/consequences.hpp>
#include <amk/encoders/weighted/parts/tally.hpp>

#include <algorithm>

namespace amk {
namespace {

/// A larger draft is only counted, and written anew later, so that memory stays bounded.
constexpr std::size_t most_kept_words = 32'000'000;

template <class Use>
void count_use(std::vector<Use>& uses, decltype(Use::encoding) encoding) {
  const auto known = std::ranges::find(uses, encoding, &Use::encoding);
  if (known == uses.end()) {
    uses.push_back({encoding, 1});
  } else {
    ++known->constraints;
  }
}

/// Tells whether a draft is still that of the model. An address would not: models change.
std::uint64_t digest(const Model& model) {
  std::uint64_t state = 0;
  const auto mix = [&](auto number) {
    state = (state + static_cast<std::uint64_t>(number) + 1) * 0x9e3779b97f4a7c15;
    state ^= state >> 29;
  };
  const auto mix_bounds = [&](const auto& constraint, std::size_t length) {
    mix(length);
    mix(constraint.at_least);
    mix(constraint.at_most);
    mix(constraint.guard ? constraint.guard->dimacs() : 0);
  };
  mix(model.variables);
  mix(model.clauses.clauses());
  mix(model.constraints.size());
  for (const std::int32_t word : model.clauses.words()) mix(word);
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Constraint constraint = model.constraints[index];
    mix_bounds(constraint, constraint.literals.size());
    for (const Lit lit : constraint.literals) mix(lit.dimacs());
  }
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    const WeightedConstraint constraint = model.weighted[index];
    mix_bounds(constraint, constraint.terms.size());
    for (const auto [weight, literal] : constraint.terms) {
      mix(weight);
      mix(literal.dimacs());
    }
  }
  return state;
}

}  // namespace

/// A model's weighted constraints, encoded with new variables right above the model's own. Their
/// exact size takes all of the planning, so the clauses are kept.
struct ModelEncoder::Draft {
  Draft(const Model& model, const WeightedEncoding* named, ConstraintEncoder cardinality,
        std::uint64_t room)
      : model_digest(digest(model)),
        implied(named ? weighted::Consequences() : weighted::find_consequences(model)),
        groups(model),
        encoder(named, std::move(cardinality)),
        clauses(room, most_kept_words) {
    groups.fix(implied.fixed);
    VariablePool pool(model.variables);
    try {
      write(model, pool, clauses);
      size = clauses.size(pool.used() - model.variables);
    } catch (const TooLarge& error) {
      refusal = error.what();
    }
  }

  void write(const Model& model, VariablePool& pool, ClauseSink& sink) {
    for (const Lit lit : implied.fixed) sink.add(lit);
    const WeightedConstraint help = sum_at_most(implied.bound, implied.terms);
    if (encoder.accepts(help)) encoder.encode(help, pool, sink, &groups);
    uses.clear();
    std::vector<WeightedLit> storage;
    for (std::size_t index = 0; index < model.weighted.size(); ++index) {
      WeightedConstraint constraint = implied.simplified(model.weighted[index], storage);
      // What is left can be a cardinality constraint that an at-most-one encoding refuses.
      if (!implied.fixed.empty() && !encoder.accepts(constraint))
        constraint = model.weighted[index];
      count_use(uses, encoder.encode(constraint, pool, sink, &groups));
    }
  }

  std::uint64_t model_digest;
  weighted::Consequences implied;
  AtMostOneGroups groups;
  WeightedEncoder encoder;
  weighted::Tally clauses;
  std::vector<WeightedUse> uses;
  FormulaSize size = oversized;
  std::string refusal;
};

ModelEncoder::ModelEncoder(const Encoding& encoding, const Encoding* at_most_one,
                           const WeightedEncoding* weighted, std::uint64_t max_literals)
    : encoding_(&encoding),
      at_most_one_(at_most_one),
      weighted_(weighted),
      max_literals_(max_literals),
      cardinality_(encoding, at_most_one) {}
ModelEncoder::ModelEncoder(ModelEncoder&&) noexcept = default;
ModelEncoder& ModelEncoder::operator=(ModelEncoder&&) noexcept = default;
ModelEncoder::~ModelEncoder() = default;

bool ModelEncoder::accepts(const Model& model) const {
  if (!encoding_->max_k) return true;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    if (!cardinality_.accepts(Shape::of(model.constraints[index]))) return false;
  }
  const WeightedEncoder encoder(weighted_, ConstraintEncoder(*encoding_, at_most_one_));
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    if (!encoder.accepts(model.weighted[index])) return false;
  }
  return true;
}

std::vector<ModelEncoder::Use> ModelEncoder::uses(const Model& model) const {
  std::vector<Use> found;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    count_use(found, cardinality_.encoding_for(Shape::of(model.constraints[index])));
  }
  return found;
}

std::vector<ModelEncoder::WeightedUse> ModelEncoder::weighted_uses(const Model& model) {
  if (model.weighted.size() == 0) return {};
  return complete_draft(model).uses;
}

FormulaSize ModelEncoder::unweighted_size(const Model& model) {
  FormulaSize total{0, model.clauses.clauses(), model.clauses.literals()};
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    total += cardinality_.size(Shape::of(model.constraints[index]));
  }
  return total;
}

FormulaSize ModelEncoder::weighted_size(const Model& model) {
  if (model.weighted.size() == 0) return {};
  // Without a limit, no size would tell the caller that there is no formula.
  return (max_literals_ == uncountable ? complete_draft(model) : draft(model)).size;
}

FormulaSize ModelEncoder::size(const Model& model) {
  return unweighted_size(model) += weighted_size(model);
}

ModelEncoder::Draft& ModelEncoder::draft(const Model& model) {
  if (draft_ && draft_->model_digest == digest(model)) return *draft_;
  const std::uint64_t room =
      max_literals_ - std::min(max_literals_, unweighted_size(model).literals);
  const auto draft_with = [&](const WeightedEncoding* encoding) {
    draft_.reset();
    draft_ =
        std::make_unique<Draft>(model, encoding, ConstraintEncoder(*encoding_, at_most_one_), room);
  };
  draft_with(weighted_);
  if (draft_->size == oversized && !weighted_) draft_with(&smallest_weighted_encoding());
  return *draft_;
}

ModelEncoder::Draft& ModelEncoder::complete_draft(const Model& model) {
  Draft& found = draft(model);
  if (found.size == oversized) throw TooLarge(found.refusal);
  return found;
}

void ModelEncoder::encode_weighted(const Model& model, VariablePool& pool, ClauseSink& sink) {
  if (model.weighted.size() == 0) return;
  Draft& found = complete_draft(model);
  if (found.clauses.kept_all()) {
    const int shift = pool.used() - model.variables;
    pool.fresh_block(found.size.aux_vars);
    found.clauses.copy_to(sink, model.variables, shift);
  } else {
    found.write(model, pool, sink);
  }
}

int ModelEncoder::encode(const Model& model, ClauseSink& sink) {
  // A refusal comes before anything is written.
  if (model.weighted.size() > 0) complete_draft(model);
  sink.add_clauses(model.clauses.words());
  VariablePool pool(model.variables);
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    encode(model.constraints[index], pool, sink);
  }
  encode_weighted(model, pool, sink);
  draft_.reset();
  return pool.used();
}

}  // namespace amk
