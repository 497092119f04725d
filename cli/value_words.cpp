#include <amk/cli/value_words.hpp>
#include <amk/problems/readers/input_file.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <iomanip>
#include <sstream>

namespace amk {
namespace {

std::optional<Value> whole_number(std::string_view text) {
  Value value = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
  return stop == text.end() && error == std::errc() ? std::optional(value) : std::nullopt;
}

/// The last run of `v` lines; or if the text is no solver's output, all of it. None if it is
/// an answer without a solution.
std::optional<std::string> last_values_in(const std::string& text) {
  std::optional<std::string> values;
  std::istringstream lines(text);
  bool follows_values = false;
  for (std::string line; std::getline(lines, line);) {
    const bool is_values = line.starts_with("v ") || line == "v";
    if (is_values && !follows_values) values.emplace();
    if (is_values) values->append(line, 1);
    follows_values = is_values;
  }
  const bool is_answer = text.find("s UNSATISFIABLE") != std::string::npos ||
                         text.find("s UNKNOWN") != std::string::npos;
  return values || is_answer ? values : text;
}

}  // namespace

std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> words(1);
  int depth = 0;
  bool is_quoted = false;
  bool is_escaped = false;
  for (const char letter : text) {
    if (letter == '"' && !is_escaped) is_quoted = !is_quoted;
    is_escaped = is_quoted && letter == '\\' && !is_escaped;
    if (!is_quoted && (letter == '[' || letter == '(')) ++depth;
    if (!is_quoted && (letter == ']' || letter == ')')) --depth;
    const bool separates =
        std::isspace(static_cast<unsigned char>(letter)) != 0 || (letter == ',' && depth <= 0);
    if (is_quoted || !separates) {
      words.back() += letter;
    } else {
      words.emplace_back();
      depth = 0;
    }
  }
  std::erase(words, "");
  // DIMACS ends a list with 0.
  if (words.size() > 1 && words.back() == "0") words.pop_back();
  return words;
}

ValueReader::ValueReader(const Model& model, std::string option)
    : model_(model), option_(std::move(option)) {
  for (std::size_t index = 0; index < model.names.size(); ++index) {
    if (!model.names[index].empty())
      booleans_.emplace(model.names[index], Var(static_cast<int>(index) + 1));
  }
  for (const ShownInteger& one : model.integers.printed()) integers_.emplace(one.name, one);
}

void ValueReader::add(const std::string& word, Hint& values) const {
  const bool is_negated = word.starts_with('-') || word.starts_with('~');
  std::string name = word.substr(is_negated || word.starts_with('+') ? 1 : 0);
  std::optional<Value> value;
  const std::size_t equals = name.rfind('=');
  if (equals != std::string::npos && !name.ends_with('"')) {
    const std::string text = name.substr(equals + 1);
    value = text == "true" ? 1 : text == "false" ? 0 : whole_number(text);
    if (!value || is_negated)
      throw InputError(fmt::format("{}: '{}' is not NAME=NUMBER", option_, word));
    name.erase(equals);
  }
  if (name.starts_with('"')) std::istringstream(name) >> std::quoted(name);
  add(name, value, is_negated, values);
}

void ValueReader::add(const std::string& name, std::optional<Value> value, bool is_negated,
                      Hint& values) const {
  const auto refuse = [&](std::string_view why) {
    return InputError(fmt::format("{}: '{}' {}", option_, name, why));
  };
  if (const auto found = integers_.find(name); found != integers_.end()) {
    if (!value && !found->second.is_boolean) throw refuse("is an integer, and needs =VALUE");
    values.integers.push_back({found->second.variable, value.value_or(is_negated ? 0 : 1)});
    return;
  }
  // Variable 7 of a file without names is also x7, and the other way round.
  auto found = booleans_.find(name);
  if (found == booleans_.end() && whole_number(name)) found = booleans_.find("x" + name);
  Value number = found == booleans_.end() ? 0 : found->second.number();
  if (model_.names.empty())
    number = whole_number(name.substr(name.starts_with('x') ? 1 : 0)).value_or(0);
  if (number < 1 || number > model_.variables) throw refuse("is not a variable of the model");
  if (value && *value != 0 && *value != 1) throw refuse("can only be 0 or 1");
  values.literals.emplace_back(static_cast<int>(is_negated || value == 0 ? -number : number));
}

Hint ValueReader::from_json(const std::string& text) const try {
  nlohmann::json named;
  for (std::istringstream stream(text); !(stream >> std::ws).eof();) {
    nlohmann::json object;
    stream >> object;
    if (object.contains("values")) named = object["values"];
    if (!object.contains("values") && !object.contains("status")) named = object;
  }
  if (!named.is_object()) throw InputError(option_ + ": the file holds no solution");
  Hint values;
  for (const auto& [name, value] : named.items()) {
    if (!value.is_boolean() && !value.is_number_integer())
      throw InputError(fmt::format("{}: '{}' is no Boolean or whole number", option_, name));
    add(name, value.is_boolean() ? Value{value.get<bool>()} : value.get<Value>(), false, values);
  }
  return values;
} catch (const nlohmann::json::exception& error) {
  throw InputError(fmt::format("{}: {}", option_, error.what()));
}

Hint ValueReader::read_file(const std::string& path) const {
  std::string text = InputFile(path).read_all();
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  const std::optional<std::string> listed = last_values_in(text);
  if (!listed) throw InputError(option_ + ": the file holds no solution");
  const std::vector<std::string> words = split_values(*listed);
  if (!words.empty() && words.front().starts_with('{')) return from_json(text);
  Hint values;
  if (model_.values_as_bits && words.size() == 1 && std::ssize(words[0]) == model_.variables &&
      words[0].find_first_not_of("01") == std::string::npos) {
    for (int number = 0; const char bit : words[0])
      values.literals.emplace_back(++number * (bit == '1' ? 1 : -1));
    return values;
  }
  for (const std::string& word : words) add(word, values);
  return values;
}

}  // namespace amk
