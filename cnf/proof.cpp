#include <amk/cnf/proof.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace amk {

/// The checker takes as long for an addition as its result is, so many steps are added up in a
/// balanced tree: a sum waits on the stack until one of as many operands joins it.
Proof::Sum& Proof::Sum::close_operand(Wide times) {
  if (times != 1) push(times, '*');
  for (int joins = std::countr_zero(++operands_); joins > 0; --joins) push('+');
  return *this;
}

Proof::Sum& Proof::Sum::apply(Wide number, char sign) {
  if (empty()) return *this;
  for (int joins = open_joins(); joins > 0; --joins) push('+');
  operands_ = 1;
  sign == 's' ? push(sign) : push(number, sign);
  return *this;
}

Proof::Sum& Proof::Sum::add(Id id, Wide times) {
  if (id == 0 || times == 0) return *this;
  if (empty()) tokens_.reserve(16);
  tokens_.push_back({Token::Kind::id, id});
  return close_operand(times);
}

Proof::Sum& Proof::Sum::add(Lit literal, Wide times) {
  if (times == 0) return *this;
  tokens_.push_back({Token::Kind::literal, literal.dimacs()});
  if (operands_ == 0) return close_operand(times);
  // The checker gathers a run of these by itself.
  if (times != 1) push(times, '*');
  push('+');
  return *this;
}

Proof::Sum& Proof::Sum::add(const Sum& other, Wide times) {
  if (other.empty() || times == 0) return *this;
  tokens_.insert(tokens_.end(), other.tokens_.begin(), other.tokens_.end());
  for (int joins = other.open_joins(); joins > 0; --joins) push('+');
  return close_operand(times);
}

Proof::Proof(Write write, std::vector<std::string> names)
    : OpbText(std::move(write), std::move(names)) {
  *this << first_line;
}

Proof::Id Proof::end_step() {
  *this << (is_in_subproof_ ? "; " : ";\n");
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
        const auto sign = static_cast<char>(value);
        *this << std::string_view(&sign, 1);
        break;
    }
  }
  for (int joins = sum.open_joins(); joins > 0; --joins) *this << " +";
  return end_step();
}

Proof::Id Proof::implied(const Inequality& weaker, Id stronger) {
  if (stronger == 0) return propagated(weaker);
  *this << "ia " << weaker << " : " << distance_to(stronger);
  return end_step();
}

Proof::Id Proof::implied(std::span<const Lit> clause, Id stronger) {
  if (stronger == 0) return propagated(clause);
  *this << "ia ";
  write_clause(clause);
  *this << " : " << distance_to(stronger);
  return end_step();
}

void Proof::write_clause(std::span<const Lit> clause) {
  for (const Lit literal : clause) *this << "1 " << literal << " ";
  *this << ">= 1";
}

Proof::Id Proof::propagated(const Inequality& inequality, std::span<const Id> hints) {
  *this << "rup " << inequality;
  return end_step(hints);
}

Proof::Id Proof::propagated(std::span<const Lit> clause, std::span<const Id> hints) {
  *this << "rup ";
  write_clause(clause);
  return end_step(hints);
}

Proof::Id Proof::by_contradiction(const Inequality& inequality,
                                  const std::function<Sum(Id)>& refute) {
  *this << "pbc " << inequality << " : subproof ";
  is_in_subproof_ = true;
  derive(refute(++latest_));
  is_in_subproof_ = false;
  *this << "qed : -1";
  return end_step();
}

Proof::Id Proof::redundant(const Inequality& inequality, std::span<const Lit> witness) {
  *this << "red " << inequality << " :";
  for (const Lit literal : witness) {
    *this << " " << Lit(literal.var()) << (literal.negative() ? " 0" : " 1");
  }
  return end_step();
}

Proof::Definition Proof::define(Lit literal, const Inequality& meaning) {
  // Normalized once for both halves, as this is the commonest step of an encoding.
  Inequality half = meaning.normalized();
  const auto only_if = [&](Lit condition) {
    half.add(std::max<Wide>(half.degree, 0), ~condition);
    const Id id = redundant(half, std::array{~condition});
    half.terms.pop_back();
    return id;
  };
  const Id if_true = only_if(literal);
  half.degree = 1 - half.degree;
  for (Inequality::Term& term : half.terms) {
    term.literal = ~term.literal;
    half.degree += term.weight;
  }
  return {if_true, only_if(~literal)};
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
