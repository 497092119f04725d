#include <amk/cnf/proof.hpp>
#include <amk/engine/proof/proof_file.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/shell.hpp>

#include <fmt/format.h>

#include <fstream>
#include <map>

namespace amk {
namespace {

bool has_first_line(const std::filesystem::path& path, std::string_view line) {
  std::string start(line.size(), 0);
  std::ifstream(path).read(start.data(), std::ssize(start));
  return start == line;
}

std::string not_an_option(const std::filesystem::path& path) {
  return (path.string().starts_with('-') ? "./" : "") + path.string();
}

bool needs_format_flag(const CheckerView& view) {
  return !view.expander.empty() || !view.path.ends_with("." + view.format);
}

struct NothingToProve : std::exception {};

}  // namespace

std::string ProofRequest::check_command() const {
  std::vector<std::string> words{"veripb"};
  if (is_of_formula) words.emplace_back("--unchecked-deletion");
  std::string expanding;
  std::filesystem::path model = view ? std::filesystem::path(view->path) : plain_model();
  if (view && !view->expander.empty()) {
    expanding = shell_line({view->expander, "-dc", not_an_option(model)}) + " | ";
    model = "/dev/stdin";
  }
  if (view && needs_format_flag(*view)) words.push_back("--" + view->format);
  words.insert(words.end(), {not_an_option(model), not_an_option(path)});
  if (is_of_formula) words.push_back(not_an_option(plain_formula()));
  return expanding + shell_line(words);
}

std::string earlier_proof(const std::filesystem::path& path) {
  const bool is_proof = is_regular_file(path) && has_first_line(path, Proof::first_line);
  return is_proof ? canonical(path).string() : "";
}

void require_certifiable(const Policy& policy, const SolverSpec& solver) {
  const auto refuse = [](std::string_view choice, std::string_view flag, std::string_view nearest) {
    throw InputError(
        fmt::format("{} cannot be certified; for a proof use --{} {}", choice, flag, nearest));
  };
  if (policy.native) refuse("Native", "encoding", "Auto");
  const auto require = [&](const auto* encoding, std::string_view flag) {
    if (encoding != nullptr && !encoding->is_certified())
      refuse(encoding->name, flag, encoding->nearest_certified);
  };
  require(policy.cardinality, "encoding");
  require(policy.at_most_one, "amo");
  require(policy.weighted, "weighted");
  require(policy.objective, "objective");
  if (solver.label() != SolverSpec().label())
    refuse(solver.label(), "solver", SolverSpec().label());
}

ProofRequest request_proof(const std::filesystem::path& path, const std::string& model_path,
                           const Model& model, bool is_of_formula) {
  require_writable(path, {model_path});
  ProofRequest request{path, std::nullopt, is_of_formula};
  // A verdict on a formula would not show that it rests on a bound.
  if (!is_of_formula || !model.bound) request.view = checker_view(model_path, model);
  // The checker reads the formula in the format that a flag gives the model.
  if (is_of_formula && request.view && request.view->format != "opb" &&
      needs_format_flag(*request.view))
    request.view.reset();
  const auto require_free = [&](const std::filesystem::path& beside) {
    if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path))
      throw InputError(fmt::format(
          "{}: this proof needs a second file beside it, so it cannot go to a pipe or a device",
          path.string()));
    require_writable(beside, {model_path});
    refuse_if_foreign(beside,
                      [](const auto& file) { return has_first_line(file, plain_file_comment); });
  };
  if (!request.view) require_free(request.plain_model());
  if (is_of_formula) require_free(request.plain_formula());
  return request;
}

void write_proof(ProofRequest& request, const Model& model,
                 const std::function<void(const TakeProof&)>& work) {
  std::exception_ptr interruption;
  const auto write = [&](std::FILE* file) {
    const OpbText::Write put = OpbText::to_file(file);
    using enum ProofPart;
    std::map<ProofPart, std::string> ending{{output, "NONE"}, {lower, "NONE"}};
    if (request.view && model.objective && !request.is_of_formula) {
      ending[lower] = fmt::format("BOUNDS {}", best_conceivable_cost(model));
      ending[upper] = " INF";
    }
    bool has_steps = false;
    try {
      work([&](ProofPart part, std::string_view text) {
        has_steps |= part == steps;
        if (part == steps) return put(text);
        ending[part] = text;
      });
    } catch (const Interrupted&) {
      interruption = std::current_exception();
    }
    if (request.is_of_formula ? ending[output] == "NONE" : !has_steps && !request.view)
      throw NothingToProve();
    if (!has_steps) put(fmt::format("{}rup >= 0;\n", Proof::first_line));
    put(fmt::format("output {};\nconclusion {}{};\nend pseudo-Boolean proof;\n", ending[output],
                    ending[lower], ending[upper]));
  };
  try {
    // The checker refuses a proof that a power cut has spoiled.
    replace_file(request.path, write, Sync::no);
    request.is_written = true;
  } catch (const NothingToProve&) {
    if (!request.is_of_formula) std::filesystem::remove(earlier_proof(request.path));
  }
  if (interruption) std::rethrow_exception(interruption);
}

}  // namespace amk
