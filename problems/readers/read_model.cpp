#include <amk/cnf/names.hpp>
#include <amk/problems/flatzinc/flatzinc.hpp>
#include <amk/problems/readers/compression.hpp>
#include <amk/problems/readers/formats.hpp>
#include <amk/problems/readers/input_file.hpp>
#include <amk/problems/readers/mip.hpp>

#include <sstream>

namespace amk {
namespace {

enum class Format { unknown, dimacs, wcnf, opb, lp, mps, flatzinc, minizinc };

Format format_by_name(const std::string& path) {
  const std::string ending = uncompressed(path).extension();
  if (is_one_of(ending, {".cnf", ".dimacs", ".knf", ".cnfp", ".cnf+"})) return Format::dimacs;
  if (is_one_of(ending, {".wcnf", ".wcnfp", ".wcnf+"})) return Format::wcnf;
  if (is_one_of(ending, {".opb", ".wbo"})) return Format::opb;
  if (same_name(ending, ".lp")) return Format::lp;
  if (same_name(ending, ".mps")) return Format::mps;
  if (same_name(ending, ".fzn")) return Format::flatzinc;
  return same_name(ending, ".mzn") ? Format::minizinc : Format::unknown;
}

/// Whether a line that starts as a DIMACS comment or header does is an OPB row, which may open with
/// a variable such as `cost`.
bool is_opb_row(const std::string& line, const std::string& first_word, Format named) {
  if (same_name(first_word.substr(0, 10), "preserved:")) return true;
  if (named == Format::dimacs || named == Format::wcnf) return false;
  if (named != Format::opb && (same_name(first_word, "c") || line.find(';') == std::string::npos))
    return false;
  const std::size_t relation = line.find_first_of("<=>\xE2");
  const std::size_t bound = line.find_first_not_of("<=>\xE2\x89\xA0\xA4\xA5+-. \t", relation);
  return bound != std::string::npos && line[bound] >= '0' && line[bound] <= '9' &&
         can_stand_bare(first_word.substr(0, relation));
}

/// Whether a file is of the DIMACS family and not OPB, by its first line that is not empty.
bool starts_as_dimacs(const std::string& line, Format named) {
  std::string first;
  std::string second;
  std::istringstream(line) >> first >> second;
  if (first.find_first_of("cCpP") == 0) return !is_opb_row(line, first, named);
  const bool is_hard = same_name(first, "h");
  return (is_hard || parse_number(first)) && line.find(';') == std::string::npos &&
         (parse_number(second) || (is_hard && same_name(second, "w")));
}

Model read_format(Scanner& in, Format named, const ReadOptions& options) {
  const std::string line(in.peek_line());
  const auto is = [&](Format format, bool (*starts_as)(std::string_view)) {
    return named == format || (named == Format::unknown && starts_as(line));
  };
  if (is(Format::flatzinc, starts_as_flatzinc)) return read_flatzinc(in).model;
  if (is(Format::mps, starts_as_mps)) return model_of(read_mps(in), in, options.objective);
  if (is(Format::lp, starts_as_lp)) return model_of(read_lp(in), in, options.objective);
  // Real files mix up the other names, so those count only where the content leaves a doubt.
  if (line.empty() || starts_as_dimacs(line, named))
    return read_dimacs(in, named == Format::wcnf, options.all_soft);
  return read_opb(in, options.objective);
}

}  // namespace

Model read_model(const std::string& path, const Notify& notify, const ReadOptions& options) {
  InputFile file(path);
  const auto source = [&](std::span<char> buffer) { return file.read(buffer); };
  try {
    return parse_model(source, file.name(), notify, options);
  } catch (const InputError&) {
    file.check_for_damage();
    throw;
  }
}

Model parse_model(const ByteSource& source, const std::string& name, const Notify& notify,
                  const ReadOptions& options) {
  const Format named = format_by_name(name);
  // It must not pass for OPB, which would take every variable for a Boolean.
  if (named == Format::minizinc)
    throw InputError(name + ": is MiniZinc by its name, a format that amk does not read");
  Scanner in(source, name, notify);
  if (!in.skip_space() && named != Format::wcnf) in.fail("the file is empty");
  Model model = read_format(in, named, options);
  if (options.all_soft && !model.values_as_bits)
    throw InputError(name + ": --all-soft is for a plain CNF");
  return model;
}

bool has_model_extension(const std::string& path) {
  const Format named = format_by_name(path);
  return named != Format::unknown && named != Format::minizinc;
}

}  // namespace amk
