#pragma once

#include <amk/encoders/cardinality/network/network.hpp>

namespace amk::network {

/// Plans the smallest network that it can find; see compact.cpp in the folder above.
class Compact final : public Network {
 public:
  Compact() : Network(widest_wire) {}

 private:
  Node plan_count(int size, const Demand& demand) override;
  Node plan_merge(const Band& band, const Demand& demand) override;
  void try_grids(Node& best);
};

}  // namespace amk::network
