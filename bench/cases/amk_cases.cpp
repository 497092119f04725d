#include <amk/bench/cases/amk_cases.hpp>
#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/cases/chosen_policies.hpp>
#include <amk/bench/cases/encode_job.hpp>
#include <amk/bench/cases/suites.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/cnf/names.hpp>
#include <amk/engine/session.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/readers/read_model.hpp>
#include <amk/problems/workloads/integer_workloads.hpp>
#include <amk/support/shell.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <set>

namespace amk {
namespace {

namespace fs = std::filesystem;

using ModelSource = std::function<std::shared_ptr<const Model>()>;

std::shared_ptr<const Model> flat_model_of(const std::shared_ptr<const Model>& stated) {
  using enum FlatModel::Use;
  if (!stated->integers.empty()) {
    const BooleanModel booleans(*stated);
    return std::make_shared<const Model>(
        FlatModel(booleans.model(), stated->optimizes() ? optimize : solve).model());
  }
  const auto flat = std::make_shared<FlatModel>(*stated, stated->optimizes() ? optimize : solve);
  if (&flat->model() == stated.get()) return stated;
  return {flat, &flat->model()};
}

/// Sizing the formula runs the policy's programs on each shape. Later workers inherit their output.
decltype(Case::prepare) preparation(const ModelSource& source, const Policy& policy) {
  return [source, policy, is_done = std::make_shared<bool>()](const Limits& limits) {
    if (std::exchange(*is_done, true)) return;
    limit_encoder_programs(limits);
    const std::shared_ptr<const Model> model = flat_model_of(source());
    ModelEncoder encoder = policy.encoder(limits.max_literals);
    // The order of weights is part of a shape.
    const bool reorders = policy.weighted && policy.order != Order::given;
    reorders ? encoder.size(reordered(*model, policy.order, policy.seed)) : encoder.size(*model);
  };
}

Case solving_case(std::string_view workload, Keys keys, const ModelSource& source,
                  const Policy& policy, const SolverSpec& solver) {
  if (policy.order != Order::given) keys.emplace_back("order", to_string(policy.order));
  Job job = [source, policy, solver](const Context& context) {
    const std::shared_ptr<const Model> model = source();
    return label_of(model->optimizes() ? optimize(*model, policy, solver, context).answer()
                                       : solve(*model, policy, solver, context).answer);
  };
  Case result{std::string(workload), policy.encodings_name(), solver, std::move(keys), {},
              std::move(job)};
  if (names_program(policy.encodings_name())) result.prepare = preparation(source, policy);
  return result;
}

/// Each policy in each order that the settings ask for, or else in each of `orders`.
std::vector<Policy> in_each_order(const std::vector<Policy>& policies, const Settings& settings,
                                  std::vector<Order> orders) {
  if (!settings.chosen("order").empty()) orders.clear();
  for (const std::string& name : settings.chosen("order")) orders.push_back(find_order(name));
  std::vector<Policy> ordered;
  for (Policy policy : policies) {
    policy.seed = settings.seed;
    for (const Order order : orders) ordered.emplace_back(policy).order = order;
  }
  return ordered;
}

Keys keys_of(const std::vector<std::string_view>& names, const Instance& instance) {
  Keys keys;
  for (const int value : instance.values)
    keys.emplace_back(names[keys.size()], std::to_string(value));
  return keys;
}

void add_encode_cases(std::vector<Case>& cases, const Instance& instance) {
  const int n = instance.values[0];
  const int k = instance.values[1];
  const Keys keys = keys_of({"n", "k"}, instance);
  const std::string workload(encode_workload);
  for (const Encoding& encoding : encodings()) {
    if (encoding.max_k && k > *encoding.max_k) continue;
    cases.push_back(
        {workload, std::string(encoding.name), {}, keys, {}, encode_job(encoding, n, k)});
  }
  cases.push_back({workload, "Memset", {}, keys, {}, memset_job(n, k)});
}

/// A built-in case, whose answer is known. Without a topic it is too plain to advise a modeller.
void add_known(std::vector<Case>& cases, Case subject, const Instance& instance,
               std::string_view topic, const Policy& policy) {
  subject.expected = instance.satisfiable ? Answer::sat : Answer::unsat;
  subject.topic = topic;
  subject.flags = shell_line(policy.flags());
  cases.push_back(std::move(subject));
}

void add_workload_cases(std::vector<Case>& cases, const Block& block, const Instance& instance,
                        const Settings& settings) {
  const Workload& workload = find_by_name(workloads(), block.workload, "workload");
  const ModelSource build = [&workload, values = instance.values] {
    return std::make_shared<const Model>(workload.build(values));
  };
  const std::shared_ptr<const Model> model = build();
  const Keys keys = keys_of(workload.keys, instance);
  const std::string_view topic = workload.always_satisfiable ? "" : topic_of(*model);
  for (const SolverSpec& solver : settings.solvers_or(block.solvers)) {
    std::vector<Policy> usual = policies_for(*model, solver);
    std::erase_if(usual, [&](const Policy& one) { return one.at_most_one || !block.wants(one); });
    usual =
        with_chosen_options(with_chosen_encodings(usual, *model, solver, settings), 0, settings);
    for (const Policy& policy : in_each_order(usual, settings, block.orders)) {
      add_known(cases, solving_case(workload.name, keys, build, policy, solver), instance, topic,
                policy);
    }
  }
}

/// The instance's last value is the optimum, and any other result is wrong.
Job optimum_job(const Workload& workload, const Instance& instance, const Policy& policy,
                const SolverSpec& solver) {
  return [&workload, values = instance.values, policy, solver](const Context& context) {
    const Optimum found = optimize(workload.with_objective(values), policy, solver, context);
    if (found.status == Optimum::Status::optimal && found.cost != values.back()) {
      throw WrongAnswer(fmt::format("the optimum is {}, not {}", values.back(), found.bound));
    }
    return label_of(found.answer());
  };
}

void add_optimum_cases(std::vector<Case>& cases, const Block& block, const Instance& instance,
                       const Settings& settings) {
  const Workload& workload = find_by_name(workloads(), block.workload, "workload");
  Keys keys = keys_of(workload.keys, instance);
  keys.back().second = "best";
  for (const SolverSpec& solver : settings.solvers_or(block.solvers)) {
    for (const Policy& policy : optimizing_policies(solver)) {
      const Job job = optimum_job(workload, instance, policy, solver);
      const Case subject{
          std::string(workload.name), policy.encodings_name(), solver, keys, {}, job};
      if (block.wants(policy)) add_known(cases, subject, instance, "objective", policy);
    }
  }
}

void add_integer_cases(std::vector<Case>& cases, const Block& block, const Instance& instance,
                       const Settings& settings) {
  const IntegerWorkload& workload = find_by_name(integer_workloads(), block.workload, "workload");
  const ModelSource build = [&workload, width = instance.values[0]] {
    return std::make_shared<const Model>(workload.build(width, 1));
  };
  const Keys keys = keys_of({"width"}, instance);
  for (const SolverSpec& solver : settings.solvers_or(block.solvers)) {
    std::vector<Policy> usual(1);
    if (solver.speaks_smt()) usual.push_back({.native = true});
    for (const Policy& policy : with_chosen_options(usual, PolicyOption::only_integers, settings)) {
      const Case subject = solving_case(workload.name, keys, build, policy, solver);
      if (block.wants(policy)) add_known(cases, subject, instance, "integers", policy);
    }
  }
}

void add_model_cases(std::vector<Case>& cases, const NamedModel& model, const Settings& settings) {
  for (const SolverSpec& solver : settings.solvers_or(linked_solvers())) {
    std::vector<Policy> policies(1);
    if (!settings.optimizing) {
      policies = policies_for(*model.model, solver);
    } else if (!settings.narrows_optimizer()) {
      policies = optimizing_policies(solver);
    }
    policies = with_chosen_options(with_chosen_encodings(policies, *model.model, solver, settings),
                                   traits_present(*model.stated, *model.model), settings);
    std::erase_if(policies, [&](const Policy& one) {
      return !is_possible(one, solver, settings.optimizing);
    });
    for (const Policy& policy : in_each_order(policies, settings, {Order::given}))
      cases.push_back(model_case(model, policy, solver));
  }
}

void append_terms(std::vector<std::int64_t>& numbers, std::span<const WeightedLit> terms) {
  numbers.push_back(std::ssize(terms));
  for (const auto& [weight, lit] : terms) numbers.insert(numbers.end(), {weight, lit.dimacs()});
}

/// Empty for a model without weights, whose fingerprint is stored in older sweeps.
std::string fingerprint_of_weights(const Model& model) {
  if (model.weighted.size() == 0 && !model.optimizes()) return "";
  std::vector<std::int64_t> numbers{static_cast<std::int64_t>(model.weighted.size())};
  for (const auto [terms, at_least, at_most, guard] : model.weighted) {
    numbers.insert(numbers.end(), {at_least, at_most, guard ? guard->dimacs() : 0});
    append_terms(numbers, terms);
  }
  if (const auto& goal = model.objective; model.optimizes()) {
    numbers.insert(numbers.end(),
                   {goal->best_cost, goal->maximize, goal->max_penalty.value_or(-1)});
    append_terms(numbers, goal->terms);
  }
  return "-" + fingerprint(numbers);
}

std::string fingerprint_of(const Model& model) {
  std::vector<std::int64_t> numbers;
  for (const auto [literals, at_least, at_most, guard] : model.constraints) {
    numbers.insert(numbers.end(),
                   {at_least, at_most, guard ? guard->dimacs() : 0, std::ssize(literals)});
    for (const Lit lit : literals) numbers.push_back(lit.dimacs());
  }
  return fingerprint(model.clauses.words()) + "-" + fingerprint(numbers) +
         fingerprint_of_weights(model);
}

/// Each file with its name within the folder.
std::map<std::string, fs::path> models_in(const fs::path& folder) {
  std::map<std::string, fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    // What `amk compare` wrote is no model of the user's.
    const bool is_ours = entry.path().filename().string().ends_with(best_formula_name) &&
                         fs::exists(entry.path().parent_path() / "results.json");
    if (entry.is_regular_file() && has_model_extension(entry.path()) && !is_ours) {
      files[entry.path().lexically_relative(folder)] = entry.path();
    }
  }
  if (files.empty())
    throw InputError(folder.string() + ": has no model of a format that amk reads");
  return files;
}

std::vector<Case> amk_cases(const Settings& settings) {
  std::vector<Case> cases;
  for (const Block& block : suite_blocks(settings)) {
    const bool has_integers =
        std::ranges::count(integer_workloads(), block.workload, &IntegerWorkload::name) > 0;
    for (const Instance& instance : block.instances) {
      if (block.workload == encode_workload) {
        add_encode_cases(cases, instance);
      } else if (has_integers) {
        add_integer_cases(cases, block, instance, settings);
      } else if (block.optimizes) {
        add_optimum_cases(cases, block, instance, settings);
      } else {
        add_workload_cases(cases, block, instance, settings);
      }
    }
  }
  for (const NamedModel& model : read_models(settings.chosen("model"), settings.optimizing))
    add_model_cases(cases, model, settings);
  return cases;
}

}  // namespace

std::vector<NamedModel> read_models(const std::vector<std::string>& paths, bool optimizing,
                                    const std::optional<std::string>& bound) {
  std::vector<NamedModel> models;
  std::set<fs::path> seen;
  std::map<std::string, int> uses_of_name;
  const auto add = [&](const std::string& name, const fs::path& path) {
    if (!seen.insert(fs::absolute(path).lexically_normal()).second) return;
    const auto stated = std::make_shared<const Model>(
        optimizing ? load_with_objective(path) : load_decision_model(path, bound));
    if (optimizing && !stated->objective)
      throw InputError(path.string() + ": has no objective to optimise");
    const auto model = flat_model_of(stated);
    models.push_back({name, path, stated, model, fingerprint_of(*model)});
    ++uses_of_name[name];
  };
  for (const std::string& path : paths) {
    if (fs::is_directory(path)) {
      for (const auto& [name, file] : models_in(path)) add(name, file);
    } else {
      add(path == "-" ? "stdin" : fs::path(path).filename(), path);
    }
  }
  for (NamedModel& model : models) {
    if (uses_of_name[model.name] > 1) model.name = model.path;
  }
  return models;
}

Case model_case(const NamedModel& model, const Policy& policy, const SolverSpec& solver) {
  Case result = solving_case(
      "Model", {{"model", model.name}}, [shared = model.stated] { return shared; }, policy, solver);
  result.input = model.fingerprint;
  result.file = model.path;
  result.decimals = model.stated->decimals;
  return result;
}

Catalogue amk_catalogue() {
  std::vector<CaseFlag> factors;
  for (const PolicyOption& option : policy_options()) {
    if (!option.has(PolicyOption::varies)) continue;
    const auto spell = [&option](const std::string& word) {
      if (option.flag == "encoding") return policy_named(word).name();
      Policy policy;
      option.set(policy, word);
      if (option.flag == "integer" && policy.integer == nullptr) return std::string("Auto");
      if (option.has(PolicyOption::is_switch)) return std::string(*policy.simplify ? "on" : "off");
      return option.flag == "order" ? std::string(to_string(policy.order)) : option.get(policy);
    };
    factors.push_back({option.flag, option.list_help(), spell});
  }
  return {"bench_amk",
          "Measures cardinality encodings",
          {"model", "Your own model, or a folder of them"},
          factors,
          true,
          amk_cases};
}

}  // namespace amk
