#include <amk/cnf/errors.hpp>
#include <amk/solvers/z3_solver.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <new>
#include <set>
#include <utility>

namespace amk {
namespace {

constexpr const char* native_option = "cardinality.solver";
/// Lets Z3 eliminate variables. It cannot bring them back, so later clauses would be misread.
constexpr const char* elimination_option = "override_incremental";
constexpr unsigned no_limit = std::numeric_limits<unsigned>::max();

template <class Number>
std::optional<Number> parse(const std::string& text) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

unsigned milliseconds(double seconds) {
  return static_cast<unsigned>(std::clamp(std::ceil(seconds * 1000), 1.0, double{no_limit}));
}

bool speaks_of_memory(std::string_view message) {
  // Only the first line counts: a list of parameters may follow, max_memory among them.
  message = message.substr(0, message.find('\n'));
  return message.ends_with("memory") || message.ends_with("memory exceeded") ||
         message.ends_with("memout") || message.ends_with("memory)") ||
         message.ends_with("bad_alloc");
}

/// Z3 reports a full memory as one more error message.
void throw_on_error(Z3_context context, Z3_error_code code) {
  if (code == Z3_MEMOUT_FAIL || speaks_of_memory(Z3_get_error_msg(context, code))) {
    throw std::bad_alloc();
  }
}

}  // namespace

Z3Solver::Z3Solver(const SolverOptions& options, const std::string& logic)
    : solver_(logic.empty() ? z3::solver(context_) : z3::solver(context_, logic.c_str())),
      params_(context_),
      is_sat_core_(logic == "QF_FD") {
  Z3_set_error_handler(context_, throw_on_error);
  params_.set("ctrl_c", false);  // or check() swallows the signal
  for (const auto& [name, text] : options) set(name, text);
  restart(false);
}

void Z3Solver::set(const std::string& name, const std::string& text) {
  if (name.ends_with("timeout") || name.ends_with("max_conflicts")) {
    throw InputError(fmt::format("Z3's option {} is amk's to set; use amk's time limit", name));
  }
  if (name.ends_with(elimination_option)) must_eliminate_ = text == "true";
  try {
    if (text == "true" || text == "false") {
      params_.set(name.c_str(), text == "true");
    } else if (const auto whole = parse<unsigned>(text)) {
      params_.set(name.c_str(), *whole);
    } else if (const auto real = parse<double>(text)) {
      params_.set(name.c_str(), *real);
    } else {
      params_.set(name.c_str(), context_.str_symbol(text.c_str()));
    }
    solver_.set(params_);
    solver_.assertions();  // Z3 checks parameters only once the real solver exists
  } catch (const z3::exception& error) {
    const std::string_view message = error.msg();
    throw InputError(fmt::format("Z3 refuses the option {}={}: {}", name, text,
                                 message.substr(0, message.find('\n'))));
  }
}

void Z3Solver::restart(bool eliminates) {
  eliminates_ = is_sat_core_ && must_eliminate_.value_or(eliminates);
  has_solved_ = false;
  terms_.clear();
  solver_.reset();
  if (is_sat_core_) params_.set(elimination_option, eliminates_);
  solver_.set(params_);
  // The real solver is built on first use, which is not part of loading a formula.
  solver_.assertions();
}

void Z3Solver::reset() { restart(false); }

void Z3Solver::expect_one_formula() { restart(true); }

void Z3Solver::require_incremental() const {
  if (!eliminates_) return;
  throw InputError(fmt::format("under {}, Z3 solves one formula only", elimination_option));
}

/// Z3 only queues assertions, and would turn them into clauses within check(). push() has it do so
/// now. Its default solver would take that for incremental use, and search differently.
void Z3Solver::finish_loading() {
  if (has_solved_) return require_incremental();
  if (!is_sat_core_) return;
  solver_.push();
  solver_.pop();
}

const z3::expr& Z3Solver::term(Lit lit) const {
  return terms_[2 * static_cast<std::size_t>(lit.var().number() - 1) + (lit.negative() ? 1 : 0)];
}

void Z3Solver::load(const ClauseStore& clauses, int variables) {
  terms_.reserve(2 * static_cast<std::size_t>(variables));
  for (int var = static_cast<int>(terms_.size() / 2) + 1; var <= variables; ++var) {
    terms_.push_back(context_.constant(context_.int_symbol(var), context_.bool_sort()));
    terms_.push_back(!terms_.back());
  }
  std::vector<Z3_ast> disjuncts;
  clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    disjuncts.clear();
    for (const std::int32_t word : clause) disjuncts.push_back(term(Lit(word)));
    const auto size = static_cast<unsigned>(clause.size());
    Z3_ast ast = size == 0 ? Z3_mk_false(context_) : Z3_mk_or(context_, size, disjuncts.data());
    context_.check_error();
    require(z3::expr(context_, ast));
  });
  finish_loading();
}

void Z3Solver::load_sums(std::vector<NativeSum>& sums) {
  for (const NativeSum& sum : sums) add(sum);
  finish_loading();
}

void Z3Solver::load_terms(std::vector<const z3::expr*>& terms) {
  for (const z3::expr* assertion : terms) solver_.add(*assertion);
  finish_loading();
}

void Z3Solver::add(const NativeSum& sum) {
  const auto& [literals, at_least, at_most, guard, weights] = sum;
  const auto state = [&](const z3::expr& fact) {
    require(sum.guard ? term(~*sum.guard) || fact : fact);
  };
  if (!weights.empty()) return state(weighted_fact(sum));
  const auto count = static_cast<std::int64_t>(literals.size());
  // Settling trivial bounds also keeps empty lists, on which Z3 aborts, away from it.
  if (at_least > std::min(count, at_most) || at_most < 0) return state(context_.bool_val(false));
  z3::expr_vector terms(context_);
  for (const Lit lit : literals) terms.push_back(term(lit));
  if (at_least > 0) state(z3::atleast(terms, static_cast<unsigned>(at_least)));
  if (at_most < count) state(z3::atmost(terms, static_cast<unsigned>(at_most)));
}

z3::expr Z3Solver::weighted_fact(const NativeSum& sum) {
  z3::expr_vector literals(context_);
  z3::expr_vector values(context_);
  std::vector<int> small_weights;
  __int128 reach = 0;
  for (std::size_t index = 0; index < sum.literals.size(); ++index) {
    const std::int64_t weight = sum.weights[index];
    literals.push_back(term(sum.literals[index]));
    values.push_back(z3::ite(literals.back(), context_.int_val(weight), context_.int_val(0)));
    small_weights.push_back(static_cast<int>(weight));
    reach += weight < 0 ? -__int128{weight} : weight;
  }
  if (sum.at_least > reach || sum.at_most < -reach) return context_.bool_val(false);
  // Z3's pseudo-Boolean terms take 32 bits. It finds larger sums in arithmetic.
  const bool is_small = reach <= std::numeric_limits<int>::max();
  z3::expr fact = context_.bool_val(true);
  if (sum.at_least > -reach) {
    fact = is_small ? z3::pbge(literals, small_weights.data(), static_cast<int>(sum.at_least))
                    : z3::sum(values) >= context_.int_val(sum.at_least);
  }
  if (sum.at_most < reach) {
    fact =
        fact && (is_small ? z3::pble(literals, small_weights.data(), static_cast<int>(sum.at_most))
                          : z3::sum(values) <= context_.int_val(sum.at_most));
  }
  return fact;
}

std::vector<Lit> Z3Solver::core(std::vector<Lit> assumptions) {
  // Z3 may give an empty core for a literal and its negation, if the clauses fix that variable.
  const std::set<Lit> assumed(assumptions.begin(), assumptions.end());
  for (const Lit lit : assumptions) {
    if (assumed.contains(~lit)) return {lit, ~lit};
  }
  std::set<unsigned> failed;
  for (const z3::expr& assumption : solver_.unsat_core()) failed.insert(assumption.id());
  std::erase_if(assumptions, [&](Lit lit) { return !failed.contains(term(lit).id()); });
  return assumptions;
}

void Z3Solver::set_limits(const SolveLimits& limits) {
  z3::params params(context_);
  params.set("timeout", limits.seconds ? milliseconds(*limits.seconds) : no_limit);
  params.set("max_conflicts",
             limits.conflicts ? static_cast<unsigned>(*limits.conflicts) : no_limit);
  solver_.set(params);
  limited_ = limits.seconds || limits.conflicts;
}

Answer Z3Solver::solve(std::span<const Lit> assumptions) {
  if (!assumptions.empty()) require_incremental();
  has_solved_ = true;
  z3::expr_vector assumed(context_);
  for (const Lit lit : assumptions) assumed.push_back(term(lit));
  const z3::check_result result = assumed.empty() ? solver_.check() : solver_.check(assumed);
  if (result != z3::unknown) return result == z3::sat ? Answer::sat : Answer::unsat;
  const std::string reason = solver_.reason_unknown();
  if (speaks_of_memory(reason)) throw std::bad_alloc();
  // The wording of a reached limit differs between versions.
  if (!limited_) throw SolverError("Z3 gave up: " + reason);
  return Answer::unknown;
}

Assignment Z3Solver::model() {
  const z3::model found = smt_model();
  Assignment values(static_cast<int>(terms_.size() / 2));
  for (int var = 1; var <= values.variables(); ++var) {
    if (found.eval(term(Var(var)), true).is_true()) values.make_true(Var(var));
  }
  return values;
}

Effort Z3Solver::effort() {
  // Z3 leaves out a zero, may repeat a key, and counts propagations by the length of the clause.
  std::uint64_t conflicts = 0;
  std::uint64_t decisions = 0;
  std::uint64_t propagations = 0;
  const z3::stats stats = solver_.statistics();
  for (unsigned index = 0; index < stats.size(); ++index) {
    std::string key = stats.key(index);
    if (key.starts_with("sat ")) key.erase(0, 4);
    if (!stats.is_uint(index)) continue;
    if (key == "conflicts") conflicts += stats.uint_value(index);
    if (key == "decisions") decisions += stats.uint_value(index);
    if (key.starts_with("propagations")) propagations += stats.uint_value(index);
  }
  return {conflicts, decisions, propagations};
}

extern constinit const SolverLibrary z3_library{
    "z3",
    [] {
      unsigned major = 0;
      unsigned minor = 0;
      unsigned build = 0;
      unsigned revision = 0;
      Z3_get_version(&major, &minor, &build, &revision);
      return fmt::format("{}.{}.{}", major, minor, build);
    },
    [] { return SolverOptions{{"logic", "QF_FD"}}; },
    [](const SolverOptions& options) -> std::unique_ptr<Solver> {
      return std::make_unique<Z3Solver>(options);
    },
    [](const SolverOptions& options) -> std::unique_ptr<Solver> {
      SolverOptions native = options;
      native[native_option] = "true";
      return std::make_unique<Z3Solver>(native);
    },
    native_option,
    true,
    make_z3_optimizer};

}  // namespace amk
