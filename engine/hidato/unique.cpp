#include <amk/encoders/hidato/pruning.hpp>
#include <amk/engine/hidato/attempt.hpp>
#include <amk/engine/hidato/solve.hpp>

namespace amk::hidato {
namespace {

/// A clue that takes more than this to prove spare is kept.
constexpr int conflicts_per_clue = 300;

/// The puzzle had one solution with `value` in that square, so a second must differ there.
bool stays_unique(const Grid& puzzle, std::size_t square, int value) {
  const Board board(puzzle);
  Domains domains = Domains::unpruned(board);
  domains.remove(board.cell_at(square), static_cast<Value>(value));
  if (prune(domains)) return true;
  return attempt(domains, Policy(find_encoding("Direct")), {}, {.conflicts = conflicts_per_clue})
      .exhausted;
}

}  // namespace

Grid generate_unique_puzzle(const Recipe& recipe) { return generate_puzzle(recipe, stays_unique); }

}  // namespace amk::hidato
