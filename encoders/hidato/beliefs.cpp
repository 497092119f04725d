#include <amk/encoders/hidato/beliefs.hpp>
#include <amk/problems/random.hpp>

#include <span>

namespace amk::hidato {
namespace {

// These keep the messages finite where the beliefs contradict one another.
constexpr double least_walk = 1e-100;
constexpr double least_claims = 1e-5;
constexpr float greatest_claim = 1e6F;
constexpr float least_doubt = 1e-5F;

/// Reinforcement treats all beliefs below this alike, so a choice can still be undone.
constexpr float belief_floor = 1e-3F;
constexpr float forgotten_below = 1e-9F;

/// A rough x^exponent, from the fact that a float's bits are nearly its logarithm.
float power(float x, float exponent) {
  constexpr auto one = std::bit_cast<std::int32_t>(1.0F);
  const auto logarithm = static_cast<float>(std::bit_cast<std::int32_t>(x) - one);
  return std::bit_cast<float>(static_cast<std::int32_t>(exponent * logarithm) + one);
}

/// Estimates how likely each candidate is to hold.
///
/// One factor is the path as a walk along links, which a pass along the values sums exactly. The
/// others say that a cell holds one value. Only + - * / touch the numbers, so the beliefs do not
/// depend on a maths library.
class Beliefs {
 public:
  Beliefs(const Domains& domains, std::uint64_t seed)
      : links_(domains.size()),
        claims_(domains.size()),
        sent_(domains.size()),
        layers_(domains.size()),
        visits_(domains.size()) {
    sent_.push_back(0);
    std::vector<std::size_t> counts(domains.size());
    for (Cell cell = 0; cell < domains.size(); ++cell) {
      domains.for_each_value(cell, [&](Value value) { ++counts[value - 1]; });
    }
    for (std::size_t index = 0; index < counts.size(); ++index)
      layers_[index].reserve(counts[index]);
    Random random(seed);
    for (Cell cell = 0; cell < domains.size(); ++cell) {
      links_[cell].fill(static_cast<std::uint16_t>(domains.size()));
      std::ranges::copy(domains.links(cell), links_[cell].begin());
      domains.for_each_value(cell, [&](Value value) {
        const float share = 1 / static_cast<float>(counts[value - 1]);
        layers_[value - 1].push_back({.walks = 1,
                                      .claim = share,
                                      .weight = 1,
                                      .belief = share,
                                      .cell = static_cast<std::uint16_t>(cell),
                                      .luck = static_cast<std::uint16_t>(random.next())});
      });
    }
  }

  /// One pass along the values, up and down by turns. With `reinforcement` above 0 a candidate's
  /// weight becomes its belief to that power, which draws the beliefs toward a single walk.
  /// Candidates that fall out of belief are forgotten.
  void sweep(float reinforcement) {
    // Summing afresh keeps rounding errors from building up.
    std::ranges::fill(claims_, 0);
    for (const std::vector<Node>& layer : layers_) {
      for (const Node& node : layer) claims_[node.cell] += node.claim;
    }
    certainty_ = 0;
    std::span<const Node> senders;
    for (std::size_t step = 0; step < layers_.size(); ++step) {
      std::vector<Node>& layer = layers_[upward_ ? step : layers_.size() - 1 - step];
      const Totals totals = receive(layer, step == 0);
      for (const Node& node : senders) sent_[node.cell] = 0;
      send(layer, totals, reinforcement);
      senders = layer;
    }
    for (const Node& node : senders) sent_[node.cell] = 0;
    certainty_ /= static_cast<float>(layers_.size());
    upward_ = !upward_;
  }

  /// The mean belief in each value's likeliest cell: 1 once they have become a single walk.
  float certainty() const { return certainty_; }

  Guess likeliest() const {
    Guess guess;
    for (const std::vector<Node>& layer : layers_) {
      guess.push_back(std::ranges::max(layer, {}, &Node::belief).cell);
    }
    return guess;
  }

 private:
  struct Node {
    /// The weight of the walks that the last pass brought here.
    double walks;
    /// The walk's odds on this candidate, as its cell's other candidates see them.
    float claim;
    float weight;
    float belief;
    std::uint16_t cell;
    /// Random, so that each seed leads to another walk.
    std::uint16_t luck;

    float bias() const { return 1 + 0.1F / UINT16_MAX * static_cast<float>(luck); }
  };

  /// What receive() finds for one node, for send() to use.
  struct Visit {
    double walks_through;
    double vacancy;
  };

  struct Totals {
    double through = 0;
    double arriving = 0;
  };

  Totals receive(std::vector<Node>& layer, bool is_first) {
    Totals totals;
    Visit* visit = visits_.data();
    for (Node& node : layer) {
      double arriving = is_first ? 1 : least_walk;
      for (const Cell other : links_[node.cell]) arriving += sent_[other];
      const double rivals = claims_[node.cell] -= node.claim;
      *visit = {arriving * node.walks * node.weight, 1 / (std::max(rivals, 0.0) + least_claims)};
      node.walks = arriving;
      totals.through += visit->walks_through * visit->vacancy;
      totals.arriving += arriving * node.weight * visit->vacancy;
      ++visit;
    }
    return totals;
  }

  void send(std::vector<Node>& layer, Totals totals, float reinforcement) {
    const double per_through = 1 / totals.through;
    const double per_arriving = 1 / totals.arriving;
    float greatest = 0;
    auto kept = layer.begin();
    const Visit* visit = visits_.data();
    for (Node node : layer) {
      const auto [through, vacancy] = *visit++;
      const auto belief = static_cast<float>(through * per_through * vacancy);
      if (std::max(belief, node.belief) < forgotten_below) continue;
      greatest = std::max(greatest, belief);
      const float doubt = std::max(1 - belief, 0.0F) + least_doubt;
      node.claim = std::min(static_cast<float>(through * per_through) / doubt, greatest_claim);
      claims_[node.cell] += node.claim;
      sent_[node.cell] = node.walks * node.weight * vacancy * per_arriving;
      node.belief = belief;
      node.weight = node.bias() * power(belief + belief_floor, reinforcement);
      *kept++ = node;
    }
    layer.erase(kept, layer.end());
    certainty_ += greatest;
  }

  /// Filled up with a cell past the last, which sends nothing, so that no branch is needed.
  std::vector<std::array<std::uint16_t, 8>> links_;
  /// By cell: the sum of its candidates' claims.
  std::vector<double> claims_;
  /// By cell: the weight of the walks that have the previous value there.
  std::vector<double> sent_;
  /// The candidates of each value.
  std::vector<std::vector<Node>> layers_;
  std::vector<Visit> visits_;
  bool upward_ = true;
  float certainty_ = 0;
};

}  // namespace

/// The beliefs become one walk near a reinforcement of 0.3; below 0.15 little changes.
Guess anneal(const Domains& domains, std::uint64_t seed, float rate) {
  Beliefs beliefs(domains, seed);
  for (int sweep = 0; sweep < 6; ++sweep) beliefs.sweep(0);
  const auto sweeps = static_cast<int>(0.45F / rate);
  for (int sweep = 0; sweep < sweeps && beliefs.certainty() < 0.999F; ++sweep) {
    beliefs.sweep(0.15F + rate * static_cast<float>(sweep));
  }
  return beliefs.likeliest();
}

}  // namespace amk::hidato
