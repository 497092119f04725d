#include <amk/cnf/names.hpp>
#include <amk/problems/flatzinc/flatzinc.hpp>
#include <amk/problems/readers/compression.hpp>
#include <amk/problems/readers/dimacs_reader.hpp>
#include <amk/problems/readers/input_file.hpp>
#include <amk/problems/readers/mip.hpp>
#include <amk/problems/readers/opb_reader.hpp>
#include <amk/problems/readers/opb_terms.hpp>

#include <fmt/format.h>

#include <sstream>

namespace amk {
namespace {

/// What a file's name suggests. Real files mix these up, so it counts only where the content leaves
/// a doubt.
enum class Hint { none, dimacs, wcnf, opb };

/// Whether a line that starts as a DIMACS comment or header does is an OPB row, which may open with
/// a variable such as `cost`.
bool is_opb_row(const std::string& line, const std::string& first_word, Hint hint) {
  if (same_name(first_word.substr(0, 10), "preserved:")) return true;
  if (hint == Hint::dimacs || hint == Hint::wcnf) return false;
  if (hint != Hint::opb && (same_name(first_word, "c") || line.find(';') == std::string::npos))
    return false;
  const std::size_t relation = line.find_first_of("<=>\xE2");
  const std::size_t bound = line.find_first_not_of("<=>\xE2\x89\xA0\xA4\xA5+-. \t", relation);
  return bound != std::string::npos && line[bound] >= '0' && line[bound] <= '9' &&
         can_stand_bare(first_word.substr(0, relation));
}

/// Whether a file is of the DIMACS family and not OPB, by its first line that is not empty.
bool starts_as_dimacs(const std::string& line, Hint hint) {
  std::string first;
  std::string second;
  std::istringstream(line) >> first >> second;
  if (first.find_first_of("cCpP") == 0) return !is_opb_row(line, first, hint);
  const bool is_hard = same_name(first, "h");
  return (is_hard || parse_number(first)) && line.find(';') == std::string::npos &&
         (parse_number(second) || (is_hard && same_name(second, "w")));
}

template <auto Read>
Model read_mip(Scanner& in, const ReadOptions& options) {
  return model_of(Read(in), in, options.objective);
}

template <Hint Named>
Model read_by_content(Scanner& in, const ReadOptions& options) {
  if (Named == Hint::none && starts_as_flatzinc(in.peek_line())) return read_flatzinc(in).model;
  if (Named == Hint::none && starts_as_mps(in.peek_line())) return read_mip<read_mps>(in, options);
  if (Named == Hint::none && starts_as_lp(in.peek_line())) return read_mip<read_lp>(in, options);
  const bool is_empty = in.peek() == '\0';
  if (is_empty || starts_as_dimacs(std::string(in.peek_line()), Named)) {
    return read_dimacs(in, Named == Hint::wcnf, options.all_soft);
  }
  return read_opb(in, options.objective);
}

struct Format {
  std::string_view extension;
  std::string_view name;
  /// Null for a format that is known and cannot be read. It must not pass for OPB, which would
  /// take every variable for a Boolean.
  Model (*read)(Scanner& in, const ReadOptions& options);
};

/// The first stands for any other name.
constexpr std::array formats{
    Format{"", "", read_by_content<Hint::none>},
    Format{".cnf", "DIMACS", read_by_content<Hint::dimacs>},
    Format{".dimacs", "DIMACS", read_by_content<Hint::dimacs>},
    Format{".knf", "KNF", read_by_content<Hint::dimacs>},
    Format{".cnfp", "CNF+", read_by_content<Hint::dimacs>},
    Format{".cnf+", "CNF+", read_by_content<Hint::dimacs>},
    Format{".wcnf", "WCNF", read_by_content<Hint::wcnf>},
    Format{".wcnfp", "WCNF", read_by_content<Hint::wcnf>},
    Format{".wcnf+", "WCNF", read_by_content<Hint::wcnf>},
    Format{".opb", "OPB", read_by_content<Hint::opb>},
    Format{".wbo", "WBO", read_by_content<Hint::opb>},
    Format{".lp", "LP", read_mip<read_lp>},
    Format{".mps", "MPS", read_mip<read_mps>},
    Format{".fzn", "FlatZinc",
           [](Scanner& in, const ReadOptions&) { return read_flatzinc(in).model; }},
    Format{".mzn", "MiniZinc", nullptr},
};

const Format& format_of(const std::string& path) {
  const std::string extension = uncompressed(path).extension();
  for (const Format& format : formats) {
    if (same_name(format.extension, extension)) return format;
  }
  return formats.front();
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
  const Format& format = format_of(name);
  if (format.read == nullptr) {
    throw InputError(
        fmt::format("{}: is {} by its name, a format that amk does not read", name, format.name));
  }
  Scanner in(source, name, notify);
  if (!in.skip_space() && format.name != "WCNF") in.fail("the file is empty");
  Model model = format.read(in, options);
  if (options.all_soft && !model.values_as_bits)
    throw InputError(name + ": --all-soft is for a plain CNF");
  return model;
}

bool has_model_extension(const std::string& path) {
  const Format& format = format_of(path);
  return !format.extension.empty() && format.read != nullptr;
}

}  // namespace amk
