#include <amk/problems/readers/checker_view.hpp>
#include <amk/problems/readers/input_file.hpp>

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <unordered_set>
#include <utility>

namespace amk {
namespace {

/// What is left of a line. Each function that takes a token also skips the blanks after it.
class StrictLine {
 public:
  explicit StrictLine(std::string_view text) : rest_(text) { take(0); }

  bool empty() const { return rest_.empty(); }
  bool accept(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    take(token.size());
    return true;
  }

  /// The checker stops reading, without a word, at a line that is not UTF-8.
  bool is_comment(char sign) const {
    return rest_.starts_with(sign) &&
           boost::locale::conv::utf_to_utf<char>(std::string(rest_)) == rest_;
  }

  std::optional<Weight> number() {
    if (rest_.starts_with("+-")) return std::nullopt;
    const char* const start = rest_.data() + (rest_.starts_with('+') ? 1 : 0);
    Weight value = 0;
    const auto [end, error] = std::from_chars(start, rest_.data() + rest_.size(), value);
    if (error != std::errc() || value < -max_weight_sum || value > max_weight_sum)
      return std::nullopt;
    take(static_cast<std::size_t>(end - rest_.data()));
    return value;
  }

  /// A DIMACS literal's spelling becomes the variable's name.
  bool at_plain_number() const {
    const std::string_view digits = rest_.substr(rest_.starts_with('-') ? 1 : 0, 2);
    return !digits.starts_with('+') && (digits < "00" || digits > "09");
  }

  std::string_view word(std::string_view other_letters) {
    const auto is_letter = [&](unsigned char letter) {
      return std::isalnum(letter) != 0 ||
             other_letters.find(static_cast<char>(letter)) != std::string_view::npos;
    };
    return take(
        static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_letter) - rest_.begin()));
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view token = rest_.substr(0, count);
    while (count < rest_.size() &&
           (rest_[count] == ' ' || rest_[count] == '\t' || rest_[count] == '\r'))
      ++count;
    rest_.remove_prefix(count);
    return token;
  }

  std::string_view rest_;
};

class StrictOpb {
 public:
  StrictOpb(const Model& model, CheckerView& view) : model_(model), view_(view) {
    view.format = "opb";
    view.names = model.names;
  }

  bool read(StrictLine line) {
    if (line.empty()) return true;
    if (line.is_comment('*')) {
      // The file then has numbers where the model has names.
      if (places_ == 0 && !has_objective_ && line.accept("*") && line.accept("#name"))
        view_.names.clear();
      return true;
    }
    const bool is_read = line.accept("min:") ? read_objective(line) : read_row(line);
    return is_read && line.accept(";") && (line.empty() || line.is_comment('*'));
  }

  bool is_whole() const { return has_objective_ == model_.objective.has_value(); }

 private:
  bool read_literal(StrictLine& line) {
    line.accept("~");
    const std::string_view name = line.word("_-^[]{}");
    if (name.size() < 2 || std::isalpha(static_cast<unsigned char>(name[0])) == 0) return false;
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(name.begin() + 1, name.end(), number);
    if (name[0] == 'x' && name[1] != '0' && end == name.end() && number >= 1 &&
        number <= model_.names.size()) {
      if (view_.names.empty() || view_.names[number - 1] == name) return true;
    }
    if (known_.empty()) known_.insert(view_.names.begin(), view_.names.end());
    return known_.contains(name);
  }

  bool read_objective(StrictLine& line) {
    has_objective_ = true;
    while (line.number()) {
      if (StrictLine(line).accept(";")) break;
      if (!read_literal(line)) return false;
    }
    return true;
  }

  bool read_row(StrictLine& line) {
    const bool has_label = line.accept("@");
    if (has_label && line.word("_^[]{}").empty()) return false;
    Wide total = 0;
    Weight common = 0;
    while (const std::optional<Weight> weight = line.number()) {
      if (!read_literal(line)) return false;
      total += std::abs(*weight);
      if (*weight != 0) common = common == 0 || common == std::abs(*weight) ? std::abs(*weight) : 1;
    }
    const int sides = line.accept(">=") || line.accept("<=") ? 1 : 2;
    if (sides == 2 && (has_label || !line.accept("="))) return false;
    for (int side = 0; side < sides; ++side) {
      ++places_;
      if (common > 1) view_.scaled_rows.emplace_back(places_, common);
    }
    return line.number() && total <= max_weight_sum && (total > 0 || !has_label);
  }

  const Model& model_;
  CheckerView& view_;
  std::unordered_set<std::string_view> known_;
  std::int64_t places_ = 0;
  bool has_objective_ = false;
};

class StrictDimacs {
 public:
  StrictDimacs(const Model& model, CheckerView& view) : model_(model), view_(view) {
    view.format = model.objective ? "wcnf" : "cnf";
    if (model.objective) view.names.resize(static_cast<std::size_t>(model.variables));
  }

  bool read(StrictLine line) {
    if (line.is_comment('c')) return true;
    if (!model_.objective && !std::exchange(has_header_, true))
      return line.accept("p cnf") && line.number() == model_.variables && line.number();
    while (!line.empty() && !line.is_comment('c')) {
      if (!read_token(line)) return false;
    }
    return true;
  }

  bool is_whole() const { return !weight_; }

 private:
  static constexpr Weight hard = -1;

  bool read_token(StrictLine& line) {
    if (model_.objective && !weight_) {
      if (line.accept("h")) return weight_ = hard, true;
      return (weight_ = line.number()).value_or(hard) >= 0;
    }
    if (!line.at_plain_number()) return false;
    const std::optional<Weight> literal = line.number();
    ++length_;
    if (literal == 0) end_clause();
    return literal.has_value();
  }

  /// The checker gives a soft clause of two or more literals a variable, named by the clause's
  /// place.
  void end_clause() {
    const Weight weight = std::exchange(weight_, std::nullopt).value_or(hard);
    ++places_;
    if (std::exchange(length_, 0) <= 2 || weight == hard) return;
    const std::string relaxed = "~_b" + std::to_string(places_);
    if (weight > 0) view_.names.push_back(relaxed);
    if (weight == 0) view_.idle_literals += " " + relaxed;
  }

  const Model& model_;
  CheckerView& view_;
  bool has_header_ = false;
  std::optional<Weight> weight_;
  /// With the closing 0.
  int length_ = 0;
  std::int64_t places_ = 0;
};

template <class Strict>
std::optional<CheckerView> read_strictly(const std::string& path, const Model& model) {
  CheckerView view;
  view.path = path;
  Strict strict(model, view);
  InputFile file(path);
  view.expander = file.expander();
  const auto read_line = [&](std::string_view line) {
    // amk also ends a line, and so a comment, at a carriage return.
    return line.find('\r') >= line.size() - 1 && strict.read(StrictLine(line));
  };
  std::string text;
  std::vector<char> block(1 << 16);
  while (const std::size_t count = file.read(block)) {
    std::size_t start = 0;
    std::size_t end = text.size();
    text.append(block.data(), count);
    for (; (end = text.find('\n', end)) != std::string::npos; start = ++end) {
      if (!read_line(std::string_view(text).substr(start, end - start))) return std::nullopt;
    }
    text.erase(0, start);
  }
  if (!read_line(text) || !strict.is_whole()) return std::nullopt;
  return view;
}

}  // namespace

std::optional<CheckerView> checker_view(const std::string& path, const Model& model) {
  if (path == "-" || !std::filesystem::is_regular_file(path)) return std::nullopt;
  if (!model.integers.empty() || !model.general.empty() || model.decimals != 0) return std::nullopt;
  return model.names.empty() ? read_strictly<StrictDimacs>(path, model)
                             : read_strictly<StrictOpb>(path, model);
}

}  // namespace amk
