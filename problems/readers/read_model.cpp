#include <amk/cnf/names.hpp>
#include <amk/problems/readers/dimacs_reader.hpp>
#include <amk/problems/readers/input_file.hpp>
#include <amk/problems/readers/opb_reader.hpp>
#include <amk/problems/readers/read_model.hpp>

#include <filesystem>
#include <sstream>

namespace amk {
namespace {

bool ends_in(const std::filesystem::path& path, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) {
    return same_name(path.extension().native(), ending);
  });
}

std::filesystem::path uncompressed(std::filesystem::path path) {
  if (ends_in(path, {".gz", ".xz", ".bz2"})) path.replace_extension();
  return path;
}

/// Whether a file is of the DIMACS family and not OPB, by its first line that is not empty.
bool starts_as_dimacs(const std::string& line) {
  std::string first;
  std::string second;
  std::istringstream(line) >> first >> second;
  const auto has_any = [&](const char* signs) {
    return line.find_first_of(signs) != std::string::npos;
  };
  if (same_name(first, "c")) return true;
  // An OPB constraint may open with a variable's name, such as `cost`.
  if (std::string_view("cCpP").find(first[0]) != std::string_view::npos) {
    return !same_name(first.substr(0, 10), "preserved:") && !(has_any(";") && has_any("<=>\xE2"));
  }
  const auto is_number = [](std::string_view word) {
    return word.find_first_not_of("+-.0123456789") == std::string_view::npos &&
           word.find_first_of("0123456789") != std::string_view::npos;
  };
  return (same_name(first, "h") || is_number(first)) && is_number(second) && !has_any(";");
}

}  // namespace

Model read_model(const std::string& path, const Notify& notify, ObjectiveLine objective) {
  InputFile file(path);
  const auto source = [&](std::span<char> buffer) { return file.read(buffer); };
  try {
    return parse_model(source, file.name(), notify, objective);
  } catch (const InputError&) {
    file.check_for_damage();
    throw;
  }
}

Model parse_model(const ByteSource& source, const std::string& name, const Notify& notify,
                  ObjectiveLine objective) {
  Scanner in(source, name, notify);
  const bool is_named_wcnf = ends_in(uncompressed(name), {".wcnf"});
  const bool is_empty = !in.skip_space();
  if (is_empty && !is_named_wcnf) in.fail("the file is empty");
  if (is_empty || starts_as_dimacs(std::string(in.peek_line()))) {
    return read_dimacs(in, is_named_wcnf);
  }
  return read_opb(in, objective);
}

bool has_model_extension(const std::string& path) {
  return ends_in(uncompressed(path),
                 {".cnf", ".dimacs", ".knf", ".cnfp", ".cnf+", ".wcnf", ".opb", ".wbo"});
}

}  // namespace amk
