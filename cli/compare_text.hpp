#pragma once

#include <amk/bench/race/study.hpp>

namespace amk {

/// A line for each model, or for the first few of many.
void print_models(const std::vector<NamedModel>& models);

/// The finalists, the verdict, the advice, and the files in `folder`.
void print_conclusion(const Json& conclusion, const std::filesystem::path& folder);

}  // namespace amk
