// SortNetwork: Batcher's odd-even merge sort, as in Een and Soerensson, "Translating pseudo-Boolean
// constraints into SAT" (2006), with three clauses a comparator. Arc-consistent; O(n log^2 n)
// variables and clauses. Its variables are the comparators' outputs. All sorted outputs past the
// k-th are false; comparators that feed none of them are left out.

#include <amk/encoders/cardinality/network/network.hpp>

namespace amk {
namespace {

using namespace network;

class SortNetwork final : public Network {
  Demand root_demand(int n, int k) const override { return {k + 1, n, false}; }
};

}  // namespace

extern constexpr Encoding sort_network_encoding{"SortNetwork", std::nullopt, true,
                                                "Eén and Sörensson 2006", make_scheme<SortNetwork>};

}  // namespace amk
