#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/problems/readers/read_model.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace amk::test {

/// All that reading a text called `f` gave.
struct Reading {
  Model model;
  std::vector<std::string> messages;
  /// Empty if the text was read.
  std::string error;
  bool is_past_limit = false;
};

/// The text arrives `chunk` bytes at a time, as it may from a pipe.
inline Reading read_text(std::string_view text, std::size_t chunk = std::string_view::npos,
                         const std::string& name = "f",
                         ObjectiveLine objective = ObjectiveLine::read) {
  Reading reading;
  const auto source = [&](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), std::min(chunk, buffer.size()));
    text.remove_prefix(count);
    return count;
  };
  try {
    reading.model = parse_model(
        source, name, [&](const std::string& message) { reading.messages.push_back(message); },
        {objective});
  } catch (const InputError& error) {
    reading.error = error.what();
  } catch (const LimitError& error) {
    reading.error = error.what();
    reading.is_past_limit = true;
  }
  return reading;
}

inline bool same_items(const Constraint& a, const Constraint& b) {
  return std::ranges::equal(a.literals, b.literals);
}
inline bool same_items(const WeightedConstraint& a, const WeightedConstraint& b) {
  return std::ranges::equal(a.terms, b.terms);
}

template <class List>
bool same_constraints(const List& a, const List& b) {
  if (a.size() != b.size()) return false;
  for (std::size_t index = 0; index < a.size(); ++index) {
    const auto x = a[index];
    const auto y = b[index];
    if (!same_items(x, y) || x.at_least != y.at_least || x.at_most != y.at_most ||
        x.guard != y.guard) {
      return false;
    }
  }
  return true;
}

inline bool same_model(const Model& a, const Model& b) {
  return a.variables == b.variables && a.names == b.names && a.shown == b.shown &&
         a.objective == b.objective && a.top == b.top && a.decimals == b.decimals &&
         a.general == b.general && a.soft.weights == b.soft.weights &&
         std::ranges::equal(a.soft.clauses.words(), b.soft.clauses.words()) &&
         std::ranges::equal(a.clauses.words(), b.clauses.words()) &&
         same_constraints(a.constraints, b.constraints) && same_constraints(a.weighted, b.weighted);
}

inline std::string replaced(std::string_view text, char letter, std::string_view replacement) {
  std::string result;
  for (const char& one : text) result += one == letter ? replacement : std::string_view(&one, 1);
  return result;
}

}  // namespace amk::test
