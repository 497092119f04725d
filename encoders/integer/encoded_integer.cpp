#include <amk/encoders/integer/encoded_integer.hpp>

#include <algorithm>
#include <bit>

namespace amk::integer {
namespace {

/// What each chain contributes to the value, which the digits must be able to reach.
std::vector<Value> split_into_digits(const ChainSum& digits, Value value) {
  std::vector<Value> parts(digits.chains.size());
  Wide rest = value - digits.constant;
  for (std::size_t digit = parts.size(); digit-- > 0;) {
    const Chain& chain = digits.chains[digit];
    parts[digit] = chain.values[chain.place_of(rest + 1) - 1];
    rest -= parts[digit];
  }
  return parts;
}

}  // namespace

EncodedInteger::EncodedInteger(Domain domain, const IntegerEncoding& encoding,
                               OfferedLiterals offered, BooleanRows& rows)
    : domain_(std::move(domain)), size_(domain_.size()), offered_(std::move(offered)), rows_(rows) {
  // Two values are one literal in every encoding.
  sum_ = (size_ <= 2 ? order : encoding).encode(*this);
}

Lit EncodedInteger::offered_at_least(Value value) const {
  if (const auto found = offered_.at_least.find(value); found != offered_.at_least.end()) {
    return found->second;
  }
  const auto top = offered_.equal.find(value);
  return value == domain_.max() && top != offered_.equal.end() ? top->second : rows_.fresh();
}

std::vector<Lit> EncodedInteger::make_one_hot() {
  is_one_hot_ = true;
  std::vector<Lit> literals;
  for (const Value value : domain_.values()) {
    const auto found = offered_.equal.find(value);
    literals.push_back(found != offered_.equal.end() ? found->second : rows_.fresh());
    equal_.emplace_hint(equal_.end(), value, literals.back());
  }
  return literals;
}

ChainSum EncodedInteger::make_digits(Value radix) const {
  ChainSum digits{domain_.min()};
  Value weight = 1;
  for (Value rest = domain_.max() - domain_.min(); rest > 0; rest /= radix) {
    digits.add(Chain::over(Domain(0, std::min(rest, radix - 1)).values(), rows_), weight);
    if (rest >= radix) weight *= radix;
  }
  const std::span intervals = domain_.intervals();
  for (std::size_t next = 1; next <= intervals.size(); ++next) {
    rows_.implies(
        digits_at_least(digits, intervals[next - 1].high + 1),
        next < intervals.size() ? digits_at_least(digits, intervals[next].low) : ~rows_.truth());
  }
  return digits;
}

Lit EncodedInteger::digits_at_least(const ChainSum& digits, Value value) const {
  if (value > digits.constant + digits.span) return ~rows_.truth();
  const std::vector<Value> parts = split_into_digits(digits, value);
  Lit so_far = rows_.truth();
  for (std::size_t digit = 0; digit < parts.size(); ++digit) {
    const Lit reaches = digits.chains[digit].at_least(parts[digit]);
    const Lit exceeds = digits.chains[digit].at_least(parts[digit] + 1);
    so_far = so_far == rows_.truth() ? reaches : rows_.either(exceeds, rows_.both(reaches, so_far));
  }
  return so_far;
}

Lit EncodedInteger::at_least(Wide value) {
  if (value <= domain_.min() || value > domain_.max())
    return rows_.constant(value <= domain_.min());
  if (sum_.chains.size() == 1) return sum_.chains.front().at_least(value - sum_.constant);
  const Value next = domain_.next_from(static_cast<Value>(value));
  if (!is_one_hot_) return digits_at_least(sum_, next);
  // A ladder from the largest value down, as far as it is asked for.
  while (at_least_.empty() || at_least_.begin()->first > next) {
    const bool is_top = at_least_.empty();
    const auto below = std::prev(is_top ? equal_.end() : equal_.find(at_least_.begin()->first));
    const Lit above = is_top ? ~rows_.truth() : at_least_.begin()->second;
    at_least_.emplace(below->first, rows_.any_of({below->second, above}));
  }
  return at_least_.at(next);
}

std::vector<Lit> EncodedInteger::digit_bounds(Value value) const {
  const std::vector<Value> parts = split_into_digits(sum_, value);
  std::vector<Lit> bounds;
  for (std::size_t digit = 0; digit < parts.size(); ++digit) {
    const Chain& chain = sum_.chains[digit];
    bounds.insert(bounds.end(), {chain.at_least(parts[digit]), ~chain.at_least(parts[digit] + 1)});
  }
  return bounds;
}

std::vector<Lit> EncodedInteger::literals_for(Value value) const {
  if (!domain_.contains(value)) return {};
  return is_one_hot_ ? std::vector{equal_.at(value)} : digit_bounds(value);
}

Lit EncodedInteger::equals(Wide value) {
  if (!domain_.contains(value)) return ~rows_.truth();
  const auto [known, is_new] = equal_.try_emplace(static_cast<Value>(value), rows_.truth());
  if (!is_new) return known->second;
  const auto offer = offered_.equal.find(known->first);
  return known->second = rows_.all_of(
             digit_bounds(known->first),
             offer == offered_.equal.end() ? std::nullopt : std::optional(offer->second));
}

const ChainSum& EncodedInteger::bits() {
  const auto is_bit = [](const Chain& chain) { return chain.size() == 2; };
  if (!is_one_hot_ && std::ranges::all_of(sum_.chains, is_bit)) return sum_;
  if (bits_) return *bits_;
  ChainSum ordered;
  if (is_one_hot_) {
    Chain ladder{domain_.values(), {}};
    for (const Value value : ladder.values) ladder.literals.push_back(at_least(value));
    ordered.add(ladder);
  }
  bits_ = ChainSum{sum_.constant};
  for (const Chain& chain : (is_one_hot_ ? ordered : sum_).chains) {
    Value used = 0;
    for (const Value value : chain.values) used |= value;
    if (std::popcount(static_cast<std::uint64_t>(used)) + 1 >= std::ssize(chain.values)) {
      bits_->add(chain);
      continue;
    }
    ChainSum difference;
    difference.add(chain, -1);
    for (; used != 0; used &= used - 1) {
      const Chain bit = Chain::over({0, used & -used}, rows_);
      bits_->add(bit);
      difference.add(bit);
    }
    write_as_tree({difference, true, rows_.truth()}, UINT64_MAX, rows_);
  }
  return *bits_;
}

}  // namespace amk::integer
