#include <amk/cli/commands.hpp>
#include <amk/cnf/names.hpp>
#include <amk/engine/hidato/solve.hpp>

#include <fmt/format.h>

namespace amk::hidato {
namespace {

template <class Kind>
struct Choice {
  std::string_view name;
  Kind kind;
};

constexpr std::array<Choice<Shape>, 4> shapes{{{"full", Shape::full},
                                               {"holes", Shape::holes},
                                               {"diamond", Shape::diamond},
                                               {"rooms", Shape::rooms}}};
constexpr std::array<Choice<Winding>, 2> windings{
    {{"tangled", Winding::tangled}, {"smooth", Winding::smooth}}};
constexpr std::array<Choice<Flaw>, 2> flaws{{{"ends", Flaw::ends}, {"count", Flaw::count}}};

template <class Table, class Kind>
Option add_choice(Command& command, const std::string& name, const Table& table, Kind& target,
                  const std::string& help) {
  const auto kind = [&](const std::string& word) { return find_by_name(table, word, "kind").kind; };
  return command.value(name + " KIND", target, kind, help + ": " + list_names(table));
}

void set_size(Recipe& recipe, const std::string& text) {
  const auto side = [](const std::string& word) {
    return static_cast<std::size_t>(parse_integer(word, 1, INT32_MAX));
  };
  const std::size_t cross = text.find_first_of("xX");
  recipe.rows = side(text.substr(0, cross));
  recipe.columns = cross == std::string::npos ? recipe.rows : side(text.substr(cross + 1));
}

}  // namespace
}  // namespace amk::hidato

int amk::generate_command(Command& command) {
  using namespace hidato;
  Recipe recipe;
  bool is_unique = false;
  const auto size = [&](const std::string& text) { set_size(recipe, text); };
  command.option("--size SIZE", size, "Rows by columns, such as 6x9, or the side of a square")
      .shown_default("8");
  command.integer("--clues N", recipe.clue_percent, 0, 100,
                  "The percentage of cells that hold a clue");
  command.flag("--ends", recipe.ends, "Always give the first and the last number");
  const Option shape =
      add_choice(command, "--shape", shapes, recipe.shape, "Which cells are blocked")
          .shown_default("full");
  add_choice(command, "--path", windings, recipe.winding, "How the path winds")
      .shown_default("tangled");
  command.integer("--seed N", recipe.seed, 0, INT64_MAX, "The same seed gives the same puzzle");
  const Option unique = command.flag(
      "--unique", is_unique, "Exactly one solution, with more clues than asked for if need be");
  add_choice(command, "--unsolvable", flaws, recipe.flaw, "Two rooms that no path can fill")
      .excludes(unique)
      .excludes(shape);
  command.parse();

  if (recipe.flaw != Flaw::none) recipe.shape = hidato::Shape::rooms;
  fmt::print("{}", to_text(is_unique ? generate_unique_puzzle(recipe) : generate_puzzle(recipe)));
  return exit_ok;
}
