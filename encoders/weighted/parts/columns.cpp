#include <amk/encoders/weighted/parts/columns.hpp>

namespace amk::weighted {
namespace {

int step_of(Place place) { return std::max(static_cast<int>(place.radix), 1); }

double estimate_of(const network::Node* node) { return node == nullptr ? 0 : node->estimate; }

}  // namespace

/// From the lowest column up: how many wires each can get.
bool Columns::lay_out(const NormalForm& sum, std::uint64_t effort) {
  const Weight top_unit = places_.back().unit;
  const Weight tare = top_unit - 1 - sum.bound() % top_unit;
  columns_.clear();
  int carries = 0;
  std::uint64_t all_digits = 0;
  for (const Place place : places_) {
    Weight digits = 0;
    for (std::size_t index = 0; index < sum.groups(); ++index) {
      digits += highest_digit(sum.group(index), place);
    }
    all_digits += static_cast<std::uint64_t>(digits);
    if (digits > network::max_inputs || all_digits > effort) return false;
    const int size = static_cast<int>(digits);
    const int second = carries > 0 ? carries : size / 2;
    columns_.push_back({static_cast<int>(place.digit(tare)), carries > 0,
                        network::Band::unrelated(carries > 0 ? size : size - second, second)});
    carries = (size + carries + columns_.back().tare) / step_of(place);
  }
  return true;
}

std::uint64_t Columns::plan(const NormalForm& sum, std::uint64_t effort) {
  places_.clear();
  choose_places(sum, places_);
  if (!lay_out(sum, effort)) return uncountable;

  // From the top column down: which of its wires each must make.
  double clauses = 0;
  columns_.back().total = Demand::at_most(static_cast<int>(sum.bound() / places_.back().unit));
  for (std::size_t index = columns_.size(); index-- > 0;) {
    Column& column = columns_[index];
    clauses += plan_column(column, step_of(places_[index]));
    if (!column.has_carries || column.of_b.empty()) break;
    Column& below = columns_[index - 1];
    const int radix = step_of(places_[index - 1]);
    below.total = {column.of_b.low * radix - below.tare, column.of_b.high * radix - below.tare,
                   false};
  }
  const std::uint64_t in_groups = sum.terms().size() - sum.groups();
  return static_cast<std::uint64_t>(clauses) + 1 + in_groups * places_.size() / 2;
}

double Columns::plan_column(Column& column, int step) {
  const network::Band& band = column.band;
  const Demand& total = column.total;
  column.of_a = band.demand_on_a(total);
  // Carries come as wires, so they can take over no prohibition.
  column.of_b =
      band.demand_on_b(column.has_carries ? Demand{total.low, total.top(), false} : total);
  column.count_a = network_.count(band.a, column.of_a);
  if (!column.has_carries) column.count_b = network_.count(band.b, column.of_b);

  const std::int64_t pairs = band.ways_up_to(total.top()) - band.ways_up_to(total.low - 1);
  const int made = (total.top() - total.low) / step + 1;
  double merging = static_cast<double>(pairs) * made / (total.top() - total.low + 1);
  if (made > 1 && std::min(column.of_a.wires(), column.of_b.wires()) > 2) {
    const Node* merge = network_.merge(band, total).node;
    // The last step of a merge has about a clause for each output, and most are not made.
    const double pruned = merge->estimate - (total.wires() - made);
    if (pruned < merging) column.merge = merge;
    merging = std::min(merging, pruned);
  }
  return estimate_of(column.count_a) + estimate_of(column.count_b) + merging;
}

void Columns::write(const NormalForm& sum, Builder& out) {
  Meanings* const meanings = out.meanings();
  total_.subtotal = {};
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const Column& column = columns_[index];
    if (column.total.empty()) continue;
    digits_.clear();
    for (std::size_t group = 0; group < sum.groups(); ++group) {
      write_digit(sum.group(group), places_[index], digits_, out);
    }
    a_.made = column.of_a;
    b_.made = column.of_b;
    network_.write_count(column.count_a, Lits(digits_).first(column.band.a), a_, out);
    if (column.has_carries) {
      take_carries(index - 1, meanings);
    } else {
      network_.write_count(column.count_b, Lits(digits_).from(column.band.a), b_, out);
    }
    const int step = step_of(places_[index]);
    if (column.merge == nullptr) {
      merge_directly(column, step, out);
    } else {
      network_.write_merge(*column.merge, a_, b_, step, total_, out);
    }
  }
  if (meanings) {
    const Wide unit = places_.back().unit;
    meanings->limit(meanings->sum({{unit, total_.subtotal}}), sum.bound() / unit * unit + unit - 1);
  }
}

void Columns::take_carries(std::size_t below, Meanings* meanings) {
  const auto [unit, radix] = places_[below];
  b_.wires.clear();
  for (std::size_t wire = 0; wire < total_.wires.size(); wire += static_cast<std::size_t>(radix)) {
    b_.wires.push_back(total_.wires[wire]);
  }
  if (!meanings) return;
  const auto [carries, within] = meanings->quotient(total_.subtotal, columns_[below].tare, radix);
  meanings->substitute(within, unit);
  b_.subtotal = carries;
}

void Columns::merge_directly(const Column& column, int step, Builder& out) {
  const auto wire = [](const network::Unary& number, int value) {
    return value == 0 ? always : number.wires[static_cast<std::size_t>(value - number.made.low)];
  };
  const auto a = [&](int value) { return wire(a_, value); };
  const auto b = [&](int value) { return wire(b_, value); };
  if (out.meanings()) total_.subtotal = out.meanings()->sum(a_.subtotal, b_.subtotal);
  const Demand& total = column.total;
  total_.wires.resize(static_cast<std::size_t>(total.wires()));
  for (int count = total.low; count <= total.top(); count += step) {
    // The operands' own ranges leave out the prohibitions that they took over.
    const int first = std::max(column.band.first(count), count - column.of_b.high);
    const int last = std::min(column.band.last(count), column.of_a.high);
    Conclusion end = out.broken();
    if (count <= total.high) {
      Wire& reached = total_.wires[static_cast<std::size_t>(count - total.low)];
      if (first == last && a(first).width + b(count - first).width <= widest_wire) {
        reached = a(first) & b(count - first);
        continue;
      }
      reached = Wire::of(out.fresh());
      end = Conclusion::of(reached.literal());
      if (out.meanings()) out.meanings()->define(reached.literal(), total_.subtotal, count);
    }
    for (int i = first; i <= last; ++i) out.clause(end, a(i), b(count - i));
  }
}

}  // namespace amk::weighted
