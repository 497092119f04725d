#include <amk/problems/random.hpp>
#include <amk/problems/workloads/integer_workloads.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace amk {
namespace {

/// Each machine's time is cut into tasks with no gap, and a task's job goes on with some task that
/// starts after it (Da Col and Teppan 2019). A tenth of the horizon is to spare.
Model job_shop(int width, std::uint64_t seed) {
  constexpr std::size_t machines = 8;
  constexpr std::size_t tasks_per_machine = 8;
  struct Planted {
    Value start, end;
    Int variable;
  };
  Random random(seed);
  Model model;
  IntegerModel& integers = model.integers;
  std::vector<Planted> planted;
  const Value busy = width - width / 10;
  for (std::size_t machine = 0; machine < machines; ++machine) {
    std::vector<Value> shares(tasks_per_machine);
    for (Value& share : shares) share = 250 + static_cast<Value>(random.below(1000));
    std::partial_sum(shares.begin(), shares.end(), shares.begin());
    DisjunctiveRow row;
    Value start = 0;
    for (const Value share : shares) {
      const Value end = share * busy / shares.back();
      const Int x = integers.add_variable({{0, width - (end - start)}});
      row.tasks.push_back({x, integers.add_constant(end - start)});
      planted.push_back({std::exchange(start, end), end, x});
    }
    integers.add(std::move(row));
  }
  random.shuffle(planted);
  std::vector<Planted> waiting = planted;
  std::ranges::stable_sort(waiting, {}, &Planted::start);
  for (const Planted& task : planted) {
    const auto next = std::ranges::lower_bound(waiting, task.end, {}, &Planted::start);
    if (next == waiting.end()) continue;
    integers.add(LinearRow{
        {{1, next->variable}, {-1, task.variable}}, Relation::at_least, task.end - task.start});
    waiting.erase(next);
  }
  return model;
}

/// A square is cut into rectangles, which are to be put back without overlap.
Model packing(int width, std::uint64_t seed) {
  constexpr std::size_t rectangles = 10;
  Random random(seed);
  using Sides = std::array<Value, 2>;
  std::vector<Sides> pieces{{width, width}};
  while (pieces.size() < rectangles) {
    Sides& largest = *std::ranges::max_element(pieces, {}, [](Sides of) { return of[0] * of[1]; });
    const std::size_t axis = largest[0] < largest[1] ? 1 : 0;
    Sides rest = largest;
    largest[axis] = largest[axis] * static_cast<Value>(300 + random.below(400)) / 1000;
    rest[axis] -= largest[axis];
    pieces.push_back(rest);
  }
  Model model;
  std::vector<std::array<Int, 2>> corners;
  for (const Sides piece : pieces) {
    const std::array corner{model.integers.add_variable({{0, width - piece[0]}}),
                            model.integers.add_variable({{0, width - piece[1]}})};
    for (std::size_t other = 0; other < corners.size(); ++other) {
      std::vector<Lit> ways;
      const auto is_before = [&](Int first, Value length, Int second) {
        const Condition way{ways.emplace_back(++model.variables)};
        model.integers.add(LinearRow{{{1, second}, {-1, first}}, Relation::at_least, length, way});
      };
      for (const std::size_t axis : {0U, 1U}) {
        is_before(corner[axis], piece[axis], corners[other][axis]);
        is_before(corners[other][axis], pieces[other][axis], corner[axis]);
      }
      model.clauses.add(ways);
    }
    corners.push_back(corner);
  }
  return model;
}

/// A shuffled cyclic square, of which two cells in five are to be filled in again.
Model latin_square(int width, std::uint64_t seed) {
  const auto order = static_cast<std::size_t>(width);
  Random random(seed);
  std::vector<Value> rows = Domain(0, width - 1).values();
  std::vector<Value> columns = rows;
  random.shuffle(rows);
  random.shuffle(columns);
  Model model;
  std::vector<AllDifferentRow> lines(2 * order);
  for (std::size_t cell = 0; cell < order * order; ++cell) {
    const Value given = (rows[cell / order] + columns[cell % order]) % width;
    const Int x = random.below(5) < 2 ? model.integers.add_variable({{0, width - 1}})
                                      : model.integers.add_constant(given);
    lines[cell / order].variables.push_back(x);
    lines[order + cell % order].variables.push_back(x);
  }
  for (AllDifferentRow& line : lines) model.integers.add(std::move(line));
  return model;
}

}  // namespace

std::span<const IntegerWorkload> integer_workloads() {
  static const std::vector<IntegerWorkload> table{
      {"JobShop", "64 tasks on 8 machines, by a deadline", job_shop, {64, 512, 4096, 32768}},
      {"Packing", "10 rectangles that fill a square", packing, {16, 128, 1024, 8192}},
      {"LatinSquare", "A Latin square with holes", latin_square, {10, 20, 30}},
  };
  return table;
}

}  // namespace amk
