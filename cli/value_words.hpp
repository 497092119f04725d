#pragma once

// Variables' values as a user types them, or as amk prints them: `ann`, `-bo`, `7`, `x=3`.

#include <amk/engine/session.hpp>

#include <unordered_map>

namespace amk {

/// Splits at spaces and commas, but not within brackets or quotes.
std::vector<std::string> split_values(std::string_view text);

class ValueReader {
 public:
  /// Borrows the model. `option` starts each error's message.
  ValueReader(const Model& model, std::string option);

  /// These throw an InputError that names a word which is no value of the model's.
  void add(const std::string& word, Hint& values) const;
  /// The last solution in amk's output, as text or JSON, or a list of words.
  Hint read_file(const std::string& path) const;

 private:
  void add(const std::string& name, std::optional<Value> value, bool is_negated,
           Hint& values) const;
  Hint from_json(const std::string& text) const;

  const Model& model_;
  std::string option_;
  std::unordered_map<std::string_view, Var> booleans_;
  std::unordered_map<std::string, ShownInteger> integers_;
};

}  // namespace amk
