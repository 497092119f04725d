#include <amk/encoders/cardinality/binary_code.hpp>

#include <algorithm>
#include <bit>

namespace amk {
namespace {

int code_bits(int n, int group_size) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>((n - 1) / group_size)));
}

void explain_bit(Lit literal, int bit, Lits x, int group_size, Meanings& meanings) {
  std::vector<Lit> ones;
  for (int i = 0; i < x.size(); ++i) {
    if ((i / group_size >> bit & 1) != 0) ones.push_back(x[i]);
  }
  meanings.define_any(literal, ones);
}

}  // namespace

Cost binary_code_cost(int n, int group_size) {
  const int bits = code_bits(n, group_size);
  Cost cost = Cost::variables(bits);
  for (int bit = 0; bit < bits; ++bit) {
    const std::int64_t run = std::int64_t{group_size} << bit;
    const std::int64_t ones = n / (2 * run) * run + std::max<std::int64_t>(n % (2 * run) - run, 0);
    cost += Cost::implications(ones, 2) + Cost::prohibitions(n - ones, 2);
  }
  return cost;
}

void write_binary_code(Lits x, int group_size, Builder& out) {
  const int bits = code_bits(x.size(), group_size);
  const VarBlock code = out.fresh(bits);
  if (out.meanings()) {
    for (int bit = 0; bit < bits; ++bit)
      explain_bit(code[bit], bit, x, group_size, *out.meanings());
  }
  for (int i = 0; i < x.size(); ++i) {
    const int group = i / group_size;
    const Lit input = x[i];
    if (out.guard()) {
      for (int bit = 0; bit < bits; ++bit) {
        (group >> bit & 1) != 0 ? out.imply(input, code[bit]) : out.forbid(input, code[bit]);
      }
    } else {
      // The same clauses without a branch, which the bits would make hard to predict.
      Batch batch = out.batch(bits, 0);
      for (int bit = 0; bit < bits; ++bit) {
        batch.imply(input, Lit(code[bit].number() * (2 * (group >> bit & 1) - 1)));
      }
    }
  }
}

}  // namespace amk
