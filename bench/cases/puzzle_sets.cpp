#include <amk/bench/cases/puzzle_sets.hpp>
#include <amk/problems/hidato/generator.hpp>
#include <amk/problems/hidato/reader.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

namespace amk::hidato {
namespace {

namespace fs = std::filesystem;

class Sets {
 public:
  std::vector<NamedPuzzle> puzzles{
      {"classic", "example", Tier::small, Answer::sat, example_puzzle}};

  void random(Tier tier, std::size_t side, std::size_t percent, std::uint64_t seed = 1) {
    add("random", tier, {.rows = side, .columns = side, .clue_percent = percent, .seed = seed});
  }
  void smooth(Tier tier, std::size_t side, std::size_t percent) {
    add("smooth", tier,
        {.rows = side, .columns = side, .clue_percent = percent, .winding = Winding::smooth});
  }
  void shaped(Tier tier, Shape shape, std::size_t side, std::size_t percent) {
    add(shape == Shape::holes     ? "holes"
        : shape == Shape::diamond ? "diamond"
                                  : "rooms",
        tier, {.rows = side, .columns = side, .clue_percent = percent, .shape = shape});
  }
  void empty(Tier tier, std::size_t side, bool ends) {
    add(ends ? "ends" : "empty", tier,
        {.rows = side, .columns = side, .clue_percent = 0, .ends = ends});
  }
  void unsolvable(Tier tier, Flaw flaw, std::size_t side) {
    add(flaw == Flaw::ends ? "unsolvable-ends" : "unsolvable-count", tier,
        {.rows = side, .columns = side, .clue_percent = 0, .shape = Shape::rooms, .flaw = flaw});
  }

 private:
  void add(const std::string& set, Tier tier, const Recipe& recipe) {
    puzzles.push_back({set,
                       fmt::format("{}x{}-c{}-s{}", recipe.rows, recipe.columns,
                                   recipe.clue_percent, recipe.seed),
                       tier, recipe.flaw == Flaw::none ? Answer::sat : Answer::unsat,
                       [recipe] { return generate_puzzle(recipe); }});
  }
};

void add_ci(Sets& sets) {
  sets.random(Tier::small, 4, 50);
  sets.random(Tier::medium, 6, 20);
  sets.random(Tier::medium, 8, 35);
  sets.shaped(Tier::medium, Shape::holes, 9, 35);
  sets.unsolvable(Tier::medium, Flaw::ends, 7);
  sets.random(Tier::large, 12, 35);
  sets.random(Tier::huge, 20, 20);
  sets.random(Tier::huge, 25, 10);
  sets.empty(Tier::huge, 12, true);
}

void add_quick(Sets& sets) {
  sets.random(Tier::small, 4, 20);
  sets.random(Tier::small, 5, 35);
  sets.unsolvable(Tier::small, Flaw::count, 5);
  for (const std::size_t percent : {20U, 35U, 50U}) {
    sets.random(Tier::medium, 8, percent);
    sets.random(percent < 35 ? Tier::huge : Tier::medium, 12, percent);
    sets.random(percent < 50 ? Tier::huge : Tier::large, 20, percent);
  }
  for (const std::size_t percent : {10U, 20U, 35U}) sets.random(Tier::huge, 30, percent);
  sets.random(Tier::huge, 20, 10);
  sets.random(Tier::huge, 50, 10);
  sets.smooth(Tier::medium, 10, 35);
  sets.shaped(Tier::medium, Shape::holes, 10, 35);
  sets.shaped(Tier::medium, Shape::diamond, 11, 35);
  sets.shaped(Tier::medium, Shape::rooms, 9, 20);
  sets.empty(Tier::large, 8, true);
  sets.unsolvable(Tier::medium, Flaw::ends, 9);
  sets.unsolvable(Tier::medium, Flaw::count, 9);
}

void add_full(Sets& sets) {
  for (const std::size_t side : {5U, 6U, 8U, 10U, 15U, 20U, 30U, 50U}) {
    const Tier tier = side <= 6    ? Tier::small
                      : side <= 15 ? Tier::medium
                      : side <= 30 ? Tier::large
                                   : Tier::huge;
    for (const std::size_t percent : {10U, 20U, 35U, 50U}) {
      for (const std::uint64_t seed : {1U, 2U, 3U}) sets.random(tier, side, percent, seed);
      sets.smooth(tier, side, percent);
    }
    for (const Shape shape : {Shape::holes, Shape::diamond, Shape::rooms}) {
      sets.shaped(tier, shape, side, 20);
    }
    for (const bool ends : {false, true}) sets.empty(side > 15 ? Tier::huge : tier, side, ends);
    for (const Flaw flaw : {Flaw::ends, Flaw::count}) sets.unsolvable(tier, flaw, side);
  }
}

/// In order, and without hidden files and folders.
std::set<fs::path> files_below(const fs::path& folder) {
  std::set<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.insert(entry->path());
    }
  }
  if (files.empty()) throw InputError(folder.string() + ": there is no puzzle in this folder");
  return files;
}

}  // namespace

std::vector<NamedPuzzle> suite_puzzles(Suite suite) {
  Sets sets;
  (suite == Suite::ci ? add_ci : suite == Suite::quick ? add_quick : add_full)(sets);
  return std::move(sets.puzzles);
}

std::vector<NamedPuzzle> read_puzzle_sets(const std::vector<std::string>& paths) {
  std::vector<NamedPuzzle> puzzles;
  std::set<fs::path> seen;
  std::map<std::pair<std::string, std::string>, int> uses;
  for (const std::string& path : paths) {
    for (const fs::path& file :
         fs::is_directory(path) ? files_below(path) : std::set<fs::path>{path}) {
      const fs::path whole = fs::absolute(file).lexically_normal();
      if (!seen.insert(whole).second) continue;
      // The folder's and the file's own names do not depend on where the run starts.
      const std::string set = whole.parent_path().filename().string();
      std::string name = whole.stem().string();
      while (const int earlier = uses[{set, name}]++) name += fmt::format("~{}", earlier + 1);
      puzzles.push_back({set, name, Tier::small, std::nullopt,
                         [grid = read_puzzle(file.string())] { return grid; }, file});
    }
  }
  return puzzles;
}

}  // namespace amk::hidato
