#pragma once

// Integers in SMT-LIB. Boolean v is called vV, and the integer at index i is called xI.

#include <amk/problems/integer/integer_model.hpp>

namespace amk {

std::string smt_literal(Lit literal);
std::string smt_number(WideValue number);
std::string smt_sum(std::span<const IntTerm> terms);

/// Whether the rows keep to QF_LIA.
bool is_linear(const IntegerModel& model);
/// The declarations and assertions.
std::string smt_integers(const IntegerModel& model);

}  // namespace amk
