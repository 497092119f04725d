#include <amk/cnf/opb_text.hpp>
#include <amk/engine/proof/plain_files.hpp>
#include <amk/problems/inequalities.hpp>
#include <amk/support/durable_file.hpp>

namespace amk {
namespace {

void write_plain(const ProofRequest& request, const std::filesystem::path& path,
                 const std::vector<std::string>& names, const Objective* objective,
                 const ClauseStore& clauses, const std::function<void(OpbText&)>& write_rest) {
  std::filesystem::remove(earlier_proof(request.path));
  replace_file(
      path,
      [&](std::FILE* file) {
        OpbText text(OpbText::to_file(file), names);
        text << plain_file_comment;
        if (objective != nullptr) {
          text << "min: ";
          for (const auto [weight, literal] : objective->terms)
            text << Wide{weight} << " " << literal << " ";
          if (objective->best_cost != 0) text << least_value(*objective) << " ";
          text << ";\n";
        }
        clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
          for (const std::int32_t dimacs : clause) text << "1 " << Lit(dimacs) << " ";
          text << ">= 1 ;\n";
        });
        write_rest(text);
        text.flush();
      },
      Sync::no);
}

}  // namespace

Wide least_value(const Objective& objective) {
  return objective.maximize ? -Wide{objective.best_cost} : Wide{objective.best_cost};
}

void write_plain_model(const ProofRequest& request, const Model& flat, bool with_objective,
                       const std::vector<std::string>& names) {
  const auto write_sums = [&](OpbText& text) {
    const auto write = [&](const auto& row) {
      for (const Inequality& side : {at_least_side(row), at_most_side(row)}) {
        if (side.normalized().degree > 0) text << side << " ;\n";
      }
    };
    std::ranges::for_each(flat.constraints, write);
    std::ranges::for_each(flat.weighted, write);
    if (flat.objective && flat.objective->max_penalty)
      write(sum_at_most(*flat.objective->max_penalty, flat.objective->terms));
  };
  write_plain(request, request.plain_model(), names, with_objective ? &*flat.objective : nullptr,
              flat.clauses, write_sums);
}

void write_plain_formula(const ProofRequest& request, const ClauseStore& formula,
                         const Objective* objective, const std::vector<std::string>& names) {
  write_plain(request, request.plain_formula(), names, objective, formula, [](OpbText&) {});
}

}  // namespace amk
