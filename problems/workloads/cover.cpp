// Open the fewest sites along a road, so that every customer has an open site among the two or
// three that can serve them. A customer's sites lie close together, which lets dynamic programming
// find the optimum. With `mixed` the sites are numbered at random, as in a model from a database.

#include <amk/problems/random.hpp>
#include <amk/problems/workloads/workload.hpp>

#include <algorithm>
#include <array>

namespace amk {
namespace {

/// How many neighbouring sites one customer may choose from.
constexpr std::size_t reach = 7;
constexpr std::size_t customers_per_site = 2;

/// A set of sites near some site: bit i is the one i places before it.
using Nearby = unsigned;
/// For each site, the customers whose last site it is.
using Road = std::vector<std::array<Nearby, customers_per_site>>;

Road random_road(std::size_t sites, Random& random) {
  Road road(sites);
  for (std::size_t site = 0; site < sites; ++site) {
    const std::size_t before = std::min(site, reach - 1);
    for (Nearby& customer : road[site]) {
      customer = 1;
      for (std::size_t more = before == 0 ? 0 : 1 + random.below(2); more > 0; --more) {
        customer |= 2U << random.below(before);
      }
    }
  }
  return road;
}

/// Walks the road, and keeps the fewest open sites for each state of the nearby ones.
int fewest_sites(const Road& road) {
  constexpr Nearby states = 1U << reach;
  const int impossible = static_cast<int>(road.size()) + 1;
  std::vector<int> fewest(states, impossible);
  fewest[0] = 0;
  for (const auto& customers : road) {
    std::vector<int> next(states, impossible);
    for (Nearby open = 0; open < states; ++open) {
      if (std::ranges::all_of(customers, [&](Nearby sites) { return (sites & open) != 0; })) {
        const int earlier = std::min(fewest[open / 2], fewest[open / 2 + states / 2]);
        next[open] = earlier + static_cast<int>(open % 2);
      }
    }
    fewest = std::move(next);
  }
  return std::ranges::min(fewest);
}

}  // namespace

KnownOptimum generate_cover(std::span<const int> values) {
  const int sites = values[0];
  const bool mixed = values[1] != 0;
  Random random(static_cast<std::uint64_t>(values[2]));
  const Road road = random_road(static_cast<std::size_t>(sites), random);

  std::vector<Lit> open = first_variables(sites);
  std::vector<WeightedLit> cost;
  cost.reserve(open.size());
  for (const Lit site : open) cost.push_back({1, site});
  if (mixed) random.shuffle(open);

  Model model;
  for (std::size_t site = 0; site < road.size(); ++site) {
    for (const Nearby customer : road[site]) {
      std::vector<Lit> served;
      for (std::size_t back = 0; back < reach; ++back) {
        if ((customer >> back & 1) != 0) served.push_back(open[site - back]);
      }
      model.add_clause(served);
    }
  }
  model.minimize({cost});
  return {std::move(model), fewest_sites(road)};
}

}  // namespace amk
