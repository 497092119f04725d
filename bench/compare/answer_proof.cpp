#include <amk/bench/compare/answer_proof.hpp>
#include <amk/engine/jobs/model_jobs.hpp>
#include <amk/support/program.hpp>

#include <fmt/format.h>

#include <regex>

namespace amk {
namespace {

/// Proving and checking each get this many times a timed run's limit.
constexpr double time_factor = 10;
/// From here on, a shell's exit code means that the command did not start, or was killed.
constexpr int first_code_of_shell = 126;

/// The checker accepts any true conclusion, so its line must also say what amk answered.
bool confirms(const std::string& printed, const Model& model, const Optimum& found) {
  static const std::regex verdict(R"(s VERIFIED (UNSATISFIABLE|BOUNDS (\S+) <= obj <= (\S+)))");
  std::smatch said;
  if (!std::regex_search(printed, said, verdict)) return false;
  const std::string lower = said[2];
  if (found.cost) {
    return lower == std::to_string(model.objective->maximize ? -*found.cost : *found.cost) &&
           lower == said[3];
  }
  if (lower.empty() || lower == "INF") return true;
  return model.bound && !model.objective->maximize && std::stoll(lower) > *model.bound;
}

Record run_checker(const ProofRequest& request, const Model& model, const Optimum& found,
                   const Limits& limits) {
  const auto check = [&](const Context& context, const Send&) {
    std::string printed;
    const ProgramRun run = context.during(
        Phase::solve, [&] { return run_to_end({"sh", "-c", request.check_command()}, printed); });
    if (run.end.exit_code.value_or(first_code_of_shell) >= first_code_of_shell) {
      throw std::runtime_error("veripb ended with " + run.end.describe());
    }
    if (run.end.exit_code == 0 && confirms(printed, model, found)) return Label::ok;
    if (!run.errors.empty()) printed = run.errors;
    std::ranges::replace(printed, '\n', ' ');
    throw WrongAnswer(fmt::format("VeriPB does not confirm the answer: {:.300}", printed));
  };
  return run_job(check, limits);
}

}  // namespace

void require_checker() {
  std::string printed;
  run_to_end({"veripb", "--version"}, printed);
  if (printed.find("veripb 3.") != std::string::npos) return;
  throw InputError("--proof needs version 3 of veripb on the PATH; see docs/proofs.md");
}

bool needs_proof(const Json& row) {
  return !row.contains("program") && (row["label"] == "unsat" || row.value("optimal", false));
}

Json prove_answer(const NamedModel& model, const Policy& policy, Limits limits,
                  const std::filesystem::path& folder) {
  const auto remove = [](const std::filesystem::path* path) {
    std::error_code ignored;
    std::filesystem::remove_all(*path, ignored);
  };
  const std::unique_ptr<const std::filesystem::path, decltype(remove)> cleaner(&folder, remove);
  limits.seconds = time_factor * limits.seconds.value();
  ProofRequest request = request_proof(folder / "proof.pbp", model.path, *model.stated);
  const Question question{.optimizes = model.stated->optimizes()};
  Optimum found;
  const ModelJob job{.model = *model.stated,
                     .policy = policy,
                     .solver = SolverSpec(),
                     .limits = limits,
                     .proof = &request};
  Record record = run_question(job, question, found);
  if (record.label == Label::sat && !question.optimizes) {
    record.conclude(Label::wrong, "the run that was to prove it found a solution");
  }
  if (is_finished(record.label)) record = run_checker(request, *model.stated, found, limits);

  if (record.label == Label::ok) return {{"proof", "checked"}, {"cost", or_null(found.cost)}};
  return {{"proof", record.label == Label::wrong ? "rejected" : "unfinished"},
          {"note", record.note.view().empty() ? to_string(record.label) : record.note.view()}};
}

void apply_proof(Json& row, const Json& proved) {
  row["proof"] = proved["proof"];
  if (proved.contains("note")) row["note"] = "its proof: " + proved.value("note", "");
  if (proved["proof"] == "checked" && proved["cost"] != row.value("cost", Json())) {
    row.update({{"proof", "rejected"}, {"note", "its proof is of another answer"}});
  }
  if (row["proof"] == "rejected") row["label"] = "wrong";
}

}  // namespace amk
