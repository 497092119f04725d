#include <amk/cnf/proof.hpp>

#include <algorithm>
#include <array>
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

Proof::Proof(Write write, std::vector<std::string> names)
    : OpbText(std::move(write), std::move(names)) {
  *this << first_line;
}

Proof::Id Proof::end_step() {
  *this << ";\n";
  return ++latest_;
}

Proof::Id Proof::end_step(std::span<const Id> hints) {
  if (!hints.empty()) *this << " : ~";
  for (const Id hint : hints) {
    if (hint != 0) *this << " " << distance_to(hint);
  }
  return end_step();
}

Proof::Id Proof::recall(const Inequality& held) {
  *this << "@h e " << held << "; pol @h";
  return end_step();
}

Proof::Id Proof::divide_row(std::int64_t place, Wide divisor) {
  *this << "pol " << Wide{place} << " " << divisor << " d";
  return end_step();
}

Proof::Id Proof::derive(const Sum& sum) {
  if (sum.empty()) return 0;
  *this << "pol";
  for (const auto [kind, value] : sum.tokens_) {
    *this << " ";
    switch (kind) {
      case Sum::Token::Kind::id:
        *this << distance_to(static_cast<Id>(value));
        break;
      case Sum::Token::Kind::literal:
        *this << Lit(static_cast<int>(value));
        break;
      case Sum::Token::Kind::number:
        *this << value;
        break;
      case Sum::Token::Kind::sign:
        *this << std::string(1, static_cast<char>(value));
        break;
    }
  }
  return end_step();
}

Proof::Id Proof::implied(const Inequality& weaker, Id stronger) {
  if (stronger == 0) return propagated(weaker);
  *this << "ia " << weaker << " : " << distance_to(stronger);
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
    if (id != 0) *this << " " << distance_to(id);
  }
  *this << ";\n";
}

void Proof::erase_between(Id before, Id last) {
  if (before >= last) return;
  // A range leaves out its end, which must be a step.
  if (last == latest_) propagated(Inequality());
  *this << "del range " << distance_to(before + 1);
  *this << " " << distance_to(last + 1);
  *this << ";\n";
}

void Proof::make_core(Id before) {
  propagated(Inequality());
  *this << "core range " << distance_to(before + 1) << " -1;\n";
  *this << "del range 1 " << distance_to(1) << ";\n";
}

}  // namespace amk
