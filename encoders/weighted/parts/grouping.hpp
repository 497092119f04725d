#pragma once

#include <amk/encoders/cardinality/builder.hpp>
#include <amk/encoders/weighted/groups.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

namespace amk::weighted {

/// Rebuilds a form of single terms from the model's groups, without its `too_heavy`. Returns false
/// and leaves it alone if there are none to use.
bool regroup(NormalForm& form, const AtMostOneGroups& known, Builder& out);

}  // namespace amk::weighted
