#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/encoders/weighted/parts/tally.hpp>

#include <algorithm>

namespace amk {
namespace {

/// More are only counted, and written anew later, so that memory stays bounded.
constexpr std::size_t most_kept_words = 32'000'000;

}  // namespace

bool ModelEncoder::accepts(const Model& model) const {
  for (const Constraint constraint : model.constraints) {
    if (!counters_.accepts(Shape::of(constraint))) return false;
  }
  if (counters_.accepts({4, 0, 2})) return true;  // it takes any bound
  const WeightedEncoder encoder(weighted_, counters_.fresh());
  return std::ranges::all_of(model.weighted, [&](const auto& sum) { return encoder.accepts(sum); });
}

ModelPlan ModelEncoder::plan(const Model& model) {
  if (!model.general.empty() || !model.integers.empty() || model.top || model.bound) {
    throw InputError("the model has more than plain rows; lower it with FlatModel first");
  }
  ModelPlan plan;
  plan.size = {0, model.clauses.clauses(), model.clauses.literals()};
  for (const Constraint constraint : model.constraints) {
    const Shape shape = Shape::of(constraint);
    plan.counters.push_back(counters_.plan(shape));
    plan.size += counters_.size(shape);
  }
  if (model.weighted.size() == 0) return plan;
  try {
    plan_sums(model, weighted_, plan);
  } catch (const TooLarge&) {
    if (weighted_ != nullptr) throw;
    plan_sums(model, &smallest_weighted_encoding(), plan);
  }
  return plan;
}

void ModelEncoder::plan_sums(const Model& model, const WeightedEncoding* named,
                             ModelPlan& plan) const {
  const auto clauses = std::make_shared<weighted::Tally>(
      max_literals_ - std::min(max_literals_, plan.size.literals), most_kept_words);
  VariablePool pool(model.variables);
  plan.sums = write_sums(model, named, pool, *clauses);
  const FormulaSize size = clauses->size(pool.used() - model.variables);
  plan.named_for_sums = named;
  plan.size += size;
  plan.sum_variables = size.aux_vars;
  if (clauses->kept_all()) plan.sum_clauses = clauses;
}

std::vector<const WeightedEncoding*> ModelEncoder::write_sums(const Model& model,
                                                              const WeightedEncoding* named,
                                                              VariablePool& pool,
                                                              ClauseSink& sink) const {
  const AtMostOneGroups groups(model);
  WeightedEncoder encoder(named, counters_.fresh());
  std::vector<const WeightedEncoding*> used(model.weighted.size());
  for (std::size_t index = 0; index < used.size(); ++index)
    used[index] = encoder.encode(model.weighted[index], pool, sink, &groups);
  return used;
}

int ModelEncoder::encode(const Model& model, const ModelPlan& plan, ClauseSink& sink) {
  sink.add_clauses(model.clauses.words());
  VariablePool pool(model.variables);
  for (std::size_t index = 0; index < model.constraints.size(); ++index)
    counters_.encode(model.constraints[index], plan.counters[index], pool, sink);
  if (plan.sum_clauses && sink.proof() == nullptr) {
    const int shift = pool.used() - model.variables;
    pool.fresh_block(plan.sum_variables);
    plan.sum_clauses->copy_to(sink, model.variables, shift);
  } else if (!plan.sums.empty()) {
    write_sums(model, plan.named_for_sums, pool, sink);
  }
  return pool.used();
}

FormulaSize ModelEncoder::size(const Model& model) {
  try {
    return plan(model).size;
  } catch (const TooLarge&) {
    if (max_literals_ == uncountable) throw;
    return oversized;
  }
}

}  // namespace amk
