#include <amk/problems/readers/header_counts.hpp>

#include <fmt/format.h>

namespace amk {

HeaderCounts::Claim HeaderCounts::read(Scanner& in, std::string_view what) {
  in.skip_blanks();
  const Position where = in.position();
  if (!in.at_digit()) in.expected(what);
  return {in.integer(what), where};
}

void HeaderCounts::read_variables(Scanner& in) {
  variables_ = read(in, "the number of variables");
  if (variables_.count > max_model_variables) {
    in.fail_limit(variables_.where,
                  fmt::format("the header declares {} variables, and the limit is {}",
                              variables_.count, max_model_variables));
  }
}

void HeaderCounts::read_constraints(Scanner& in) {
  constraints_ = read(in, "the number of constraints");
}

void HeaderCounts::compare(const Scanner& in, int variables, std::int64_t constraints) const {
  if (variables_.is_given() && variables > variables_.count) {
    in.notify(variables_.where,
              fmt::format("warning: the header declares {} variables, but the file has {}",
                          variables_.count, variables));
  }
  if (!constraints_.is_given() || constraints == constraints_.count) return;
  const std::string miscount = fmt::format(
      "the header declares {} constraints, but the file has {}", constraints_.count, constraints);
  if (constraints > constraints_.count)
    return in.notify(constraints_.where, "warning: " + miscount);
  in.fail(constraints_.where,
          fmt::format("{}, so its end is missing; if it is whole, change {} to {} here", miscount,
                      constraints_.count, constraints));
}

}  // namespace amk
