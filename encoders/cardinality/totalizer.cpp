// Totalizer: Bailleux and Boufkhad, "Efficient CNF encoding of Boolean cardinality constraints"
// (2003). Arc-consistent; O(n log k) variables and O(nk) clauses.
// Each node of a balanced tree holds its count in unary. This is not the paper's full form, but
// the k-simplified variant (Buttner and Rintanen 2005), in one direction: a count stops at k, k+1
// is prohibited in the node where it arises, and only the clauses that push a count up are
// written. Counts too low to reach k+1 with all the other inputs are left out too.

#include <amk/encoders/cardinality/network/network.hpp>

namespace amk {
namespace {

using namespace network;

class Totalizer final : public Network {
  Node plan_merge(const Band& band, const Demand& demand) override {
    return directly(band, demand);
  }
};

}  // namespace

extern constexpr Encoding totalizer_encoding{"Totalizer", std::nullopt, true,
                                             "Bailleux and Boufkhad 2003", make_scheme<Totalizer>};

}  // namespace amk
