#include <amk/engine/proof/certificate.hpp>
#include <amk/engine/translation.hpp>
#include <amk/problems/renumber.hpp>
#include <amk/problems/row_text.hpp>
#include <amk/problems/stated_rows.hpp>
#include <amk/simplify/simplify.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace amk {
namespace {

ClauseStore clauses_of(const Plan& plan, Proof* proof) {
  ClauseStore clauses;
  clauses.certify_in(proof);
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
  const auto lower = [&] { return BooleanModel(stated, policy.integer, context.max_literals); };
  if (stated.integers.empty()) return lower();
  if (!policy.has_formula()) throw InputError("Native finds one solution of a model with integers");
  BooleanModel booleans = context.during(Phase::encode, lower);
  for (const std::string& choice : booleans.choices()) context.say(choice);
  return booleans;
}

bool have_same_goal(const IntegerModel& a, const IntegerModel& b) {
  if (!a.objective || !b.objective) return !a.objective && !b.objective;
  const auto same = [](IntTerm x, IntTerm y) {
    return x.coefficient == y.coefficient && x.variable == y.variable;
  };
  return std::ranges::equal(a.objective->terms, b.objective->terms, same) &&
         a.objective->constant == b.objective->constant &&
         a.objective->maximize == b.objective->maximize;
}

/// Encodings are chosen by the rows at hand, and a resource may raise the bound on a schedule's
/// cost. So many new rows, or such a one, are worth a new formula.
bool is_worth_new_formula(const Model& earlier, std::span<const IntegerRow> new_rows) {
  const auto is_resource = [](const IntegerRow& row) {
    return std::holds_alternative<DisjunctiveRow>(row.rule) ||
           std::holds_alternative<CumulativeRow>(row.rule);
  };
  const RowCounts counts = earlier.row_counts();
  return new_rows.size() >
             std::reduce(counts.begin(), counts.end(), earlier.integers.rows.size()) ||
         (earlier.integers.objective && std::ranges::any_of(new_rows, is_resource));
}

}  // namespace

Translation::Translation(const Model& stated, FlatModel::Use use, bool may_pack,
                         const Policy& policy, const Context& context)
    : first_(stated),
      policy_(policy),
      context_(context),
      booleans_(without_integers(stated, policy, context)),
      flat_(booleans_.model(), use) {
  policy.require_fit(flat_.model());
  if (may_pack && !packed_.emplace(flat_.model()).is_packed()) packed_.reset();
  if (context.certificate != nullptr) {
    const auto numbers = packed_ ? packed_->original_numbers() : std::span<const int>();
    context.proof = context.during(Phase::encode,
                                   [&] { return &context.certificate->begin(model(), numbers); });
  }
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
  if (context_.proof != nullptr) step_before_passes_ = context_.proof->latest();
  const auto load = std::bind_front(&Translation::load_rows, this);
  try {
    Facts facts = context_.during(Phase::simplify, [&] {
      return amk::simplify(
          {model(), context_, policy_.simplifies_weights(), solution_will_do, load});
    });
    for (const Fact& fact : facts) tell(fact);
    return facts;
  } catch (const LimitError&) {
    forget_facts();
    return {};
  }
}

/// The formula will give the passes' new variables other meanings.
void Translation::forget_facts() const {
  if (context_.proof != nullptr)
    context_.proof->erase_between(step_before_passes_, context_.proof->latest());
}

void Translation::tell(const Fact& fact) const {
  constexpr std::size_t most_named = 3;
  if (!context_.comment) return;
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
    forget_facts();
  }
  if (!plan) plan = plan_with({});
  context_.admit(plan->size, model().variables);
  if (context_.comment) std::ranges::for_each(describe(*plan), context_.comment);
  return std::move(*plan);
}

void Translation::load(const Plan& plan, ObservedSolver& solver) const {
  const int variables = last_variable(model(), plan);
  solver.load(context_.during(Phase::encode, [&] { return clauses_of(plan, context_.proof); }),
              variables);
}

void Translation::load_rows(const Model& rows, ObservedSolver& solver) const {
  if (!policy_.has_formula()) {
    solver.load({}, rows.variables);
    return solver.load_natively(rows);
  }
  context_.during(Phase::encode, [&] {
    const Plan plan = make_plan(rows, {}, policy_.for_any_count(), context_);
    require_within(plan.size, context_.max_literals);
    solver.load(clauses_of(plan, context_.proof), last_variable(rows, plan));
  });
}

int Translation::highest_variable(const Plan& plan) const {
  return last_variable(flat_.model(), plan);
}

void Translation::write(const Plan& plan, ClauseSink& sink) const {
  context_.during(Phase::encode, [&] {
    if (!packed_) return static_cast<void>(encode(plan, sink));
    BufferedSink unpacker([&](std::span<std::int32_t> words) {
      for (std::int32_t& word : words) word = word == 0 ? 0 : packed_->unpack(Lit(word)).dimacs();
      sink.add_clauses(words);
    });
    encode(plan, unpacker);
    unpacker.flush();
  });
}

Model Translation::model_to_optimize() const {
  if (!model().bound_row) return model();
  Model flat = FlatModel(booleans_.model(), FlatModel::Use::optimize).model();
  return packed_ ? packed_->pack(std::move(flat)) : flat;
}

std::optional<Lit> Translation::find(Lit stated) const {
  const int number = stated.var().number();
  if (const auto found = placed_.find(number); found != placed_.end())
    return stated.negative() ? ~found->second : Lit(found->second);
  if (number > first_.variables) return std::nullopt;
  return packed_ ? packed_->pack(stated) : stated;
}

Lit Translation::place(Lit stated, VariablePool& pool) {
  if (!find(stated)) placed_.emplace(stated.var().number(), pool.fresh());
  return *find(stated);
}

std::vector<Lit> Translation::literals_for(Int x, Value value) const {
  std::vector<Lit> literals = booleans_.literals_for(x, value);
  if (!packs_integers()) return literals;
  std::erase_if(literals, [&](Lit literal) { return !packed_->pack(literal); });
  for (Lit& literal : literals) literal = *packed_->pack(literal);
  return literals;
}

std::optional<Model> Translation::grow(const Model& later, int variables) {
  const bool has_new_costs = stated_->objective != later.objective ||
                             stated_->cost_sizes.soft_rows != later.cost_sizes.soft_rows;
  if (has_new_costs && (later.top || later.bound)) return std::nullopt;
  if (!later.integers.empty() && (policy_.native || packs_integers())) return std::nullopt;
  Model rows = with_later_rows(later, *stated_);
  if (!have_same_goal(stated_->integers, later.integers) ||
      is_worth_new_formula(*stated_, rows.integers.rows)) {
    return std::nullopt;
  }
  if (!has_new_costs) {
    rows.soft = {};
    std::erase_if(rows.general, [](const GeneralRow& row) { return row.weight.has_value(); });
    rows.objective.reset();
    rows.top = rows.bound = std::nullopt;
  }
  VariablePool pool(variables);
  rows = renumbered(std::move(rows), 0, [&](int old) { return place(Lit(old), pool).dimacs(); });
  rows.variables = pool.used();
  if (!context_.during(Phase::encode, [&] { return booleans_.lower_later(rows); }))
    return std::nullopt;
  stated_ = &later;
  return FlatModel(rows, FlatModel::Use::optimize).model();
}

Assignment Translation::restore(const Assignment& values) const {
  const Assignment unpacked = packed_ ? packed_->unpack(values) : values;
  Assignment own(stated_->variables);
  for (int number = 1; number <= first_.variables; ++number) {
    if (unpacked[Var(number)]) own.make_true(Var(number));
  }
  // Local search knows only the variables of its rows.
  for (const auto& [number, variable] : placed_) {
    if (variable.number() <= values.variables() && values[variable]) own.make_true(Var(number));
  }
  own.integers = booleans_.integers_in(packs_integers() ? unpacked : values);
  if (const auto violation = find_violation(*stated_, own))
    throw WrongAnswer("in the solver's model, " + *violation);
  return own;
}

}  // namespace amk
