#include <amk/cnf/names.hpp>
#include <amk/problems/literal_order.hpp>
#include <amk/problems/random.hpp>

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

namespace amk {
namespace {

Lit literal_of(std::int32_t dimacs) { return Lit(dimacs); }
Lit literal_of(Lit literal) { return literal; }
Lit literal_of(WeightedLit term) { return term.literal; }

/// Calls `visit` with the literals or the terms of each constraint.
template <class Visit>
void for_each_sum(const Model& model, Visit visit) {
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    visit(model.constraints[index].literals);
  }
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    visit(model.weighted[index].terms);
  }
}

/// Which constrained variables occur together in a clause or a constraint. Variables are indexed
/// by their place in `variables`, so that memory follows the model's size and not its numbers.
struct Groups {
  std::vector<int> variables;
  std::vector<std::size_t> members;
  std::vector<std::size_t> starts{0};
  std::vector<std::vector<std::size_t>> of_variable;

  explicit Groups(const Model& model) {
    const auto collect = [&](const auto& items) {
      for (const auto item : items) variables.push_back(literal_of(item).var().number());
    };
    for_each_sum(model, collect);
    if (model.objective) collect(model.objective->terms);
    std::ranges::sort(variables);
    variables.erase(std::ranges::unique(variables).begin(), variables.end());
    of_variable.resize(variables.size());
    model.clauses.for_each_clause([&](auto clause) { add(clause); });
    for_each_sum(model, [&](auto items) { add(items); });
  }

  std::size_t index_of(Lit lit) const {
    const auto found = std::ranges::lower_bound(variables, lit.var().number());
    const bool present = found != variables.end() && *found == lit.var().number();
    return present ? static_cast<std::size_t>(found - variables.begin()) : variables.size();
  }

  std::span<const std::size_t> operator[](std::size_t group) const {
    return std::span(members).subspan(starts[group], starts[group + 1] - starts[group]);
  }

  template <class Literals>
  void add(Literals literals) {
    for (const auto lit : literals) {
      const std::size_t index = index_of(literal_of(lit));
      if (index == variables.size()) continue;
      members.push_back(index);
      of_variable[index].push_back(starts.size() - 1);
    }
    starts.push_back(members.size());
  }
};

/// Places next the variable that is most tied to those already placed, where a short clause ties
/// more than a long one: the idea of the proximity order of Reeves et al. (2025).
std::vector<std::size_t> proximity_ranks(const Groups& groups) {
  // A group pulls only this often, which keeps the work near linear on long ones.
  constexpr int max_pulls = 3;
  const std::size_t count = groups.variables.size();
  std::vector<std::size_t> rank(count, count);
  std::vector<double> pull(count);
  std::vector<int> pulls(groups.starts.size());
  // Pulls are negated, so the top is the strongest pull and then the lowest variable.
  using Candidate = std::pair<double, std::size_t>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
  for (std::size_t index = 0; index < count; ++index) queue.emplace(0, index);
  for (std::size_t placed = 0; placed < count;) {
    const std::size_t next = queue.top().second;
    queue.pop();
    if (rank[next] != count) continue;
    rank[next] = placed++;
    for (const std::size_t group : groups.of_variable[next]) {
      if (pulls[group]++ >= max_pulls) continue;
      const auto size = static_cast<double>(groups[group].size());
      for (const std::size_t member : groups[group]) {
        if (rank[member] == count) queue.emplace(-(pull[member] += 1 / (size * size)), member);
      }
    }
  }
  return rank;
}

/// `arrange` takes a span of literals or of terms.
template <class Arrange>
Model arranged(const Model& model, Arrange arrange) {
  Model result = copy_of(model);
  for (std::size_t index = 0; index < result.constraints.size(); ++index) {
    arrange(result.constraints.literals_of(index));
  }
  for (std::size_t index = 0; index < result.weighted.size(); ++index) {
    arrange(result.weighted.terms_of(index));
  }
  if (result.objective) arrange(std::span(result.objective->terms));
  return result;
}

}  // namespace

Order find_order(std::string_view name) {
  return find_by_name(literal_orders, name, "literal order").order;
}

std::string_view to_string(Order order) {
  return std::ranges::find(literal_orders, order, &NamedOrder::order)->name;
}

Model reordered(const Model& model, Order order, std::uint64_t seed) {
  if (order == Order::grouped) {
    const Groups groups(model);
    const std::vector<std::size_t> rank = proximity_ranks(groups);
    return arranged(model, [&](auto items) {
      std::ranges::stable_sort(items, {},
                               [&](auto item) { return rank[groups.index_of(literal_of(item))]; });
    });
  }
  // A stream of its own: a replicate renames variables from the same seed.
  Random random(Random(seed).next());
  return arranged(model, [&](auto items) {
    if (order == Order::random) random.shuffle(items);
  });
}

}  // namespace amk
