#include <amk/encoders/weighted/choice.hpp>
#include <amk/encoders/weighted/parts/tally.hpp>
#include <amk/engine/auto.hpp>
#include <amk/engine/plan.hpp>

#include <fmt/format.h>

#include <map>

namespace amk {
namespace {

/// Under Auto, what the probe leaves keeps its tree if a totalizer is worth its size. Otherwise it
/// is an ordinary row, in the tree's order.
void place_rest(const Fact::Rewritten& fact, const Policy& policy, Model& model, Plan& plan) {
  const bool is_named = policy.weighted && fact.row.kind == Row::Kind::weighted;
  const WeightedEncoding* const exact =
      policy.is_auto() && !is_named
          ? choose_exact_bound(fact.rest, fact.room, fact.room, fact.worthwhile_clauses)
          : nullptr;
  if (exact != nullptr) return plan.trees.push_back({fact.rest, fact.room, exact});
  model.weighted.add(sum_at_most(fact.room, fact.rest.terms()));
}

void note_reasons(Plan& plan, const Policy& policy, const Tuning::Counters& tuning) {
  std::map<std::string_view, std::string> by_reason;
  for (const Constraint row : plan.model->constraints) {
    const Shape shape = Shape::of(row);
    if (shape.trivial() || (policy.at_most_one && shape.within(1))) continue;
    const auto [encoding, reason] =
        choose_counter(shape.n, std::min(shape.most_true(), shape.most_false()), tuning);
    if (by_reason.contains(reason)) continue;
    by_reason[reason] =
        fmt::format("{} for {} and the like, because {}", encoding->name, to_string(shape), reason);
  }
  for (const auto& [reason, text] : by_reason) plan.reasons.push_back(text);
}

ConstraintEncoder counters_by_auto(Plan& plan, const Policy& policy, const Context& context) {
  const Tuning::Counters& tuning = context.tuning.counters;
  if (std::optional<Model> aligned = with_aligned_counters(*plan.model, tuning)) {
    plan.model = std::make_shared<Model>(std::move(*aligned));
    plan.reasons.emplace_back(
        "constraints over the same variables get one order, so that their counters line up");
  }
  if (!are_totalizers_affordable(*plan.model, context.max_literals, tuning)) {
    plan.reasons.emplace_back("Compact throughout, because the whole formula is large");
    return ConstraintEncoder(default_encoding(), policy.at_most_one);
  }
  if (context.comment) note_reasons(plan, policy, tuning);
  const auto rule = [tuning](std::int64_t n, std::int64_t k) {
    return choose_counter(n, k, tuning).encoding;
  };
  return ConstraintEncoder(rule, policy.at_most_one);
}

void encode_trees(const Plan& plan, VariablePool& pool, ClauseSink& sink) {
  for (const auto& [sum, at_most, encoding] : plan.trees) {
    IncrementalBound bound(*encoding, sum, at_most, pool, sink);
    for (const Lit literal : bound.at_most(at_most)) sink.add(literal);
  }
}

}  // namespace

Plan make_plan(const Model& model, const Facts& facts, const Policy& policy,
               const Context& context) {
  Plan plan;
  plan.model = {std::shared_ptr<void>(), &model};
  if (!facts.empty()) {
    Model changed = with_facts(model, facts, context.proof);
    for (const Fact& fact : facts) {
      if (const auto* const rewritten = std::get_if<Fact::Rewritten>(&fact.claim))
        place_rest(*rewritten, policy, changed, plan);
    }
    plan.model = std::make_shared<Model>(std::move(changed));
  }
  plan.encoder = std::make_shared<ModelEncoder>(
      policy.is_auto() ? counters_by_auto(plan, policy, context)
                       : ConstraintEncoder(*policy.cardinality, policy.at_most_one),
      policy.weighted, context.max_literals);
  plan.rows = plan.encoder->plan(*plan.model);

  VariablePool pool(plan.model->variables);
  weighted::Tally trees;
  encode_trees(plan, pool, trees);
  plan.size = trees.size(pool.used() - model.variables) += plan.rows.size;
  return plan;
}

int encode(const Plan& plan, ClauseSink& sink) {
  VariablePool pool(plan.encoder->encode(*plan.model, plan.rows, sink));
  encode_trees(plan, pool, sink);
  return pool.used();
}

std::vector<std::string> describe(const Plan& plan) {
  std::vector<std::string> lines;
  const auto add_counts = [&](const auto& encodings, std::string_view kind, std::string_view none) {
    std::map<std::string_view, std::size_t> counts;
    for (const auto* const encoding : encodings) ++counts[encoding ? encoding->name : ""];
    for (const auto& [name, count] : counts) {
      const std::string rows = fmt::format("{} constraint{}", count, count == 1 ? "" : "s");
      lines.push_back(name.empty() ? fmt::format("no {}: {} {}", kind, rows, none)
                                   : fmt::format("{} {}: {}", kind, name, rows));
    }
  };
  std::vector<const Encoding*> counters;
  counters.reserve(plan.rows.counters.size());
  for (const auto& [at_most, at_least] : plan.rows.counters)
    counters.push_back(at_most == &default_encoding() ? at_least : at_most);
  add_counts(counters, "encoding", "that plain clauses say");
  add_counts(plan.rows.sums, "weighted encoding", "in which the weights do not matter");
  for (const auto& [sum, at_most, encoding] : plan.trees) {
    lines.push_back(fmt::format("encoding {} on the probe's tree: at most {} of {} parts",
                                encoding->name, at_most, sum.parts().size()));
  }
  if (lines.empty()) lines.emplace_back("no encoding: the model has only clauses");
  for (const std::string& reason : plan.reasons) lines.push_back("Auto: " + reason);
  return lines;
}

}  // namespace amk
