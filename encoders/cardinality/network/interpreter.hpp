#pragma once

// Gives the variables of a plan their meanings in a proof, before Writer draws them from the pool.

#include <amk/encoders/cardinality/network/network.hpp>

namespace amk::network {

/// Both return the number that the outputs speak of. With no node, nothing is put out.
Subtotal interpret_count(const Node* node, std::span<const Lit> inputs, int wire_width,
                         const Builder& out);
Subtotal interpret_merge(const Node& node, const Unary& a, const Unary& b, int step, int wire_width,
                         const Builder& out);

}  // namespace amk::network
