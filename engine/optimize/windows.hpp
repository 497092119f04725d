#pragma once

#include <amk/engine/optimize/optimize.hpp>

namespace amk {

using Optimizer = std::function<Optimum(const Model&, const Context&, const OnProgress&)>;

/// A schedule's horizon is seldom tight, and the size of its formula grows with it. Where a cap on
/// the cost narrows the other domains, this tries low caps first, each with a formula of its own.
/// Any other model goes to `optimize` as it is.
Optimum optimize_in_windows(const Model& model, const Context& context,
                            const OnProgress& on_progress, const Optimizer& optimize);

}  // namespace amk
