#include <amk/cli/hidato.hpp>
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
  return command.value(name, "KIND", target, kind, help + ": " + list_names(table));
}

void set_size(Recipe& recipe, const std::string& text) {
  const auto side = [](const std::string& word) {
    return static_cast<std::size_t>(parse_integer(word, 1, std::numeric_limits<int>::max()));
  };
  const std::size_t cross = text.find_first_of("xX");
  recipe.rows = side(text.substr(0, cross));
  recipe.columns = cross == std::string::npos ? recipe.rows : side(text.substr(cross + 1));
}

}  // namespace

void add_generate_command(Command& hidato) {
  struct Arguments : Recipe {
    bool unique = false;
  };
  const auto args = std::make_shared<Arguments>();
  Command command = hidato.subcommand("generate", "Print a seeded random puzzle");
  const auto size = [args](const std::string& text) { set_size(*args, text); };
  command.option("--size", size, "Rows by columns, such as 6x9, or the side of a square")
      .value_name("SIZE")
      .shown_default("8");
  command.integer<std::size_t>("--clues", args->clue_percent, 0, 100,
                               "The percentage of cells that hold a clue");
  command.flag("--ends", args->ends, "Always give the first and the last number");
  const Option shape =
      add_choice(command, "--shape", shapes, args->shape, "Which cells are blocked")
          .shown_default("full");
  add_choice(command, "--path", windings, args->winding, "How the path winds")
      .shown_default("tangled");
  command.integer<std::uint64_t>("--seed", args->seed, 0, std::numeric_limits<std::int64_t>::max(),
                                 "The same seed gives the same puzzle");
  const Option unique = command.flag(
      "--unique", args->unique, "Exactly one solution, with more clues than asked for if need be");
  add_choice(command, "--unsolvable", flaws, args->flaw, "Two rooms that no path can fill")
      .excludes(unique)
      .excludes(shape);
  command.action([args] {
    if (args->flaw != Flaw::none) args->shape = Shape::rooms;
    fmt::print("{}",
               to_text(args->unique ? generate_unique_puzzle(*args) : generate_puzzle(*args)));
    return exit_ok;
  });
}

}  // namespace amk::hidato
