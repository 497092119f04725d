// An equality as full adders over columns of bits (Warners 1998). Unlike two bounds, they compute
// the sum from its lowest bit up, which is what a multiplier needs.

#include <amk/encoders/integer/chain_sum.hpp>

#include <array>
#include <deque>

namespace amk::integer {
namespace {

void write_full_adder(std::array<Lit, 3> inputs, Lit low, Lit high, BooleanRows& rows) {
  // An adder is the same with all its wires negated.
  for (const bool is_negated : {false, true}) {
    const auto wire = [&](Lit x) { return is_negated ? ~x : x; };
    for (std::size_t first = 0; first < 3; ++first) {
      const Lit a = wire(inputs[first]);
      rows.clause({~a, ~wire(inputs[(first + 1) % 3]), wire(high)});
      rows.clause({~a, wire(high), wire(low)});
    }
    rows.clause({~wire(inputs[0]), ~wire(inputs[1]), ~wire(inputs[2]), wire(low)});
  }
}

}  // namespace

void write_as_adders(const ChainSum& sum, BooleanRows& rows) {
  if (sum.constant > 0 || -sum.constant > sum.span) return rows.clause({});
  const std::vector<WeightedLit> terms = sum.terms();
  std::deque<Lit> carries;
  for (int bit = 0; (sum.span >> bit) > 0; ++bit) {
    std::deque<Lit> column;
    for (const auto [weight, literal] : terms) {
      if ((weight >> bit & 1) != 0) column.push_back(literal);
    }
    column.insert(column.end(), carries.begin(), carries.end());
    carries.clear();
    if (column.size() % 2 == 0) column.push_front(~rows.truth());
    for (; column.size() > 1; column.erase(column.begin(), column.begin() + 3)) {
      const Lit low = column.emplace_back(rows.fresh());
      write_full_adder({column[0], column[1], column[2]}, low, carries.emplace_back(rows.fresh()),
                       rows);
    }
    rows.clause({(-sum.constant >> bit & 1) != 0 ? column.front() : ~column.front()});
  }
}

}  // namespace amk::integer
