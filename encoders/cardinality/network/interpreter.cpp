#include <amk/encoders/cardinality/network/interpreter.hpp>

#include <algorithm>
#include <utility>

namespace amk::network {
namespace {

/// A wire as a proof sees it. A wire may overstate and may be several literals, so a count of wires
/// is a count of their `exact` literals, which they imply.
struct ExactWire : Wire {
  int exact = 0;
  /// In a merge: the least value of its operand for which it is true.
  int rank = 0;
  /// In a merge: that its exact literal implies that of the wire before.
  Proof::Id follows = 0;
};

using ExactWires = std::span<const ExactWire>;

std::vector<Lit> literals_of(const Wire& wire) {
  std::vector<Lit> literals;
  for (const std::int32_t word : std::span(wire.words).first(static_cast<std::size_t>(wire.width)))
    literals.emplace_back(-word);
  return literals;
}

std::vector<ExactWire> gather(Strided<ExactWire> wires, int size) {
  std::vector<ExactWire> all;
  all.reserve(static_cast<std::size_t>(size));
  for (int i = 0; i < size; ++i) all.push_back(wires[i]);
  return all;
}

std::size_t at(int index) { return static_cast<std::size_t>(index); }

/// Walks the plan as Writer does, and so numbers its variables alike. An output says that so many
/// of its node's inputs, or operands' wires, are true.
class Interpreter : Walk<Interpreter, ExactWire> {
 public:
  Interpreter(int wire_width, const Builder& out)
      : Walk(wire_width),
        meanings_(*out.meanings()),
        before_(out.pool().used()),
        pool_(out.pool()) {}

  Subtotal count(const Node* node, std::span<const Lit> inputs) {
    if (node == nullptr) return meanings_.count(inputs);
    std::vector<ExactWire> wires;
    for (const Lit input : inputs) wires.push_back({Wire::of(input), input.dimacs()});
    wires.resize(wires.size() + at(node->demand.wires() + node->scratch));
    ExactWire* const out = wires.data() + inputs.size();
    return count(node, node->size,
                 {{wires.data()}, {wires.data()}, out, out + node->demand.wires()});
  }

  Subtotal merge(const Node& node, const Unary& a, const Unary& b, int step) {
    std::vector<ExactWire> wires(
        at(a.made.wires() + b.made.wires() + node.demand.wires() + node.scratch));
    for (int i = 0; i < a.made.wires(); ++i) wires[at(i)] = {a.wires[at(i)]};
    for (int j = 0; j < b.made.wires(); ++j) wires[at(a.made.wires() + j)] = {b.wires[at(j)]};
    ExactWire* const second = wires.data() + a.made.wires();
    ExactWire* const out = second + b.made.wires();
    const Subtotal total = meanings_.sum(a.subtotal, b.subtotal);
    merge_counts(node, {{wires.data()}, {second}, out, out + node.demand.wires(), nullptr, step},
                 total, a, b);
    return total;
  }

 private:
  friend Walk;

  /// A node that is being walked.
  struct Visit {
    const Node& node;
    const Call& call;
    /// What its children count.
    Subtotal a = {};
    Subtotal b = {};
    Subtotal total = {};
    /// Of `pairs` and `grid`: that the children's inputs count no more than the node's own.
    Proof::Sum within_a = {};
    Proof::Sum within_b = {};
  };

  int define(ExactWire& wire) {
    wire = {Wire::of(pool_.fresh())};
    return 0;
  }

  static int prohibit(const ExactWire& /*partner*/ = {}) { return 0; }
  static ExactWire join(const Wire& a, const Wire& b) { return {a & b}; }
  static void clause(const auto&... /*parts*/) {}
  static void clauses(const auto&... /*parts*/) {}

  Proof& proof() { return *meanings_.proof(); }

  Visit run(const Node& node, const Call& call) {
    Visit visit{node, call};
    Visit* const above = std::exchange(visit_, &visit);
    expand(node, call);
    visit_ = above;
    return visit;
  }

  void descend(const Merge& child, const Call& call) {
    Visit& visit = *visit_;
    const Node& node = visit.node;
    const bool is_a = &child == &node.a;
    Subtotal& number = is_a ? visit.a : visit.b;
    if (node.merges()) {
      const int in_b = node.size - node.split;
      const bool odd_of_b = is_a != (node.kind == Node::Kind::crossed);
      number = merge_wires(child, call, every_other(call.a, (node.split + int{is_a}) / 2),
                           every_other(call.b, (in_b + int{odd_of_b}) / 2));
    } else if (node.kind == Node::Kind::grid) {
      if (is_a) interpret_grid(visit);
      number = count(child.node, child.node->size, call);
    } else if (&child != &node.sum) {
      if (!is_a && node.kind == Node::Kind::pairs) interpret_pairs(visit);
      number = count(child.node, is_a ? node.band.a : node.band.b, call);
    } else {
      visit.total = meanings_.sum(visit.a, visit.b);
      is_led_ = node.kind == Node::Kind::pairs;
      if (is_led_) meanings_.link_leaves({visit.a, {{1, visit.b}}, proof().derive(visit.within_b)});
      if (child.node == nullptr) return;
      merge_counts(*child.node, call, visit.total, {node.of_a, {}, visit.a},
                   {node.of_b, {}, visit.b});
    }
  }

  bool lacks_meaning(const Wire& wire) const {
    if (wire.width != 1) return false;
    const Lit literal = wire.literal();
    return literal.dimacs() > before_ && meanings_.meaning_of(literal) == nullptr;
  }

  void define_outputs(const Node& node, const Call& call, Subtotal number, int skipped) {
    if (call.partners != nullptr) return;
    for (int i = 0; i < node.demand.wires(); i += call.step) {
      if (lacks_meaning(call.out[i]))
        meanings_.define(call.out[i].literal(), number, skipped + node.demand.low + i);
    }
  }

  /// A literal for "the number is `value` or more", which the wire implies unless it is empty.
  Lit exact(const Wire& wire, Subtotal number, int value) {
    if (lacks_meaning(wire)) meanings_.define(wire.literal(), number, value);
    if (wire.width == 1) {
      const Meanings::Meaning* const meaning = meanings_.meaning_of(wire.literal());
      if (meaning && meaning->number == number && meaning->value == value) return wire.literal();
    }
    const Lit literal = proof().fresh();
    meanings_.define(literal, number, value);
    if (wire.width == 0) return literal;
    Subtotals::Link implies{meanings_.of(literal), {}, 0, 1 - wire.width};
    std::vector<Lit> clause{literal};
    for (const Lit premise : literals_of(wire)) {
      implies.sources.push_back({1, meanings_.of(premise)});
      clause.push_back(~premise);
    }
    // Repeats count, as they do among the sources.
    implies.id = meanings_.derive(clause);
    meanings_.link(std::move(implies));
    return literal;
  }

  /// That the number's leaves come to the first digit's rank if it is true, and to one more for
  /// each of the others. Each step divides by the next rank.
  Proof::Id within(Subtotal number, ExactWires digits) {
    Proof::Sum sum;
    Inequality result = meanings_.at_least(number, 0);
    for (const ExactWire& digit : digits) {
      const Proof::Id if_true = meanings_.meaning_of(Lit(digit.exact))->definition.if_true;
      result.add(sum.empty() ? -digit.rank : -1, Lit(digit.exact));
      sum.empty() ? sum.add(if_true) : sum.multiply(digit.rank - 1).add(if_true).divide(digit.rank);
    }
    const Proof::Id id = proof().implied(result, proof().derive(sum));
    return proof().derive(Proof::Sum(id).add(meanings_.within_leaves(number)));
  }

  Subtotal count_of(ExactWires wires) {
    std::vector<Lit> literals;
    literals.reserve(wires.size());
    for (const ExactWire& wire : wires) literals.emplace_back(wire.exact);
    return meanings_.count(literals);
  }

  /// The leaves of the result are the inputs' exact literals.
  Subtotal count(const Node* node, int size, const Call& call) {
    const ExactWires inputs(call.a.wires, at(size));
    if (node == nullptr) return count_of(inputs);
    // The wires of pairs that nobody counts are not made.
    if (node->kind == Node::Kind::pairs) std::fill_n(call.scratch, size, ExactWire());
    const Visit visit = run(*node, call);
    if (node->kind == Node::Kind::parts) return visit.total;
    const Subtotal number = count_of(inputs);
    const auto link = [&](Subtotal part, const Proof::Sum& id) {
      meanings_.link_leaves({number, {{1, part}}, proof().derive(id)});
    };
    if (node->kind == Node::Kind::subsets) define_outputs(*node, call, number, 0);
    if (node->kind == Node::Kind::pairs) link(visit.total, visit.within_a);
    if (node->kind == Node::Kind::grid) {
      link(visit.a, visit.within_a);
      link(visit.b, visit.within_b);
    }
    return number;
  }

  /// `within_a` is for both children together, and `within_b` says that b is within a.
  void interpret_pairs(Visit& visit) {
    const Node& node = visit.node;
    for (int i = 0; i < node.split; ++i) {
      const ExactWires members(&visit.call.a[2 * i], at(std::min(node.size - 2 * i, 2)));
      const Subtotal pair = count_of(members);
      std::vector<ExactWire> digits;
      for (int rank = 1; rank <= std::ssize(members); ++rank) {
        ExactWire& wire = visit.call.scratch[i + (rank - 1) * node.split];
        wire.exact = exact(wire, pair, rank).dimacs();
        wire.rank = rank;
        digits.push_back(wire);
      }
      visit.within_a.add(within(pair, digits));
      const Lit larger(digits.front().exact);
      if (digits.size() == 1) {
        visit.within_b.add(larger);
      } else {
        visit.within_b.add(meanings_.derive(std::array{~Lit(digits.back().exact), larger}));
      }
    }
  }

  void interpret_grid(Visit& visit) {
    const Node& node = visit.node;
    const int width = node.split;
    ExactWire* wire = visit.call.scratch;
    const auto mark = [&](Wires members, int size, Proof::Sum& lines) {
      const Subtotal line = count_of(gather(members, size));
      wire->exact = exact(*wire, line, 1).dimacs();
      wire->rank = 1;
      lines.add(within(line, {wire++, 1}));
    };
    for (int start = 0; start < node.size; start += width)
      mark(visit.call.a.from(start), std::min(width, node.size - start), visit.within_a);
    for (int column = 0; column < width; ++column) {
      mark(visit.call.a.from(column).every(width), (node.size - column + width - 1) / width,
           visit.within_b);
    }
  }

  /// The operand's wires, after one more for all the lower ones that are left out. Each exact
  /// literal implies the one before by unit propagation.
  std::vector<ExactWire> exact_digits(const Unary& operand, Wires wires) {
    std::vector<ExactWire> digits;
    for (int rank = std::max(operand.made.low - 1, 1); rank <= operand.made.high; ++rank) {
      const Wire wire = rank < operand.made.low ? ExactWire() : wires[rank - operand.made.low];
      digits.push_back({wire, exact(wire, operand.subtotal, rank).dimacs(), rank});
      if (digits.size() > 1)
        digits.back().follows =
            meanings_.derive(std::array{~Lit(digits.back().exact), Lit(digits.end()[-2].exact)});
    }
    return digits;
  }

  /// The outputs speak of `total`, the operands' sum. The inner wires of an odd-even merge can only
  /// speak of the operands' wires, whose count is then linked to it.
  void merge_counts(const Node& node, Call call, Subtotal total, const Unary& of_a,
                    const Unary& of_b) {
    const int skipped = of_a.made.low + of_b.made.low - 2;
    if (node.kind == Node::Kind::direct) {
      run(node, call);
      return define_outputs(node, call, total, skipped);
    }
    const std::vector<ExactWire> a = exact_digits(of_a, call.a);
    const std::vector<ExactWire> b = exact_digits(of_b, call.b);
    for (const ExactWire& led : is_led_ ? ExactWires(b) : ExactWires()) {
      const int place = std::min(led.rank, a.back().rank) - a.front().rank;
      if (place >= 0) meanings_.derive(std::array{~Lit(led.exact), Lit(a[at(place)].exact)});
    }
    call.a = {&a.end()[-of_a.made.wires()]};
    call.b = {&b.end()[-of_b.made.wires()]};
    const Subtotal merged = add_halves(run(node, call));

    Subtotals::Link link{total, {{1, merged}}};
    for (const ExactWire& lowest : {a.front(), b.front()}) {
      if (lowest.width > 0) continue;
      force(lowest, merged, node);
      link.sources.push_back({lowest.rank, meanings_.of(Lit(lowest.exact))});
    }
    const Proof::Id within_a = within(of_a.subtotal, a);
    link.id = proof().derive(Proof::Sum(within_a).add(within(of_b.subtotal, b)));
    meanings_.link_leaves(std::move(link));
    define_outputs(node, call, total, skipped);
  }

  /// Returns the count of all the wires of both operands, of which the merge reads only some.
  Subtotal merge_wires(const Merge& merge, Call call, ExactWires a, ExactWires b) {
    if (merge.node == nullptr) {
      const Subtotal in_a = count_of(a);
      return meanings_.sum(in_a, count_of(b));
    }
    const Node& node = *merge.node;
    call.a = {a.data() + merge.skip_a};
    call.b = {b.data() + merge.skip_b};
    const Visit visit = run(node, call);
    const ExactWires read_a = a.subspan(at(merge.skip_a), at(node.split));
    const ExactWires read_b = b.subspan(at(merge.skip_b), at(node.size - node.split));

    std::vector<Subtotals::Summand> parts;
    if (node.kind == Node::Kind::direct) {
      parts = {{1, count_of(a)}, {1, count_of(b)}};
      note_order(a, read_a, parts[0].number);
      note_order(b, read_b, parts[1].number);
      for (const ExactWire& wire : is_led_ ? read_b : ExactWires())
        note_lead(wire, a, parts[0].number);
    } else {
      parts = {{1, add_halves(visit)}};
      for (const auto& [all, read] : {std::pair(a, read_a), std::pair(b, read_b)}) {
        const ExactWires below(all.begin(), read.begin());
        parts.push_back({1, count_of({read.end(), all.end()})});
        parts.push_back({1, count_of(below)});
        if (below.empty()) continue;
        force(below.back(), parts[0].number, node);
        note_order(below, below.last(1), parts.back().number);
      }
    }
    const Subtotal total = meanings_.sum(std::move(parts));
    define_outputs(node, call, total, merge.skip_a + merge.skip_b);
    return total;
  }

  /// The wires of one half of an operand, which lie two apart.
  std::vector<ExactWire> every_other(Wires wires, int size) {
    std::vector<ExactWire> half = gather(wires, size);
    for (int i = 1; i < size; ++i) {
      const ExactWire& between = (&wires[i])[-1];
      half[at(i)].follows = proof().derive(Proof::Sum(wires[i].follows).add(between.follows));
    }
    return half;
  }

  /// `number` counts the wires, and each of those that are `read` brings it to its own place.
  void note_order(ExactWires wires, ExactWires read, Subtotal number) {
    const auto end = static_cast<std::size_t>(read.end() - wires.begin());
    // That the earlier wires come to `place` times this one.
    Proof::Sum earlier;
    for (std::size_t place = 1; place < end; ++place) {
      earlier.add(wires[place].follows, static_cast<Wide>(place));
      if (place < end - read.size()) continue;
      Proof::Sum reached = earlier;
      for (const ExactWire& later : wires.subspan(place + 1)) reached.add(Lit(later.exact));
      reached.add(meanings_.covers_leaves(number));
      const Subtotals::Summand wire{static_cast<Wide>(place) + 1,
                                    meanings_.of(Lit(wires[place].exact))};
      meanings_.link({number, {wire}, proof().derive(reached)});
    }
  }

  /// The wire implies those up to its rank among the wires that `number` counts.
  void note_lead(const ExactWire& wire, ExactWires wires, Subtotal number) {
    const auto above = std::ranges::upper_bound(wires, wire.rank, {}, &ExactWire::rank);
    if (above != wires.begin()) meanings_.note(Lit(wire.exact), number, above - wires.begin());
  }

  /// Links the two halves of an odd-even merge, and returns their sum. An operand has as many true
  /// wires in odd places as in even ones, or one more.
  Subtotal add_halves(const Visit& visit) {
    const Node& node = visit.node;
    std::array<Proof::Sum, 2> leads;
    const auto compare = [&](Wires wires, int size, std::size_t odd) {
      const auto literal = [&](int place) { return Lit(wires[place].exact); };
      leads[1 - odd].add(~literal(0));
      for (int i = 1; i < size; ++i) leads[odd ^ at(1 - i % 2)].add(wires[i].follows);
      leads[odd ^ at(1 - size % 2)].add(literal(size - 1));
    };
    compare(visit.call.a, node.split, 0);
    compare(visit.call.b, node.size - node.split, node.kind == Node::Kind::crossed ? 1 : 0);
    meanings_.link_leaves({visit.a, {{1, visit.b}}, proof().derive(leads[0]), -node.band.b_lead});
    meanings_.link_leaves({visit.b, {{1, visit.a}}, proof().derive(leads[1]), -node.band.a_lead});
    return meanings_.sum(visit.a, visit.b);
  }

  /// A merge leaves out a low wire only if its demand cannot be met while that wire is false.
  void force(const ExactWire& skipped, Subtotal merged, const Node& node) {
    const Lit literal(skipped.exact);
    const Inequality too_few = meanings_.leaves_at_least(merged, node.demand.low).negated();
    meanings_.link_leaves({meanings_.of(literal),
                           {{1, merged}},
                           proof().propagated(Inequality(too_few).add(node.size, literal)),
                           1 - node.demand.low,
                           node.size});
  }

  Meanings& meanings_;
  /// The plan's variables follow this one. The pool is a copy, so Writer will draw the same.
  int before_;
  VariablePool pool_;
  Visit* visit_ = nullptr;
  /// Whether each wire of a merge's second operand implies those of the first up to its rank.
  bool is_led_ = false;
};

}  // namespace

Subtotal interpret_count(const Node* node, std::span<const Lit> inputs, int wire_width,
                         const Builder& out) {
  return Interpreter(wire_width, out).count(node, inputs);
}

Subtotal interpret_merge(const Node& node, const Unary& a, const Unary& b, int step, int wire_width,
                         const Builder& out) {
  return Interpreter(wire_width, out).merge(node, a, b, step);
}

}  // namespace amk::network
