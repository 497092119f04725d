#include <amk/cnf/proof.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

namespace amk {

Proof::Sum& Proof::Sum::close_operand(Wide times, bool is_first) {
  if (times != 1)
    tokens_.insert(tokens_.end(), {{Token::Kind::number, times}, {Token::Kind::sign, '*'}});
  if (!is_first) tokens_.push_back({Token::Kind::sign, '+'});
  return *this;
}

Proof::Sum& Proof::Sum::add(Id id, Wide times) {
  if (id == 0 || times == 0) return *this;
  tokens_.push_back({Token::Kind::id, id});
  return close_operand(times, tokens_.size() == 1);
}

Proof::Sum& Proof::Sum::add(Lit literal, Wide times) {
  if (times == 0) return *this;
  tokens_.push_back({Token::Kind::literal, literal.dimacs()});
  return close_operand(times, tokens_.size() == 1);
}

Proof::Sum& Proof::Sum::add(const Sum& other, Wide times) {
  if (other.empty() || times == 0) return *this;
  tokens_.insert(tokens_.end(), other.tokens_.begin(), other.tokens_.end());
  return close_operand(times, tokens_.size() == other.tokens_.size());
}

Proof::Sum& Proof::Sum::divide(Wide divisor) {
  if (empty() || divisor == 1) return *this;
  tokens_.insert(tokens_.end(), {{Token::Kind::number, divisor}, {Token::Kind::sign, 'd'}});
  return *this;
}

Proof::Sum& Proof::Sum::saturate() {
  if (!empty()) tokens_.push_back({Token::Kind::sign, 's'});
  return *this;
}

Proof::Sum& Proof::Sum::weaken(Var variable) {
  if (empty()) return *this;
  tokens_.insert(tokens_.end(),
                 {{Token::Kind::literal, variable.number()}, {Token::Kind::sign, 'w'}});
  return *this;
}

Proof::Proof(std::FILE* file, std::vector<std::string> names)
    : file_(file), names_(std::move(names)), buffer_(1 << 16) {
  for (std::size_t index = 0; index < names_.size(); ++index) {
    // A later variable could then meet its name among these.
    if (names_[index].starts_with('x') && names_[index] != "x" + std::to_string(index + 1))
      prefix_ = "_x";
  }
  *this << "pseudo-Boolean proof version 3.0\n";
}

Proof::Id Proof::end_step() {
  *this << ";\n";
  return ++latest_;
}

Proof::Id Proof::end_step(std::span<const Id> hints) {
  if (!hints.empty()) *this << " : ~";
  for (const Id hint : hints) {
    if (hint != 0) (*this << " ").refer_to(hint);
  }
  return end_step();
}

Proof::Id Proof::recall(const Inequality& held) {
  *this << "@h e " << held << "; pol @h";
  return end_step();
}

Proof::Id Proof::derive(const Sum& sum) {
  if (sum.empty()) return 0;
  *this << "pol";
  for (const auto [kind, value] : sum.tokens_) {
    *this << " ";
    switch (kind) {
      case Sum::Token::Kind::id:
        refer_to(static_cast<Id>(value));
        break;
      case Sum::Token::Kind::literal:
        *this << Lit(static_cast<int>(value));
        break;
      case Sum::Token::Kind::number:
        *this << value;
        break;
      case Sum::Token::Kind::sign:
        *room(1) = static_cast<char>(value), ++used_;
        break;
    }
  }
  return end_step();
}

Proof::Id Proof::implied(const Inequality& weaker, Id stronger) {
  if (stronger == 0) return propagated(weaker);
  (*this << "ia " << weaker << " : ").refer_to(stronger);
  return end_step();
}

Proof::Id Proof::propagated(const Inequality& inequality, std::span<const Id> hints) {
  *this << "rup " << inequality;
  return end_step(hints);
}

Proof::Id Proof::propagated(std::span<const Lit> clause, std::span<const Id> hints) {
  *this << "rup ";
  for (const Lit literal : clause) *this << "1 " << literal << " ";
  *this << ">= 1";
  return end_step(hints);
}

Proof::Id Proof::redundant(const Inequality& inequality, std::span<const Lit> witness) {
  *this << "red " << inequality << " :";
  for (const Lit literal : witness) {
    *this << " " << Lit(literal.var()) << (literal.negative() ? " 0" : " 1");
  }
  return end_step();
}

Proof::Definition Proof::define(Lit literal, const Inequality& meaning) {
  const Id if_true = redundant(meaning.only_if(literal), std::array{~literal});
  return {if_true, redundant(meaning.negated().only_if(~literal), std::array{literal})};
}

Proof::Id Proof::improve_on(Wide value) {
  *this << "obji " << value;
  return end_step();
}

void Proof::erase(std::span<const Id> ids) {
  if (std::ranges::all_of(ids, [](Id id) { return id == 0; })) return;
  *this << "deld";
  for (const Id id : ids) {
    if (id != 0) (*this << " ").refer_to(id);
  }
  *this << ";\n";
}

void Proof::erase_between(Id before, Id last) {
  if (before >= last) return;
  // A range leaves out its end, which must be a step.
  if (last == latest_) propagated(Inequality());
  (*this << "del range ").refer_to(before + 1);
  (*this << " ").refer_to(last + 1);
  *this << ";\n";
}

Proof& Proof::operator<<(Lit literal) {
  const int number = literal.var().number();
  const auto index = static_cast<std::size_t>(number - 1);
  const std::string_view name = index < names_.size() ? std::string_view(names_[index]) : "";
  const bool is_of_negation = name.starts_with('~');
  if (literal.negative() != is_of_negation) *this << "~";
  if (!name.empty()) return *this << name.substr(is_of_negation ? 1 : 0);
  if (number >= lowest_own_) return *this << "_p" << Wide{max_variable - number};
  return *this << prefix_ << Wide{number};
}

Proof& Proof::operator<<(Wide number) {
  constexpr std::size_t digits = 18;
  constexpr Wide low_part = 1'000'000'000'000'000'000;
  if (number > -low_part && number < low_part) {
    char* const start = room(digits + 1);
    const char* end =
        std::to_chars(start, start + digits + 1, static_cast<std::int64_t>(number)).ptr;
    used_ += static_cast<std::size_t>(end - start);
    return *this;
  }
  const std::string low = std::to_string(std::abs(static_cast<std::int64_t>(number % low_part)));
  return *this << number / low_part << std::string(digits - low.size(), '0') << low;
}

Proof& Proof::operator<<(const Inequality& inequality) {
  for (const auto [weight, literal] : inequality.terms) {
    if (weight != 0) *this << weight << " " << literal << " ";
  }
  return *this << ">= " << inequality.degree;
}

Proof& Proof::operator<<(std::string_view text) {
  std::ranges::copy(text, room(text.size()));
  used_ += text.size();
  return *this;
}

char* Proof::room(std::size_t bytes) {
  if (buffer_.size() - used_ < bytes) [[unlikely]] {
    drain();
    buffer_.resize(std::max(buffer_.size(), bytes));
  }
  return buffer_.data() + used_;
}

void Proof::drain() {
  written_ += used_;
  const std::size_t bytes = std::exchange(used_, 0);
  if (std::fwrite(buffer_.data(), 1, bytes, file_) != bytes || std::fflush(file_) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the proof");
  }
}

std::uint64_t Proof::flush() {
  drain();
  return written_;
}

}  // namespace amk
