#include <amk/problems/readers/opb_variables.hpp>
#include <amk/problems/renumber.hpp>

#include <algorithm>
#include <charconv>

namespace amk {
namespace {

constexpr int first_provisional = max_model_variables + 1;

/// 7 for `x7`; 0 for any other kind of name, `x07` included.
int number_in(std::string_view name) {
  if (name.size() < 2 || name[0] != 'x' || name[1] < '1' || name[1] > '9') return 0;
  int number = 0;
  const auto [stop, error] = std::from_chars(name.begin() + 1, name.end(), number);
  return stop == name.end() && error == std::errc() && number <= max_model_variables ? number : 0;
}

}  // namespace

Var OpbVariables::find_or_add(std::string_view name, Position where) {
  if (const int number = number_in(name)) {
    const auto index = static_cast<std::size_t>(number);
    if (number > highest_) {
      highest_ = number;
      highest_at_ = where;
      is_used_.resize(index + 1);
    }
    if (!is_used_[index]) numbers_.push_back(number);
    is_used_[index] = true;
    return Var(number);
  }
  return Var(first_provisional + static_cast<int>(named_.rank_of(name)));
}

bool OpbVariables::is_sparse(int highest) const {
  return highest > 1'000'000 && highest / 10 > std::ssize(numbers_);
}

void OpbVariables::finish(Model& model, int declared, const Scanner& in) {
  const bool keeps_numbers = !is_sparse(highest_);
  if (!keeps_numbers) {
    in.notify(
        highest_at_,
        "notice: x" + std::to_string(highest_) +
            " is far above the number of variables, so they go by name and are numbered afresh");
  }
  // The header's count means x1 to xN only where the file follows that convention.
  if (!named_.names().empty() || !keeps_numbers || is_sparse(declared)) declared = 0;
  // No two variables go by one name.
  for (const auto& [number, name] : std::map(other_names_))
    other_names_.try_emplace(number_in(name));
  const auto name_of = [&](int number) {
    const auto other = other_names_.find(number);
    return other == other_names_.end() ? "x" + std::to_string(number) : other->second;
  };
  if (keeps_numbers) {
    for (int number = 1; number <= std::max(highest_, declared); ++number) {
      const bool exists = number <= declared || is_used_[static_cast<std::size_t>(number)];
      model.names.push_back(exists ? name_of(number) : "");
    }
  } else {
    std::ranges::sort(numbers_);
    std::ranges::transform(numbers_, std::back_inserter(model.names), name_of);
  }
  const std::size_t before_named = model.names.size();
  model.names.insert(model.names.end(), named_.names().begin(), named_.names().end());
  const auto count = static_cast<int>(model.names.size());
  in.blaming(in.position(), [&] { check_variable_count(count); });
  model.variables = count;
  if (keeps_numbers && named_.names().empty()) return;

  model = renumbered(std::move(model), count, [&](int number) {
    if (number >= first_provisional) {
      return static_cast<int>(before_named) + 1 + (number - first_provisional);
    }
    if (keeps_numbers) return number;
    return static_cast<int>(std::ranges::lower_bound(numbers_, number) - numbers_.begin()) + 1;
  });
}

}  // namespace amk
