#include <amk/engine/translation.hpp>
#include <amk/problems/row_text.hpp>
#include <amk/simplify/simplify.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace amk {
namespace {

ClauseStore clauses_of(const Plan& plan) {
  ClauseStore clauses;
  clauses.reserve(plan.size);
  encode(plan, clauses);
  return clauses;
}

int last_variable(const Model& model, const Plan& plan) {
  VariablePool pool(model.variables);
  pool.fresh_block(plan.size.aux_vars);
  return pool.used();
}

BooleanModel without_integers(const Model& stated, const Policy& policy, const Context& context) {
  if (stated.integers.empty()) return BooleanModel(stated);
  if (!policy.has_formula()) throw InputError("Native answers one question about integers");
  BooleanModel booleans = context.during(
      Phase::encode, [&] { return BooleanModel(stated, policy.integer, context.max_literals); });
  for (const std::string& choice : booleans.choices()) context.say(choice);
  return booleans;
}

/// Passes clauses on under the numbers from before packing.
class Unpacker final : public ClauseSink {
 public:
  Unpacker(const PackedModel& packed, ClauseSink& sink) : packed_(packed), sink_(sink) {}

  void make_room(std::size_t words) override {
    const std::span<std::int32_t> filled(buffer_.data(), cursor_);
    for (std::int32_t& word : filled) word = word == 0 ? 0 : packed_.unpack(Lit(word)).dimacs();
    sink_.add_clauses(filled);
    buffer_.resize(std::max({buffer_.size(), words, std::size_t{1} << 16}));
    cursor_ = buffer_.data();
    limit_ = cursor_ + buffer_.size();
  }

 private:
  const PackedModel& packed_;
  ClauseSink& sink_;
  std::vector<std::int32_t> buffer_;
};

}  // namespace

Translation::Translation(const Model& stated, FlatModel::Use use, bool may_pack,
                         const Policy& policy, const Context& context)
    : stated_(stated),
      policy_(policy),
      context_(context),
      booleans_(without_integers(stated, policy, context)),
      flat_(booleans_.model(), use) {
  policy.require_fit(flat_.model());
  if (may_pack && !packed_.emplace(flat_.model()).is_packed()) packed_.reset();
  if (policy.order == Order::given) return;
  ordered_ =
      context.during(Phase::encode, [&] { return reordered(model(), policy.order, policy.seed); });
}

const Model& Translation::model() const {
  if (ordered_) return *ordered_;
  return packed_ ? packed_->model() : flat_.model();
}

Facts Translation::simplify(bool solution_will_do) const {
  if (!policy_.simplifies()) return {};
  const auto load = [&](const Model& rows, ObservedSolver& solver) {
    const Plan plan = make_plan(rows, {}, policy_.for_any_count(), context_);
    require_within(plan.size, context_.max_literals);
    solver.load(clauses_of(plan), last_variable(rows, plan));
  };
  try {
    Facts facts = context_.during(Phase::simplify, [&] {
      return amk::simplify(
          {model(), context_, policy_.simplifies_weights(), solution_will_do, load});
    });
    for (const Fact& fact : facts) tell(fact);
    return facts;
  } catch (const LimitError&) {
    return {};
  }
}

void Translation::tell(const Fact& fact) const {
  constexpr std::size_t most_named = 3;
  if (!context_.explain) return;
  std::vector<std::string> names;
  for (const Row row : fact.reason.value_or(std::vector<Row>())) {
    if (names.size() == most_named) {
      names.push_back(fmt::format("and {} more", fact.reason->size() - most_named));
      break;
    }
    const std::optional<RowId> id = flat_.origin(row);
    names.push_back(id                         ? describe(booleans_.model(), *id)
                    : row == model().bound_row ? "the bound"
                                               : "a product");
  }
  context_.say(fmt::format("{}: {}{}{}", fact.pass, fact.statement, names.empty() ? "" : ", by ",
                           fmt::join(names, ", ")));
}

Plan Translation::plan(const Facts& facts) const {
  const auto plan_with = [&](const Facts& used) {
    return context_.during(Phase::encode, [&] {
      return make_plan(model(), used, used.empty() ? policy_ : policy_.for_any_count(), context_);
    });
  };
  std::optional<Plan> plan;
  try {
    if (!facts.empty()) require_within(plan.emplace(plan_with(facts)).size, context_.max_literals);
  } catch (const LimitError&) {
    context_.say("with these facts the formula is past the limit, so they are left out");
    plan.reset();
  }
  if (!plan) plan = plan_with({});
  context_.admit(plan->size, model().variables);
  if (context_.explain) std::ranges::for_each(describe(*plan), context_.explain);
  return std::move(*plan);
}

void Translation::load(const Plan& plan, ObservedSolver& solver) const {
  const int variables = last_variable(model(), plan);
  solver.load(context_.during(Phase::encode, [&] { return clauses_of(plan); }), variables);
}

int Translation::highest_variable(const Plan& plan) const {
  return last_variable(flat_.model(), plan);
}

void Translation::write(const Plan& plan, ClauseSink& sink) const {
  context_.during(Phase::encode, [&] {
    if (!packed_) return static_cast<void>(encode(plan, sink));
    Unpacker unpacker(*packed_, sink);
    encode(plan, unpacker);
    unpacker.make_room(0);
  });
}

Assignment Translation::restore(const Assignment& values) const {
  Assignment restored =
      booleans_.restore(flat_.restore(packed_ ? packed_->unpack(values) : values));
  if (const auto violation = find_violation(stated_, restored))
    throw WrongAnswer("in the solver's model, " + *violation);
  return restored;
}

}  // namespace amk
