#include <amk/python/model_bytes.hpp>
#include <amk/support/build_info.hpp>

#include <bit>
#include <cstring>

namespace amk::python {
namespace {

// A binding must name every field, so none that a struct gains can be left out unnoticed.
#define AMK_FIELDS(Type, ...)     \
  auto fields(Type& value) {      \
    auto& [__VA_ARGS__] = value;  \
    return std::tie(__VA_ARGS__); \
  }
AMK_FIELDS(Model, variables, clauses, constraints, names, weighted, soft, general, rows, integers,
           objective, decimals, top, bound, is_decision, bound_row, cost_sizes, shown, shown_as_ind,
           values_as_bits, whole_by, split_statements)
AMK_FIELDS(SplitStatement, rows, integer_rows, line, text)
AMK_FIELDS(SoftClauses, clauses, weights)
AMK_FIELDS(Polynomial, terms, more_factors)
AMK_FIELDS(GeneralRow, sum, relation, bound, long_numbers, conditions, is_equivalence, weight)
AMK_FIELDS(Objective, terms, best_cost, maximize, products, rows_before, max_penalty, relaxations)
AMK_FIELDS(IntegerModel, variables, rows, objective, shown)
AMK_FIELDS(ShownInteger, name, variable, is_boolean)
AMK_FIELDS(IntegerVariable, domain, name, literal)
AMK_FIELDS(IntegerRow, rule, label, line)
AMK_FIELDS(IntegerObjective, terms, constant, maximize)
AMK_FIELDS(LinearRow, terms, relation, bound, condition)
AMK_FIELDS(MemberRow, variable, values, condition)
AMK_FIELDS(AllDifferentRow, variables)
AMK_FIELDS(ElementRow, index, first_index, array, result)
AMK_FIELDS(TableRow, variables, tuples)
AMK_FIELDS(OperationRow, operation, operands, result)
AMK_FIELDS(DisjunctiveRow, tasks, strict)
AMK_FIELDS(CumulativeRow, tasks, demands, capacity)

auto fields(auto& value) -> decltype(value.fields()) { return value.fields(); }

template <class Value>
concept Plain = std::is_trivially_copyable_v<Value>;

/// To be overwritten. A literal has no default.
template <class Value>
Value blank() {
  if constexpr (std::default_initializable<Value>) {
    return Value();
  } else {
    return std::bit_cast<Value>(std::array<char, sizeof(Value)>());
  }
}

/// Walks through a value in one order, either to save it or to load it.
template <bool Loads>
class Archive {
 public:
  std::string saved;
  std::string_view unread;

  template <class Value>
  void operator()(Value& value) {
    if constexpr (Plain<Value>) {
      copy(std::span(&value, 1));
    } else if constexpr (requires { value.has_value(); }) {
      if (pass(value.has_value())) (*this)(Loads ? value.emplace() : *value);
    } else if constexpr (std::ranges::contiguous_range<Value>) {
      list(value);
    } else {
      std::apply([&](auto&... field) { ((*this)(field), ...); }, fields(value));
    }
  }

  template <class... Kinds>
  void operator()(std::variant<Kinds...>& value) {
    const std::size_t kind = pass(value.index());
    if constexpr (Loads) value = std::array{std::variant<Kinds...>(Kinds())...}.at(kind);
    std::visit([&](auto& rule) { (*this)(rule); }, value);
  }

  void operator()(ClauseStore& store) {
    const std::size_t words = pass(store.words().size());
    const std::uint64_t clauses = pass(store.clauses());
    if constexpr (Loads) store.append(words, clauses);
    copy(store.mutable_words());
  }

  void operator()(Domain& domain) {
    std::vector intervals(domain.intervals().begin(), domain.intervals().end());
    list(intervals);
    if constexpr (Loads) domain = Domain::of_intervals(std::move(intervals));
  }

  /// The value that is saved, or the one that was.
  template <class Value>
  Value pass(Value value) {
    (*this)(value);
    return value;
  }

 private:
  template <class List>
  void list(List& items) {
    using Item = typename List::value_type;
    const std::size_t size = pass(items.size());
    if constexpr (Loads && requires { items.clear(); }) items.assign(size, blank<Item>());
    if constexpr (Plain<Item>) {
      copy(std::span(items));
    } else {
      for (Item& item : items) (*this)(item);
    }
  }

  void copy(auto items) {
    const std::span bytes(reinterpret_cast<char*>(items.data()), items.size_bytes());
    if constexpr (Loads) {
      if (unread.size() < bytes.size()) throw InputError("the pickled model is cut short");
      std::ranges::copy(unread.substr(0, bytes.size()), bytes.begin());
      unread.remove_prefix(bytes.size());
    } else {
      saved.append(bytes.begin(), bytes.end());
    }
  }
};

}  // namespace

std::string to_bytes(const Model& model) {
  Archive<false> archive;
  archive.pass(std::string(build_info.version));
  archive(const_cast<Model&>(model));  // saving only reads
  return std::move(archive.saved);
}

Model model_from_bytes(std::string_view bytes) {
  Archive<true> archive{{}, bytes};
  if (const auto version = archive.pass(std::string()); version != build_info.version) {
    throw InputError("the model was pickled by amk " + version + ", and needs that version");
  }
  return archive.pass(Model());
}

}  // namespace amk::python
