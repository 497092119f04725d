#pragma once

// Between Python's values and amk's. A wrong type is a TypeError, and a wrong value a ValueError.

#include <amk/cnf/clause_store.hpp>
#include <amk/engine/jobs/record.hpp>
#include <amk/problems/linear.hpp>
#include <amk/support/durable_file.hpp>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <functional>
#include <vector>

namespace amk::python {

namespace py = pybind11;

/// Of the Boolean variables, from the first on.
using Names = std::vector<std::string>;

/// Takes what `operator.index` does, but no bool. `what` names the value in errors: "a weight".
std::int64_t to_integer(py::handle value, std::string_view what);
Lit to_literal(py::handle value);
std::vector<Lit> to_literals(py::handle iterable);
/// From pairs of a weight and a literal.
std::vector<WeightedLit> to_terms(py::handle iterable);
Relation to_relation(py::handle symbol);
/// The str() of any object, by which the command line's parsers can read it.
std::string to_word(py::handle value);
std::uint64_t to_max_literals(py::handle value);
/// Each is None, a number, or text as on the command line.
Limits to_limits(py::handle timeout, py::handle memory, py::handle max_literals);

/// Bytes that are not UTF-8, as in a file's names, are replaced.
py::str to_str(std::string_view text);
py::list to_lists(const ClauseStore& clauses);

py::list to_list(const auto& items, auto convert) {
  py::list list;
  for (const auto& item : items) list.append(std::invoke(convert, item));
  return list;
}

/// Replaces a file, and compresses by its name. Other threads run meanwhile.
void write_file(const std::string& path, const WriteFile& write);

/// Has amk's exceptions raised as Python's own.
void translate_errors();
/// Raises why a job has no answer, unless that is its time limit.
void raise_failure(const Record& record);
/// The same, but the time limit is a TimeoutError.
void require_answer(const Record& record);

}  // namespace amk::python
