// CardNetwork: Asin, Nieuwenhuis, Oliveras and Rodriguez-Carbonell, "Cardinality networks: a
// theoretical and empirical study" (2011). Arc-consistent; O(n log^2 k) variables and clauses.
// It sorts blocks whose size is a power of two, and merges them keeping k+1 outputs. Here the
// merges form a balanced tree, not a chain, and no block is padded. Its variables are the outputs
// of comparators.

#include <amk/encoders/cardinality/network/network.hpp>

#include <bit>

namespace amk {
namespace {

using namespace network;

class CardNetwork final : public Network {
  Demand root_demand(int /*n*/, int k) const override { return {k + 1, k + 1, false}; }

  Node plan_count(int size, const Demand& demand) override {
    const auto block = static_cast<int>(std::bit_ceil(static_cast<unsigned>(demand.high)));
    const int blocks = (size + block - 1) / block;
    return by_parts(size, blocks > 1 ? blocks / 2 * block : size / 2, demand);
  }
};

}  // namespace

extern constexpr Encoding card_network_encoding{"CardNetwork", std::nullopt, true,
                                                "Asín et al. 2011", make_scheme<CardNetwork>};

}  // namespace amk
