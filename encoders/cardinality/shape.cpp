#include <amk/encoders/cardinality/shape.hpp>

namespace amk {

std::string to_string(const Shape& shape) {
  const std::string least = std::to_string(shape.at_least);
  const std::string most = std::to_string(shape.at_most);
  const std::string of = " of " + std::to_string(shape.n);
  if (shape.at_least == shape.at_most) return "exactly " + most + of;
  if (shape.at_most == Constraint::unbounded) return "at least " + least + of;
  if (shape.at_least <= 0) return "at most " + most + of;
  if (shape.at_most >= shape.n) return "at least " + least + of;
  return "between " + least + " and " + most + of;
}

}  // namespace amk
