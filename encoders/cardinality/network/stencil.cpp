#include <amk/encoders/cardinality/network/stencil.hpp>

#include <cstring>

namespace amk::network {

Stencil* Stencils::find(const Node& node, const Inputs& inputs, bool guarded, bool widths_vary) {
  const auto address = std::bit_cast<std::array<char, sizeof(std::uintptr_t)>>(&node);
  key_.assign(address.begin(), address.end()) += static_cast<char>(guarded);
  if (widths_vary) inputs.for_each([&](const Wire& in) { key_ += static_cast<char>(in.width); });
  const auto [entry, is_new] = known_.try_emplace(key_);
  return is_new ? nullptr : &entry->second;
}

void Stencils::copy(const Stencil& stencil, const Inputs& inputs, Wire* outputs, Builder& out) {
  // The table is indexed by signed placeholders, and keeps 0, so a clause needs no case for its
  // signs or its end.
  const int last = stencil.placeholders;
  names_.resize(std::max(names_.size(), 2 * static_cast<std::size_t>(last) + 1 + widest_wire));
  std::int32_t* const name = names_.data() + last;
  name[0] = 0;
  name[1] = out.guard() ? -out.guard()->dimacs() : 0;
  int next = 2;
  inputs.for_each([&](const Wire& input) {
    std::memcpy(name + next, input.words.data(), sizeof(input.words));
    next += input.width;
  });
  const VarBlock fresh = out.fresh(last - next + 1);
  for (int own = next; own <= last; ++own) {
    name[own] = fresh[own - next].number();
    name[-own] = -name[own];
  }

  std::int32_t* words = out.sink().append(stencil.words.size(), stencil.clauses);
#pragma GCC unroll 8
  for (const std::int16_t word : stencil.words) *words++ = name[word];
  std::ranges::transform(stencil.outputs, outputs, [&](Wire output) {
    for (std::int32_t& word : output.words) word = name[word];
    return output;
  });
}

}  // namespace amk::network
