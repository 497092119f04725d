#pragma once

#include <amk/encoders/cardinality/network/node.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <span>

namespace amk::network {

/// The most inputs that `subsets` takes, unless it needs only their disjunction or conjunction.
inline constexpr int max_subset_inputs = 8;

/// Wires at even distances in an array.
template <class Signal>
struct Strided {
  const Signal* wires;
  std::ptrdiff_t stride = 1;

  const Signal& operator[](int index) const { return wires[index * stride]; }
  Strided from(int index) const { return {wires + index * stride, stride}; }
  Strided every(int step) const { return {wires, stride * step}; }
  Strided reversed() const { return {wires, -stride}; }
};

/// The wires that a node reads: its inputs in `a`, or its two operands.
template <class Signal>
struct NodeInputs {
  const Node& node;
  Strided<Signal> a;
  Strided<Signal> b;

  void for_each(auto visit) const {
    const int in_a = node.merges() ? node.split : node.size;
    const int in_b = node.size - in_a;
    for (int i = 0; i < in_a; ++i) visit(a[i]);
    for (int i = 0; i < in_b; ++i) visit(b[i]);
  }
};

/// Turns a plan into gates. Sizing and writing share it, so they cannot disagree.
///
/// A wire is a conjunction of literals, and `Signal` is what the subclass knows of one. A Head is
/// how a clause ends. `Gates`, the subclass, has:
///   visit(node, call)          makes a child's wires, by expand() or from memory; or else its own
///                              descend()
///   define(wire), prohibit()   the head that sets a new wire; the head of a prohibition
///   prohibit(wire)             the same, with one more premise
///   clause(head, wires...)     one clause; also for a span of wires
///   clauses(head, a, b, count) one clause for each a[i] with b[i]
///   join(a, b)                 the conjunction, where it is narrow enough
template <class Gates, class Signal>
class Walk {
  friend Gates;

  using Wires = Strided<Signal>;

  struct Call {
    /// The inputs, or the two operands.
    Wires a;
    Wires b;
    Signal* out;
    Signal* scratch;
    /// If given, output i is not made but prohibited together with partners[-i].
    const Signal* partners = nullptr;
    /// A merge with no cap makes only every `step`th output, from the first.
    int step = 1;
  };

  explicit Walk(int wire_width) : wire_width_(wire_width) {}
  int wire_width() const { return wire_width_; }

  void expand(const Node& node, const Call& call) {
    switch (node.kind) {
      case Node::Kind::subsets:
        return subsets(node, call);
      case Node::Kind::parts:
        return add_counts(node, call, call.a.wires, call.scratch);
      case Node::Kind::pairs:
        return pairs(node, call);
      case Node::Kind::grid:
        return grid(node, call);
      case Node::Kind::direct:
        return sum(node, call.a, call.b, call);
      case Node::Kind::odd_even:
      case Node::Kind::crossed:
        return odd_even(node, call);
    }
  }

  Gates& gates() { return static_cast<Gates&>(*this); }

  void descend(const Merge& child, Call call) {
    if (child.node == nullptr) return;
    call.a = call.a.from(child.skip_a);
    call.b = call.b.from(child.skip_b);
    gates().visit(*child.node, call);
  }

  static bool is_made(const Node& node, const Call& call, int count) {
    return count <= node.demand.high && call.partners == nullptr;
  }

  auto head(const Node& node, const Call& call, int count) {
    const int index = count - node.demand.low;
    if (count > node.demand.high) return gates().prohibit();
    if (call.partners != nullptr) return gates().prohibit(call.partners[-index]);
    return gates().define(call.out[index]);
  }

  void conjoin(const Signal& a, const Signal& b, Signal& out) {
    if (a.width + b.width <= wire_width_) {
      out = gates().join(a, b);
    } else {
      gates().clause(gates().define(out), a, b);
    }
  }

  void disjoin(Wires x, int count, Signal& out) {
    if (count == 1) {
      out = x[0];
      return;
    }
    const auto result = gates().define(out);
    for (int i = 0; i < count; ++i) gates().clause(result, x[i]);
  }

  /// Makes the conjunction of all, if one wire can hold it.
  bool join_all(std::span<const Signal> x, Signal& out) {
    int width = 0;
    for (const Signal& wire : x) width += wire.width;
    if (width > wire_width_) return false;
    out = x[0];
    for (const Signal& wire : x.subspan(1)) out = gates().join(out, wire);
    return true;
  }

  void subsets(const Node& node, const Call& call) {
    const std::span<const Signal> x(call.a.wires, static_cast<std::size_t>(node.size));
    for (int count = node.demand.low; count <= node.demand.top(); ++count) {
      const bool all = count == node.size;
      if (all && is_made(node, call, count) && join_all(x, call.out[count - node.demand.low])) {
        continue;
      }
      const auto result = head(node, call, count);
      if (all) {
        gates().clause(result, x);
      } else if (count == 1) {
        for (const Signal& wire : x) gates().clause(result, wire);
      } else {
        choose(x, count, result);
      }
    }
  }

  void choose(std::span<const Signal> x, int count, const auto& result) {
    std::array<Signal, max_subset_inputs> chosen;
    for (unsigned set = (1U << count) - 1; set < 1U << x.size();) {
      std::size_t size = 0;
      for (unsigned rest = set; rest != 0; rest &= rest - 1) {
        chosen[size++] = x[static_cast<std::size_t>(std::countr_zero(rest))];
      }
      gates().clause(result, std::span<const Signal>(chosen.data(), size));
      // Gosper's step to the next number with as many ones.
      const unsigned carried = set + (set & -set);
      set = carried | (set ^ carried) >> (std::countr_zero(set) + 2);
    }
  }

  void add_counts(const Node& node, const Call& call, const Signal* x, Signal* scratch) {
    Signal* const a = scratch;
    Signal* const b = a + node.of_a.wires();
    Signal* const rest = b + node.of_b.wires();
    const bool folded = node.sum.node == nullptr && b != rest;
    gates().descend(node.b, {{x + node.split}, {x}, b, rest});
    gates().descend(node.a, {{x}, {x}, a, rest, folded ? rest - 1 : nullptr});
    gates().descend(node.sum, {{a}, {b}, call.out, rest, call.partners});
  }

  void pairs(const Node& node, const Call& call) {
    Signal* const larger = call.scratch;
    Signal* const smaller = larger + node.split;
    for (int i = 0; i < node.split; ++i) {
      const Wires pair = call.a.from(2 * i);
      const int members = std::min(node.size - 2 * i, 2);
      if (node.a.node != nullptr) disjoin(pair, members, larger[i]);
      if (node.b.node != nullptr && members == 2) conjoin(pair[0], pair[1], smaller[i]);
    }
    add_counts(node, call, larger, call.scratch + node.size);
  }

  void grid(const Node& node, const Call& call) {
    const int width = node.split;
    const int height = node.a.node->size;
    Signal* const rows = call.scratch;
    Signal* const columns = rows + height;
    for (int row = 0; row < height; ++row) {
      disjoin(call.a.from(row * width), std::min(width, node.size - row * width), rows[row]);
    }
    for (int column = 0; column < width; ++column) {
      const int length = (node.size - column + width - 1) / width;
      disjoin(call.a.from(column).every(width), length, columns[column]);
    }
    gates().descend(node.a, {{rows}, {rows}, call.out, columns + width, call.partners});
    gates().descend(node.b, {{columns}, {columns}, call.out, columns + width});
  }

  void odd_even(const Node& node, const Call& call) {
    Signal* const first = call.scratch;
    Signal* const second = first + node.of_a.wires();
    Signal* const rest = second + node.of_b.wires();
    const int crossed = int{node.kind == Node::Kind::crossed};
    gates().descend(node.a, {call.a.every(2), call.b.from(crossed).every(2), first, rest});
    gates().descend(node.b,
                    {call.a.from(1).every(2), call.b.from(1 - crossed).every(2), second, rest});
    sum(node, {first}, {second}, call);
  }

  void sum(const Node& node, Wires a_wires, Wires b_wires, const Call& call) {
    const Band band = node.band;
    const auto a = [a_wires, low = node.of_a.low](int i) { return a_wires.from(i - low); };
    const auto b = [b_wires, low = node.of_b.low](int j) { return b_wires.from(j - low); };
    for (int s = node.demand.low, top = node.demand.top(); s <= top; s += call.step) {
      // The operands' own ranges leave out the prohibitions that they took over.
      int first = std::max(band.first(s), s - node.of_b.high);
      int last = std::min(band.last(s), node.of_a.high);
      if (first > last) continue;
      const bool only_b = !band.reads_a(first, s - first);
      const bool only_a = !band.reads_b(last, s - last);
      if (first == last && is_made(node, call, s)) {
        Signal& out = call.out[s - node.demand.low];
        if (only_a || only_b) {
          out = only_a ? a(last)[0] : b(s - first)[0];
        } else {
          conjoin(a(first)[0], b(s - first)[0], out);
        }
        continue;
      }
      const auto result = head(node, call, s);
      if (only_b) gates().clause(result, b(s - first++)[0]);
      if (only_a) gates().clause(result, a(last--)[0]);
      if (first <= last) {
        gates().clauses(result, a(first), b(s - first).reversed(), last - first + 1);
      }
    }
  }

  int wire_width_;
};

}  // namespace amk::network
