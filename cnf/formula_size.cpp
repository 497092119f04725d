#include <amk/cnf/errors.hpp>
#include <amk/cnf/formula_size.hpp>

#include <string>

namespace amk {

void require_within(const FormulaSize& size, std::uint64_t max_literals) {
  if (size.literals <= max_literals) return;
  if (size == oversized) {
    throw LimitError("the formula is past the limit of " + std::to_string(max_literals) +
                     " literals, or past its encoding's own limit; choose another encoding");
  }
  const auto spell = [](std::uint64_t count) {
    return (count == uncountable ? "over " : "") + std::to_string(count);
  };
  throw LimitError("the formula would have " + spell(size.clauses) + " clauses with " +
                   spell(size.literals) + " literals, and the limit is " + spell(max_literals) +
                   " literals; choose another encoding, or raise --max-literals");
}

}  // namespace amk
