#pragma once

// Seeded small models as text, each with its meaning worked out apart from any reader or encoder.

#include <amk/problems/random.hpp>
#include <amk/problems/readers/read_model.hpp>
#include <amk/search/tuning.hpp>

#include <algorithm>
#include <functional>
#include <string>

namespace amk::small {

inline Model parse(std::string_view text, const std::string& name = "model") {
  const ByteSource source = [&](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
  return parse_model(source, name, [](const std::string&) {});
}

inline unsigned bits_of(const Assignment& values, int variables) {
  unsigned bits = 0;
  for (int number = 1; number <= variables; ++number)
    bits |= unsigned{values[Var(number)]} << (number - 1);
  return bits;
}

inline Assignment values_of(unsigned bits, int variables) {
  Assignment values(variables);
  for (int number = 1; number <= variables; ++number)
    values.make_true(Lit((bits >> (number - 1) & 1) != 0 ? number : -number));
  return values;
}

/// So small that a model of ten variables goes through every phase, and stops halfway in most.
inline Tuning tiny_tuning(std::uint64_t seed) {
  const Work turn = std::array<Work, 4>{1, 2, 4, 10}[seed % 4];
  Tuning tuning;
  tuning.per_conflict.visits = seed % 2 == 0 ? 40 : 1;
  // The tree comes before the formula, or after the cores, or leaves the others their turns.
  tuning.per_conflict.loaded_digits = seed % 7 == 0 ? 4 : 1'000'000;
  tuning.per_conflict.long_row = 1;
  tuning.per_conflict.copied_terms = seed % 7 < 5 ? 1000 : 1;
  tuning.per_conflict.entries = seed % 7 == 1 ? 1'000'000 : 4000;
  tuning.branching.few_rows = seed % 2 == 0 ? 1 : 100;
  tuning.branching.spare_rows = 0;
  tuning.branching.most_rounds = seed % 3;
  tuning.branching.most_open_nodes = seed % 5;
  tuning.branching.looking_part = seed % 4 < 2 ? 2 : 1'000'000'000;
  tuning.neighbourhoods.first_share = 0.6;
  tuning.neighbourhoods.work_per_part = 5 * turn;
  tuning.trial.fewest_terms = seed % 4 == 3 ? 0 : 1000;
  tuning.trial.many_terms = seed % 8 == 3 ? 0 : 1000;
  tuning.trial.conflicts_first = 0;
  tuning.counters = {.few_literals = 2, .widest_totalizer = 2, .shortest_aligned = 2};
  tuning.probe.shortest_sum = 2;
  tuning.probe.least_turn = turn;
  tuning.probe.worthwhile_extra = seed % 3 == 0 ? 0 : 1000;
  tuning.probe.worthwhile_factor = seed % 3 == 0 ? 0.1 : 4;
  tuning.relaxation.widest_useful_gap = seed % 5 == 0 ? -1e9 : 0.9;
  tuning.relaxation.simplex_first_share = seed % 3 == 1 ? 0 : 0.5;
  tuning.relaxation.resolution = 4;
  tuning.cores = {.first_window = 2, .patience = 2};
  tuning.local_search.first_work = 0;
  tuning.local_search.terms_per_work = 1000;
  tuning.optimizer = Tuning::Optimizer{.first_solution_work = seed % 2,
                                       .first_turn = turn,
                                       .least_pace = 1,
                                       .most_tree_turns = seed % 7 < 3 ? 4U : 0U,
                                       .least_gain_by_prices = 1000,
                                       .linear_search_clauses_per_work = 1000,
                                       .local_search_halvings = 0,
                                       .linear_search_halvings = 0,
                                       .boosting_work = turn,
                                       .most_counter_clauses = 4};
  tuning.questions.quick_conflicts = static_cast<int>(seed % 2);
  tuning.questions.solutions_per_solver = 2 + seed % 4;
  tuning.sharing = {.least_interval = 1 + seed % 3, .interval_share = 1000};
  return tuning;
}

/// The last makes the costs add up to nearly the limit, 2^62, with single ones up to half of it.
inline constexpr std::array<std::uint64_t, 5> heaviest_weights{1, 5, 1000, 1ULL << 40, 1ULL << 62};

/// The last is OPB with long knapsacks, which take cuts and a tree.
enum class Format { opb, wbo, wcnf, knapsacks };

class Sample {
 public:
  Sample(std::uint64_t seed, Format format, std::uint64_t heaviest)
      : random_(seed),
        variables(format == Format::knapsacks ? 11 : 4 + static_cast<int>(random_.below(7))),
        heaviest_(heaviest) {
    const std::size_t hard = random_.below(static_cast<std::size_t>(variables) + 2);
    const std::size_t soft = random_.below(3 * static_cast<std::size_t>(variables));
    if (format == Format::wcnf) {
      text = "p wcnf " + std::to_string(variables) + " " + std::to_string(hard + soft) + " " +
             hard_weight + "\n";
      for (std::size_t index = 0; index < hard + soft; ++index)
        add_clause(index < hard ? 0 : cost_weight());
      return;
    }
    text = "* #variable= " + std::to_string(variables) + " #constraint= 1\n";
    if (format != Format::wbo) add_objective();
    if (format == Format::knapsacks) {
      const auto planted = static_cast<unsigned>(random_.next());
      for (std::size_t index = 0; index < 2 + soft % 4; ++index) add_knapsack(planted);
      for (std::size_t index = 0; index < hard / 4; ++index) add_row(0);
      return;
    }
    if (format == Format::wbo) {
      if (random_.below(3) == 0) top_ = 2 * weight();
      text += "soft: " + (top_ ? std::to_string(*top_) : "") + " ;\n";
      for (std::size_t index = 0; index < soft; ++index) add_row(cost_weight());
    }
    for (std::size_t index = 0; index <= hard; ++index) add_row(0);
  }

  /// None if the values are no solution.
  std::optional<Weight> cost(unsigned bits) const {
    Weight total = sum(objective_, bits);
    for (const Row& row : rows_) {
      const Weight value = sum(row.terms, bits);
      if (row.is_equality ? value == row.at_least : value >= row.at_least) continue;
      if (row.penalty == 0) return std::nullopt;
      total += row.penalty;
    }
    return top_ && total >= *top_ ? std::nullopt : std::optional(total);
  }

  std::optional<Weight> optimum() const {
    std::optional<Weight> best;
    for (unsigned bits = 0; bits < 1U << variables; ++bits) {
      const std::optional<Weight> value = cost(bits);
      if (value && (!best || (maximize ? *value > *best : *value < *best))) best = value;
    }
    return best;
  }

 private:
  Random random_;

 public:
  int variables;
  bool maximize = false;
  std::string text;

 private:
  using Terms = std::vector<std::pair<Weight, int>>;
  struct Row {
    Terms terms;
    Weight at_least;
    bool is_equality;
    /// 0 for a hard one.
    Weight penalty;
  };
  static constexpr const char* hard_weight = "9000000000000000000";

  static Weight sum(const Terms& terms, unsigned bits) {
    Weight total = 0;
    for (const auto& [weight, literal] : terms) {
      if (((bits >> (std::abs(literal) - 1) & 1) != 0) == (literal > 0)) total += weight;
    }
    return total;
  }

  Weight weight() { return draw(std::min<std::uint64_t>(heaviest_, 1ULL << 59)); }
  Weight cost_weight() {
    const Weight drawn = draw(std::min(heaviest_, cost_left_ / 2 + 1));
    cost_left_ -= static_cast<std::uint64_t>(drawn - 1);
    return drawn;
  }
  Weight draw(std::uint64_t most) { return static_cast<Weight>(1 + random_.below(most)); }
  int literal() {
    const int number = 1 + static_cast<int>(random_.below(static_cast<std::size_t>(variables)));
    return random_.below(3) == 0 ? -number : number;
  }

  void write(const Terms& terms) {
    for (const auto& [weight, literal] : terms) {
      text += std::to_string(weight) + (literal < 0 ? " ~x" : " x") +
              std::to_string(std::abs(literal)) + " ";
    }
  }

  void add_objective() {
    maximize = random_.below(3) == 0;
    for (int count = 0; count < variables + 3; ++count) {
      const Weight sign = random_.below(5) == 0 ? -1 : 1;
      const Weight size = cost_weight();
      objective_.emplace_back(sign * size, literal());
    }
    text += maximize ? "max: " : "min: ";
    write(objective_);
    text += ";\n";
  }

  /// A clause, an at-most-one, an exactly-one or a knapsack.
  void add_row(Weight penalty) {
    const std::size_t kind = random_.below(5);
    Row row{{}, kind == 0 ? -1 : 1, kind == 1, penalty};
    for (std::size_t size = 2 + random_.below(3); size > 0; --size) {
      const Weight size_of_term = kind == 2 ? weight() : 1;
      row.terms.emplace_back(kind == 0 ? -1 : size_of_term, literal());
    }
    if (kind == 2) row.at_least = weight() + 1;
    add(row);
  }

  /// The planted values just meet it.
  void add_knapsack(unsigned planted) {
    Row row{{}, 0, random_.below(6) == 0, 0};
    for (std::size_t size = 5 + random_.below(7); size > 0; --size) {
      const Weight size_of_term = weight();
      row.terms.emplace_back(size_of_term, literal());
    }
    row.at_least = sum(row.terms, planted);
    add(row);
  }

  void add(const Row& row) {
    if (row.penalty > 0) text += "[" + std::to_string(row.penalty) + "] ";
    write(row.terms);
    text += (row.is_equality ? "= " : ">= ") + std::to_string(row.at_least) + " ;\n";
    rows_.push_back(row);
  }

  void add_clause(Weight penalty) {
    Row row{{}, 1, false, penalty};
    text += penalty > 0 ? std::to_string(penalty) : hard_weight;
    for (std::size_t size = (penalty > 0 ? 1 : 2) + random_.below(2); size > 0; --size) {
      text += " " + std::to_string(row.terms.emplace_back(1, literal()).second);
    }
    text += " 0\n";
    rows_.push_back(row);
  }

  std::uint64_t heaviest_;
  std::uint64_t cost_left_ = (1ULL << 62) - 100;
  Terms objective_;
  std::vector<Row> rows_;
  std::optional<Weight> top_;
};

}  // namespace amk::small
