#include <amk/problems/readers/compression.hpp>
#include <amk/python/conversions.hpp>
#include <amk/python/long_call.hpp>
#include <amk/support/arguments.hpp>

#include <fmt/format.h>

#include <bit>
#include <map>

namespace amk::python {
namespace {

py::object owned(PyObject* created) {
  if (created == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(created);
}

/// A literal recurs in neighbouring clauses, which can then share one Python integer.
class RecentIntegers {
 public:
  explicit RecentIntegers(std::size_t words)
      : slots_(std::bit_ceil(std::min<std::size_t>(words, 1 << 15))) {}

  PyObject* new_reference(std::int32_t literal) {
    const auto code = 2 * static_cast<std::size_t>(std::abs(literal)) + (literal < 0 ? 1 : 0);
    Slot& slot = slots_[code & (slots_.size() - 1)];
    if (slot.literal != literal) slot = {literal, owned(PyLong_FromLong(literal))};
    return slot.integer.inc_ref().ptr();
  }

 private:
  struct Slot {
    std::int32_t literal = 0;
    py::object integer;
  };
  std::vector<Slot> slots_;
};

/// The collector would search the new lists for cycles again and again as they grow in number.
class PausedCollector {
 public:
  PausedCollector() = default;
  PausedCollector(const PausedCollector&) = delete;
  ~PausedCollector() {
    if (was_enabled_) PyGC_Enable();
  }

 private:
  bool was_enabled_ = PyGC_Disable() != 0;
};

void set_error(PyObject* type, std::string_view message) {
  PyErr_SetObject(type, to_str(message).ptr());
}

}  // namespace

std::int64_t to_integer(py::handle value, std::string_view what) {
  if (PyIndex_Check(value.ptr()) == 0 || PyBool_Check(value.ptr())) {
    throw py::type_error(
        fmt::format("{} must be a whole number, not {:.60}", what, std::string(py::repr(value))));
  }
  int overflow = 0;
  const std::int64_t number = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
  if (number == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (overflow != 0 || number == std::numeric_limits<std::int64_t>::min()) {
    throw LimitError(fmt::format("{} must lie between -2^63 and 2^63", what));
  }
  return number;
}

Lit to_literal(py::handle value) {
  const std::int64_t number = to_integer(value, "a literal");
  if (number == 0) throw InputError("0 is not a literal: variables are numbered from 1");
  if (number < -max_variable || number > max_variable) {
    throw LimitError(
        fmt::format("the literal {} is past {}, the limit of DIMACS", number, max_variable));
  }
  return Lit(static_cast<int>(number));
}

std::vector<Lit> to_literals(py::handle iterable) {
  std::vector<Lit> literals;
  // A list of plain integers is read in place, in a fraction of the time. Iterating finds errors.
  if (PyList_CheckExact(iterable.ptr())) {
    literals.reserve(py::len(iterable));
    for (const py::handle item : py::reinterpret_borrow<py::list>(iterable)) {
      int overflow = 0;
      const long number =
          PyLong_CheckExact(item.ptr()) ? PyLong_AsLongAndOverflow(item.ptr(), &overflow) : 0;
      if (number == 0 || overflow != 0 || number < -max_variable || number > max_variable) break;
      literals.emplace_back(static_cast<int>(number));
    }
    if (literals.size() == py::len(iterable)) return literals;
    literals.clear();
  }
  for (const py::handle item : iterable) literals.push_back(to_literal(item));
  return literals;
}

std::vector<WeightedLit> to_terms(py::handle iterable) {
  std::vector<WeightedLit> terms;
  for (const py::handle item : iterable) {
    const py::tuple pair =
        py::isinstance<py::iterable>(item) ? owned(PySequence_Tuple(item.ptr())) : py::tuple();
    if (pair.size() != 2) {
      throw py::type_error(fmt::format("a term must be a pair (weight, literal), not {:.60}",
                                       std::string(py::repr(item))));
    }
    terms.push_back({to_integer(pair[0], "a weight"), to_literal(pair[1])});
  }
  return terms;
}

Relation to_relation(py::handle symbol) {
  using enum Relation;
  static const std::map<std::string, Relation> relations{
      {"<=", at_most}, {">=", at_least}, {"==", equal},  {"=", equal},
      {"<", less},     {">", greater},   {"!=", unequal}};
  const std::string word = to_word(symbol);
  if (const auto found = relations.find(word); found != relations.end()) return found->second;
  throw InputError(fmt::format("unknown relation '{}'; choose from <=, >=, ==, <, >, !=", word));
}

std::string to_word(py::handle value) { return py::str(value); }

std::uint64_t to_max_literals(py::handle value) {
  if (value.is_none()) return default_max_literals;
  const std::int64_t number = to_integer(value, "max_literals");
  if (number < 0) throw InputError("max_literals cannot be negative");
  return static_cast<std::uint64_t>(number);
}

Limits to_limits(py::handle timeout, py::handle memory, py::handle max_literals) {
  Limits limits{.max_literals = to_max_literals(max_literals)};
  if (!timeout.is_none()) limits.seconds = parse_seconds(to_word(timeout));
  if (!memory.is_none()) limits.memory_bytes = parse_bytes(to_word(memory));
  return limits;
}

py::str to_str(std::string_view text) {
  return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

py::list to_lists(const ClauseStore& clauses) {
  constexpr Py_ssize_t clauses_between_signals = 1 << 16;
  const PausedCollector paused;
  RecentIntegers integers(clauses.words().size());
  py::list lists = owned(PyList_New(static_cast<Py_ssize_t>(clauses.clauses())));
  Py_ssize_t done = 0;
  clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    PyObject* const list = owned(PyList_New(std::ssize(clause))).release().ptr();
    PyList_SET_ITEM(lists.ptr(), done++, list);
    Py_ssize_t place = 0;
    for (const std::int32_t literal : clause) {
      PyList_SET_ITEM(list, place++, integers.new_reference(literal));
    }
    if (done % clauses_between_signals == 0 && PyErr_CheckSignals() != 0) {
      throw py::error_already_set();
    }
  });
  return lists;
}

void write_file(const std::string& path, const WriteFile& write) {
  without_lock([&](const WithLock&) {
    require_writable(path);
    replace_file(path, compressing(path, write));
  });
}

void translate_errors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
      set_error(PyExc_ValueError, error.what());
    } catch (const LimitError& error) {
      set_error(PyExc_ValueError, error.what());
    } catch (const std::system_error& error) {
      const py::tuple arguments = py::make_tuple(error.code().value(), to_str(error.what()));
      PyErr_SetObject(PyExc_OSError, arguments.ptr());
    }
  });
}

void raise_failure(const Record& record) {
  if (is_finished(record.label) || record.label == Label::timeout) return;
  const std::string note(record.note.view());
  if (record.label == Label::too_large) throw LimitError(note);
  set_error(record.label == Label::memout ? PyExc_MemoryError : PyExc_RuntimeError,
            fmt::format("{}: {}", to_string(record.label), note));
  throw py::error_already_set();
}

void require_answer(const Record& record) {
  raise_failure(record);
  if (record.label != Label::timeout) return;
  const std::string_view note = record.note.view();
  set_error(PyExc_TimeoutError, note.empty() ? "the time limit was reached" : note);
  throw py::error_already_set();
}

}  // namespace amk::python
