#include <amk/encoders/hidato/guide.hpp>
#include <amk/encoders/hidato/pruning.hpp>

#include <utility>

namespace amk::hidato {
namespace {

/// From `hole` to the nearest cell that is used twice, which comes first; or the hole alone.
std::vector<Cell> way_to_surplus(const Domains& domains, const std::vector<int>& uses, Cell hole) {
  const Cell unseen = domains.size();
  std::vector<Cell> came_from(domains.size(), unseen);
  std::vector<Cell> queue{came_from[hole] = hole};
  Cell found = hole;
  for (std::size_t index = 0; index < queue.size() && found == hole; ++index) {
    for (const Cell next : domains.links(queue[index])) {
      if (came_from[next] != unseen) continue;
      came_from[next] = queue[index];
      if (uses[next] > 1) found = next;
      queue.push_back(next);
    }
  }
  std::vector<Cell> way{found};
  while (way.back() != hole) way.push_back(came_from[way.back()]);
  return way;
}

/// The cells where a guess breaks the rules: at a jump, or on a shortest way from a cell that it
/// misses to one that it uses twice, along which a repair has to shift the numbers.
std::vector<Cell> find_faults(const Domains& domains, const Guess& guess) {
  std::vector<Cell> faults;
  std::vector<int> uses(domains.size());
  for (std::size_t index = 0; index < guess.size(); ++index) {
    if (++uses[guess[index]] > 1) faults.push_back(guess[index]);
    if (index > 0 && !domains.links(guess[index]).contains(guess[index - 1])) {
      faults.insert(faults.end(), {guess[index - 1], guess[index]});
    }
  }
  for (Cell cell = 0; cell < domains.size(); ++cell) {
    if (uses[cell] > 0) continue;
    const std::vector<Cell> way = way_to_surplus(domains, uses, cell);
    faults.insert(faults.end(), way.begin(), way.end());
    --uses[way.front()];
  }
  return faults;
}

/// The cell with the most candidates.
Cell loosest_cell(const Domains& domains) {
  std::vector<std::size_t> counts(domains.size());
  for (Cell cell = 0; cell < domains.size(); ++cell) {
    domains.for_each_value(cell, [&](Value) { ++counts[cell]; });
  }
  return static_cast<Cell>(std::ranges::max_element(counts) - counts.begin());
}

/// The domains, with the guess imposed on each cell that is over `radius` links from a fault.
Domains reopen(const Domains& domains, const Guess& guess, std::vector<Cell> faults,
               std::size_t radius) {
  std::vector<bool> is_open(domains.size());
  for (std::size_t ring = 0; ring <= radius; ++ring) {
    for (const Cell cell : std::exchange(faults, {})) {
      if (is_open[cell]) continue;
      is_open[cell] = true;
      faults.insert(faults.end(), domains.links(cell).begin(), domains.links(cell).end());
    }
  }
  /// The domains, with the guess imposed on each cell that is over `radius` links from a fault.
  Domains reopened = domains;
  std::vector<Bits> loose(domains.words());
  for (Value value = 1; value <= guess.size(); ++value) {
    if (is_open[guess[value - 1]]) {
      loose[value / word_bits] |= bit_of(value);
    } else {
      reopened.confine(guess[value - 1], value, value);
    }
  }
  for (Cell cell = 0; cell < domains.size(); ++cell) {
    if (is_open[cell]) reopened.narrow(cell, [&](std::size_t word) { return loose[word]; });
  }
  return reopened;
}

}  // namespace

Guide::Guide(const Domains& domains, bool may_prune, std::uint64_t seed)
    : domains_(domains), may_prune_(may_prune), seed_(seed) {}

void Guide::guess(std::size_t ruled_out) {
  // Going slowly leaves fewer faults, which pays on a large grid, and where haste has failed.
  const float first_rate = std::clamp(1.5F / static_cast<float>(domains_.size()), 0.002F, 0.01F);
  const float rate = std::max(0.001F, first_rate / (1 + static_cast<float>(guesses_) / 10));
  // A fault that will not go away may have its cause anywhere.
  constexpr std::size_t patience = 8;
  const bool starts_over = guesses_ == 0 || guesses_ > last_gain_ + patience;
  if (starts_over) {
    guess_ = anneal(domains_, seed_ + guesses_, rate);
  } else {
    // A narrow opening may hold no repair, and a wide one breeds new faults, so they take turns.
    // One without a repair is still of use, as the faults move.
    const std::size_t radius = ruled_out + 2 + (guesses_ - 1) % 4;
    const std::optional<Domains> part = suggest(radius);
    guess_ =
        anneal(part ? *part : reopen(domains_, guess_, faults_, radius), seed_ + guesses_, rate);
  }
  faults_ = find_faults(domains_, guess_);
  if (starts_over || faults_.size() < fewest_faults_) {
    fewest_faults_ = faults_.size();
    last_gain_ = guesses_;
  }
  ++guesses_;
}

std::optional<Domains> Guide::suggest(std::size_t radius) const {
  // Beside a faultless guess, a second solution is most likely where the puzzle is loosest.
  const bool wants_another = is_faultless() && radius > 0;
  Domains part = reopen(domains_, guess_,
                        wants_another ? std::vector{loosest_cell(domains_)} : faults_, radius);
  if (may_prune_ && prune(part)) return std::nullopt;
  return part;
}

}  // namespace amk::hidato
