#pragma once

#include <amk/problems/model.hpp>

#include <functional>
#include <span>
#include <string>

namespace amk {

/// Takes warnings and notices, one line each, as `file:line:column: warning: cause`.
using Notify = std::function<void(const std::string&)>;

/// Fills the start of a buffer with a text's next bytes, and returns how many: 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// For a caller that only wants a solution, OPB's `min:` or `max:` can be skipped. It may then have
/// numbers past the limit, or be one of several. The model gets an empty objective.
enum class ObjectiveLine { read, skip };

struct ReadOptions {
  ObjectiveLine objective = ObjectiveLine::read;
  /// Each clause of a plain CNF costs 1 to break.
  bool all_soft = false;
};

/// Reads DIMACS, KNF, CNF+, WCNF, OPB, WBO, LP, MPS or FlatZinc, compressed or not. The name and
/// the content tell the format, and `-` is standard input. Throws InputError or LimitError.
Model read_model(const std::string& path, const Notify& notify, const ReadOptions& options = {});

/// The same for uncompressed text, which messages call `name`.
Model parse_model(const ByteSource& source, const std::string& name, const Notify& notify,
                  const ReadOptions& options = {});

/// Whether a file in a folder is meant as a model: `a.knf`, `B.OPB.gz`.
bool has_model_extension(const std::string& path);

}  // namespace amk
