#include <amk/cnf/dimacs_writer.hpp>
#include <amk/engine/constraint_formula.hpp>
#include <amk/problems/row_text.hpp>
#include <amk/python/bindings.hpp>
#include <amk/python/conversions.hpp>
#include <amk/python/long_call.hpp>

#include <fmt/format.h>

#include <map>

namespace amk::python {
namespace {

// Up to these sizes a call takes milliseconds, and a thread would only slow it down.
constexpr std::size_t quick_inputs = 2000;
constexpr std::uint64_t quick_literals = 1'000'000;
constexpr std::size_t quick_terms = 12;

/// Encoders keep their plans, which most of a model's constraints share. The lock guards these.
Encoder& kept_encoder(const Encoding& encoding) {
  static std::map<const Encoding*, Encoder> encoders;
  return encoders.try_emplace(&encoding, encoding).first->second;
}

/// From top_id, the pool's top and max_literals.
FormulaRequest to_request(const py::tuple& limits) {
  const std::int64_t given = limits[0].is_none() ? 0 : to_integer(limits[0], "top_id");
  return {std::max(given, to_integer(limits[1], "the pool's top")), to_max_literals(limits[2])};
}

py::tuple with_top(ConstraintFormula result) {
  return py::make_tuple(std::move(result.formula), result.top_id);
}

py::tuple encode_count(py::handle iterable, py::handle low, py::handle high, py::handle name,
                       const py::tuple& limits) {
  const FormulaRequest request = to_request(limits);
  std::vector<Lit> literals = to_literals(iterable);
  const std::int64_t least = to_integer(low, "the bound");
  const std::int64_t most = to_integer(high, "the bound");
  const Encoding& encoding = name.is_none() ? default_encoding() : find_encoding(to_word(name));
  const Constraint constraint = between(least, most, literals);
  Encoder& kept = kept_encoder(encoding);
  if (literals.size() <= quick_inputs && kept.size(constraint).literals <= quick_literals) {
    return with_top(formula_of(constraint, kept, request));
  }
  const auto lent = std::make_shared<Encoder>(std::exchange(kept, Encoder(encoding)));
  ConstraintFormula result = in_thread([=, inputs = std::move(literals)] {
    return formula_of(between(least, most, inputs), *lent, request);
  });
  kept = std::move(*lent);
  return with_top(std::move(result));
}

py::tuple encode_sum(py::handle pairs, py::handle symbol, py::handle number, py::handle name,
                     const py::tuple& limits) {
  const FormulaRequest request = to_request(limits);
  std::vector<WeightedLit> terms = to_terms(pairs);
  const bool is_quick = terms.size() <= quick_terms;
  auto work = [request, sum = std::move(terms), relation = to_relation(symbol),
               bound = to_integer(number, "the bound"),
               encoding = name.is_none() ? nullptr : &find_weighted_encoding(to_word(name))] {
    return formula_of(Linear{sum, relation, bound}, encoding, request);
  };
  return with_top(is_quick ? work() : in_thread(std::move(work)));
}

py::buffer_info as_buffer(const Formula& formula) {
  static constexpr std::int32_t nothing = 0;  // a buffer needs an address even if it is empty
  const std::span<const std::int32_t> words = formula.clauses.words();
  return {words.empty() ? &nothing : words.data(), std::ssize(words)};
}

Formula from_lists(py::handle lists) {
  Formula formula;
  for (const py::handle clause : lists) formula.clauses.add(to_literals(clause));
  for (const std::int32_t word : formula.clauses.words())
    formula.variables = std::max(formula.variables, std::abs(word));
  return formula;
}

Formula from_words(const py::bytes& bytes, int variables) {
  const std::string_view text = bytes;
  std::vector<std::int32_t> words(text.size() / sizeof(std::int32_t));
  text.copy(reinterpret_cast<char*>(words.data()), std::span(words).size_bytes());
  Formula formula{{}, variables};
  formula.clauses.add_clauses(words);
  return formula;
}

/// How pickle and copy make the same again.
py::tuple reduce_formula(const Formula& formula) {
  const std::span words = formula.clauses.words();
  const py::bytes bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return py::make_tuple(py::type::of<Formula>(), py::make_tuple(bytes, formula.variables));
}

void write_clauses(const Formula& formula, const std::string& path, int variables,
                   const Names& names) {
  write_file(path, [&](std::FILE* file) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (!names[index].empty())
        fmt::print(file, "c var {} {}\n", index + 1, quoted_if_needed(names[index]));
    }
    write_dimacs(file, formula.clauses, std::max(formula.variables, variables));
  });
}

}  // namespace

void bind_formulas(py::module_& core) {
  py::class_<Formula>(core, "Clauses", py::buffer_protocol())
      .def(py::init(&from_lists))
      .def(py::init(&from_words))
      .def("__reduce__", reduce_formula)
      .def_buffer(as_buffer)
      .def_readonly("variables", &Formula::variables)
      .def("__len__", [](const Formula& formula) { return formula.clauses.clauses(); })
      .def("lists", [](const Formula& formula) { return to_lists(formula.clauses); })
      .def("write", write_clauses);
  core.def("encode_count", encode_count);
  core.def("encode_sum", encode_sum);
}

}  // namespace amk::python
