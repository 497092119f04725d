#include <amk/problems/flatzinc/builder.hpp>
#include <amk/problems/flatzinc/flatzinc.hpp>

#include <charconv>
#include <unordered_map>

namespace amk {
namespace flatzinc {
namespace {

/// An array without values is a few bytes of the file, however many variables it declares.
constexpr Value most_implicit_variables = 1'000'000;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_in_name(char letter) {
  return is_digit(letter) || letter == '_' || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
}

class Parser {
 public:
  explicit Parser(Scanner& in) : in_(in) {}

  FlatZinc read() && {
    while (!accept_word("solve")) {
      if (!skip()) in_.expected("a solve item");
      start_ = in_.position();
      builder_.line = start_.line;
      text_.clear();
      if (accept_word("predicate")) {
        name();
        skip_brackets();
      } else if (accept_word("constraint")) {
        constraint();
      } else {
        declaration();
      }
      expect(";");
    }
    solve_item();
    if (skip()) in_.expected("the end of the file after the solve item");
    if (!result_.outputs.empty()) result_.model.integers.shown = shown_integers(result_.outputs);
    return std::move(result_);
  }

 private:
  struct Type {
    bool is_variable = false;
    bool is_float = false;
    FlatZincOutput::Type kind = FlatZincOutput::Type::integer;
    Domain domain = Domain::all();
  };

  bool record(std::string_view token) {
    text_ += token;
    return true;
  }

  /// Moves past space and comments. False at the end of the file.
  bool skip() {
    while (in_.skip_space() && in_.peek() == '%') in_.skip_line();
    return in_.peek() != '\0';
  }
  bool accept(std::string_view text) { return skip() && in_.accept(text) && record(text); }
  void expect(std::string_view text) {
    if (!accept(text)) in_.expected("'" + std::string(text) + "'");
  }
  std::string_view peek_name() {
    skip();
    const std::string_view text = in_.ahead();
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_in_name));
    if (word.size() == max_word_bytes) in_.fail_limit(in_.position(), "a word is too long");
    return word;
  }
  bool accept_word(std::string_view word) {
    return peek_name() == word && in_.accept(word) && record(word);
  }
  void expect_word(std::string_view word) {
    if (!accept_word(word)) in_.expected("'" + std::string(word) + "'");
  }
  std::string name() {
    std::string word(peek_name());
    if (word.empty() || is_digit(word.front())) in_.expected("a name");
    record(in_.take(word.size()));
    return word;
  }

  /// Gives the builder's errors the place of the item, and its name.
  void blaming(const std::string& item, auto work) { in_.blaming(start_, work, item + ": "); }

  /// Skips from an opening bracket to its partner.
  void skip_brackets() {
    expect("(");
    for (std::size_t depth = 1; depth > 0;) {
      if (!skip()) in_.expected("')'");
      const char letter = in_.take(1).front();
      if (letter == '(') ++depth;
      if (letter == ')') --depth;
      if (letter == '"') skip_string();
    }
  }
  void skip_string() {
    while (in_.skip_blanks() && in_.peek() != '"') {
      if (!in_.accept("\\\"") && !in_.accept("\\\\")) in_.take(1);
    }
    if (!in_.accept("\"")) in_.expected("the end of a string");
  }

  /// None for a float.
  std::optional<Value> number() {
    skip();
    const Position where = in_.position();
    const bool is_negative = in_.accept("-");
    if (!is_negative) in_.accept("+");
    if (!in_.at_digit()) in_.expected("a number");
    const int base = in_.accept("0x") ? 16 : in_.accept("0o") ? 8 : 10;
    const std::string_view text = in_.ahead();
    std::uint64_t size = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), size, base);
    const std::string_view rest(end, text.end());
    if ((rest.starts_with('.') && !rest.starts_with("..")) || rest.starts_with('e') ||
        rest.starts_with('E')) {
      double ignored = 0;
      in_.take(
          std::string_view(text.begin(), std::from_chars(text.begin(), text.end(), ignored).ptr)
              .size());
      return std::nullopt;
    }
    if (error == std::errc::invalid_argument) in_.expected("a number");
    if (error != std::errc() || size > max_value) {
      in_.fail_limit(where, "a number is past 10^18, the limit");
    }
    in_.take(text.size() - rest.size());
    const Value value = is_negative ? -static_cast<Value>(size) : static_cast<Value>(size);
    record(std::to_string(value));
    return value;
  }
  Value whole_number() {
    const std::optional<Value> value = number();
    if (!value) in_.fail("expected a whole number; amk takes no floats");
    return *value;
  }

  template <class Read>
  void list(std::string_view closer, Read read) {
    while (!accept(closer)) {
      read();
      if (!accept(",")) return expect(closer);
    }
  }

  /// A number, a range or a set.
  Expression constant() {
    std::vector<Value> values;
    bool has_float = false;
    const auto read = [&] {
      const std::optional<Value> value = number();
      has_float |= !value;
      values.push_back(value.value_or(0));
    };
    const bool is_set = accept("{");
    is_set ? list("}", read) : read();
    if (!is_set && accept("..")) read();
    if (has_float) return {Expression::Float()};
    if (is_set) return {Domain::of_values(values)};
    return values.size() == 1 ? Expression{values[0]} : Expression{Domain(values[0], values[1])};
  }

  Expression single() {
    if (skip() && (in_.at_number() || in_.peek() == '{')) return constant();
    if (accept_word("true")) return {builder_.constant(true)};
    if (accept_word("false")) return {builder_.constant(false)};
    const Position where = in_.position();
    const std::string word = name();
    const auto known = names_.find(word);
    if (known == names_.end()) in_.fail(where, "'" + word + "' is not declared");
    const auto* array =
        std::get_if<std::shared_ptr<const Expression::Array>>(&known->second.content);
    if (array == nullptr || !accept("[")) return known->second;
    const Value index = whole_number();
    if (index < 1 || index > std::ssize(**array))
      in_.fail(where, "the index is outside '" + word + "'");
    expect("]");
    return (**array)[static_cast<std::size_t>(index - 1)];
  }

  Expression expression() {
    if (!accept("[")) return single();
    Expression::Array entries;
    list("]", [&] { entries.push_back(single()); });
    return {std::make_shared<const Expression::Array>(std::move(entries))};
  }

  Domain::Interval range() {
    const Value low = whole_number();
    expect("..");
    return {low, whole_number()};
  }

  /// Returns the dimensions of an output, if the annotations ask for one.
  std::optional<std::vector<Domain::Interval>> annotations() {
    std::optional<std::vector<Domain::Interval>> dimensions;
    while (accept("::")) {
      const std::string word = name();
      if (word == "output_var" || word == "output_array") dimensions.emplace();
      if (word == "output_array") {
        expect("(");
        expect("[");
        list("]", [&] { dimensions->push_back(range()); });
        expect(")");
      } else if (skip() && in_.peek() == '(') {
        skip_brackets();
      }
    }
    return dimensions;
  }

  Type type() {
    Type read{.is_variable = accept_word("var")};
    if (accept_word("set")) {
      expect_word("of");
      read.kind = FlatZincOutput::Type::set;
    }
    if (accept_word("bool")) {
      read.kind = FlatZincOutput::Type::boolean;
    } else if (accept_word("float")) {
      read.is_float = true;
    } else if (!accept_word("int")) {
      if (!in_.at_number() && in_.peek() != '{') in_.expected("a declaration or a constraint");
      const Expression values = constant();
      if (std::holds_alternative<Value>(values.content)) in_.expected("'..'");
      read.is_float = !std::holds_alternative<Domain>(values.content);
      if (!read.is_float) read.domain = std::get<Domain>(values.content);
    }
    return read;
  }

  Expression new_variable(const Type& of, const std::string& word) {
    if (of.kind == FlatZincOutput::Type::boolean) return {builder_.new_boolean(word)};
    if (of.kind == FlatZincOutput::Type::integer) {
      return {builder_.integers().add_variable({of.domain, word})};
    }
    if (of.domain == Domain::all()) throw InputError("a set needs a range for its elements");
    return {std::make_shared<const SetVariable>(builder_.new_set(of.domain))};
  }

  /// A variable that is given a value keeps its own domain.
  void keep_within(const Type& of, const Expression& value) {
    if (of.domain == Domain::all()) return;
    if (of.kind == FlatZincOutput::Type::integer) {
      Domain& domain = builder_.integers().variables[index_of(builder_.integer(value))].domain;
      if (std::holds_alternative<Int>(value.content)) domain = domain & of.domain;
      if ((domain & of.domain) != domain) builder_.add_clause({});
      return;
    }
    for (const auto& [element, in] : builder_.set(value)) {
      if (!of.domain.contains(element)) builder_.add_clause({~in});
    }
  }

  void add_output(FlatZincOutput output, std::span<const Expression> values) {
    Wide size = 1;
    for (const auto [low, high] : output.dimensions) {
      size = std::clamp<Wide>(size * std::max<Value>(high - low + 1, 0), 0, max_value);
    }
    if (size != std::ssize(values)) throw InputError("its output has another size");
    for (const Expression& value : values) {
      FlatZincOutput::Entry& entry = output.entries.emplace_back();
      if (output.type != FlatZincOutput::Type::set) {
        entry.variables.push_back(builder_.integer(value));
        continue;
      }
      for (const auto& [element, in] : builder_.set(value)) {
        entry.variables.push_back(builder_.integer({in}));
        entry.elements.push_back(element);
      }
    }
    result_.outputs.push_back(std::move(output));
  }

  Expression new_array(const Type& of, const std::string& word, Value size) {
    implicit_variables_ += size;
    if (implicit_variables_ > most_implicit_variables) {
      throw LimitError("arrays without values have over a million variables, the limit");
    }
    Expression::Array entries;
    for (Value index = 1; index <= size; ++index) {
      entries.push_back(new_variable(of, word + "[" + std::to_string(index) + "]"));
    }
    return {std::make_shared<const Expression::Array>(std::move(entries))};
  }

  void declaration() {
    std::optional<Value> size;
    if (accept_word("array")) {
      expect("[");
      const auto [low, high] = range();
      if (low != 1 || high < 0) in_.fail(start_, "an array's indices must start at 1");
      size = high;
      expect("]");
      expect_word("of");
    }
    const Type of = type();
    expect(":");
    const std::string word = name();
    const auto dimensions = annotations();
    std::optional<Expression> value;
    if (accept("=")) value = expression();
    if (!value && !of.is_variable) in_.expected("'='");
    blaming("'" + word + "'", [&] {
      if (of.is_variable && of.is_float) throw InputError("it is a float, and amk takes none");
      if (!value) value = size ? new_array(of, word, *size) : new_variable(of, word);
      const std::span values =
          size ? std::span(builder_.array(*value)) : std::span<const Expression>(&*value, 1);
      if (std::ssize(values) != size.value_or(1)) throw InputError("it has another length");
      for (const Expression& entry : values) keep_within(of, entry);
      if (dimensions) add_output({word, of.kind, *dimensions, {}}, values);
      if (!names_.emplace(word, *value).second) throw InputError("it is declared twice");
    });
  }

  void constraint() {
    text_.clear();
    const std::string word = name();
    std::vector<Expression> arguments;
    expect("(");
    list(")", [&] { arguments.push_back(expression()); });
    const std::size_t length = text_.size();
    annotations();
    Model& model = result_.model;
    const std::size_t first = model.rows.size();
    const std::size_t first_integer = model.integers.rows.size();
    blaming(word, [&] { add_constraint(builder_, word, arguments); });
    if (model.rows.size() + model.integers.rows.size() <= first + first_integer + 1) return;
    model.split_statements.push_back({{first, model.rows.size()},
                                      {first_integer, model.integers.rows.size()},
                                      start_.line,
                                      text_.substr(0, length)});
  }

  void solve_item() {
    start_ = in_.position();
    annotations();
    if (!accept_word("satisfy")) {
      const bool maximize = accept_word("maximize");
      if (!maximize && !accept_word("minimize")) in_.expected("satisfy, minimize or maximize");
      const Expression cost = single();
      blaming("the objective",
              [&] { result_.model.optimize({{{1, builder_.integer(cost)}}, 0, maximize}); });
    }
    expect(";");
  }

  Scanner& in_;
  FlatZinc result_;
  Builder builder_{result_.model};
  std::unordered_map<std::string, Expression> names_;
  /// Of the item at hand.
  Position start_;
  /// Its tokens so far.
  std::string text_;
  Value implicit_variables_ = 0;
};

}  // namespace
}  // namespace flatzinc

bool starts_as_flatzinc(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t["));
  const auto has = [&](char sign) { return line.find(sign) != std::string_view::npos; };
  // OPB may open with a variable of any name.
  return line.starts_with('%') || (word == "predicate" && has('(')) ||
         ((word == "var" || word == "array") && has(':') && !has('>'));
}

FlatZinc read_flatzinc(Scanner& in) { return flatzinc::Parser(in).read(); }

}  // namespace amk
