#include <amk/bench/race/field.hpp>
#include <amk/cnf/names.hpp>
#include <amk/problems/random.hpp>

#include <fmt/format.h>

#include <map>

namespace amk {
namespace {

/// Hashes a formula as it streams by, whatever the order of its clauses and of their literals.
class FormulaHash final : public ClauseSink {
 public:
  std::uint64_t finish() {
    make_room(0);
    return formula_;
  }

 private:
  void make_room(std::size_t words) override {
    std::uint64_t clause = 0;
    for (const std::int32_t word : std::span(buffer_.data(), cursor_)) {
      clause += Random(static_cast<std::uint64_t>(word)).next();
      if (word == 0) formula_ += Random(std::exchange(clause, 0)).next();
    }
    buffer_.resize(std::max({words, buffer_.size(), std::size_t{1} << 14}));
    cursor_ = buffer_.data();
    limit_ = cursor_ + buffer_.size();
  }

  std::vector<std::int32_t> buffer_;
  std::uint64_t formula_ = 0;
};

std::vector<Policy> wanted_policies(const Model& model, const FieldRules& rules) {
  std::vector<Policy> policies = policies_for(model, rules.solver);
  std::ranges::stable_partition(policies,
                                [](const Policy& one) { return one.name() == Policy().name(); });
  if (rules.encodings.empty()) return policies;
  std::vector<Policy> wanted;
  for (const std::string& name : rules.encodings) {
    const auto found = std::ranges::find_if(policies, [&](const Policy& policy) {
      return same_name(policy.name(), name) ||
             (policy.at_most_one && same_name(policy.at_most_one->name, name));
    });
    if (found == policies.end()) {
      Policy misfit;
      misfit.set_encoding(name);
      throw InputError(
          fmt::format("{} cannot take this model on {}", misfit.name(), rules.solver.label()));
    }
    if (std::ranges::count(wanted, found->name(), &Policy::name) == 0) wanted.push_back(*found);
  }
  return wanted;
}

}  // namespace

Field choose_field(const Model& model, const FieldRules& rules, double seconds) {
  const Clock::time_point start = Clock::now();
  Field field;
  std::vector<Contender> buildable;
  for (const Policy& policy : wanted_policies(model, rules)) {
    Contender contender{policy, std::nullopt};
    contender.policy.seed = rules.seed;
    if (policy.has_formula()) contender.size = policy.encoder().size(model);
    if (contender.size && contender.size->literals > rules.max_literals) {
      field.too_large.push_back(policy.name());
    } else {
      buildable.push_back(contender);
    }
  }

  std::map<std::uint64_t, std::string> first_with_hash;
  for (const Order order : rules.orders) {
    std::optional<Model> ordered;
    for (Contender contender : buildable) {
      Policy& policy = contender.policy;
      // Order is studied on the whole encodings: it hardly touches the others.
      if (order != rules.orders.front() && (!contender.size || policy.at_most_one)) continue;
      policy.order = order;
      if (contender.size && seconds_since(start) + static_cast<double>(contender.size->literals) /
                                                       literals_per_second <
                                seconds) {
        if (!ordered) ordered = reordered(model, order, rules.seed);
        FormulaHash hash;
        policy.encoder().encode(*ordered, hash);
        const auto [first, is_new] = first_with_hash.emplace(hash.finish(), policy.name());
        if (!is_new) {
          field.repeats.emplace_back(policy.name(), first->second);
          continue;
        }
      }
      field.contenders.push_back(contender);
    }
  }
  return field;
}

std::string describe(const Model& model) {
  constexpr std::size_t shapes_shown = 4;
  std::map<std::string, std::size_t> counts;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Shape shape = Shape::of(model.constraints[index]);
    ++counts[to_string(shape) + (shape.guarded ? ", guarded" : "")];
  }
  std::vector<std::pair<std::string, std::size_t>> shapes(counts.begin(), counts.end());
  std::ranges::stable_sort(shapes, std::greater(), [](const auto& shape) { return shape.second; });
  std::string text = fmt::format("{} variables, {} clauses, {} cardinality constraint{}",
                                 model.variables, model.clauses.clauses(), model.constraints.size(),
                                 model.constraints.size() == 1 ? "" : "s");
  for (std::size_t index = 0; index < std::min(shapes.size(), shapes_shown); ++index) {
    text += fmt::format("{} {} x {}", index == 0 ? ":" : ";", shapes[index].second,
                        shapes[index].first);
  }
  if (shapes.size() > shapes_shown) {
    text += fmt::format("; {} other shapes", shapes.size() - shapes_shown);
  }
  return text;
}

}  // namespace amk
