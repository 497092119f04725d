#include <amk/cli/commands.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/cli/shape_options.hpp>
#include <amk/cnf/dimacs_writer.hpp>
#include <amk/engine/formula.hpp>
#include <amk/engine/proof/certificate.hpp>
#include <amk/engine/user_encoder/encoder_program.hpp>
#include <amk/problems/readers/compression.hpp>
#include <amk/support/durable_file.hpp>

namespace amk {
namespace {

void write_constraint(std::FILE* file, const Encoding& encoding, const Shape& shape,
                      std::uint64_t max_literals) {
  Encoder encoder(encoding);
  const FormulaSize size = encoder.size(shape);
  require_within(size, max_literals);
  const int n = static_cast<int>(shape.n);
  VariablePool pool(n);
  VariablePool final_pool(n);
  final_pool.fresh_block(size.aux_vars);
  DimacsWriter writer(file, static_cast<std::uint64_t>(final_pool.used()), size.clauses);
  if (shape.impossible()) {
    writer.add();
  } else if (size.clauses > 0) {
    encoder.encode(between(shape.at_least, shape.at_most, first_variables(n)), pool, writer);
  }
  writer.finish();
}

struct EncodeArguments {
  ShapeOptions constraint;
  std::string model;
  Policy policy;
  std::optional<std::string> bound;
  std::string output = "-";
  std::optional<std::string> proof_path;
  std::uint64_t max_literals = default_max_literals;
};

void write_output(const EncodeArguments& args, const WriteFile& write) {
  if (args.output == "-") return write(stdout);
  require_writable(args.output, {args.model});
  replace_file(args.output, compressing(args.output, write));
}

void encode_with_proof(const EncodeArguments& args) {
  require_certifiable(args.policy, SolverSpec());
  const Model model = load_decision_model(args.model, args.bound, true);
  ProofRequest request = request_proof(*args.proof_path, args.model, model, true);
  for (const auto& file : {request.path, request.plain_model(), request.plain_formula()}) {
    if (weakly_canonical(absolute(file)) ==
        weakly_canonical(std::filesystem::absolute(args.output)))
      throw InputError(args.output + ": the formula and the proof need the same file");
  }
  write_output(args, [&](std::FILE* file) {
    write_proof(request, model, [&](const TakeProof& take) {
      Certificate certificate(request, model, take);
      write_formula(file, model, args.policy, args.max_literals, &certificate);
    });
  });
  tell_of_proof(request);
}

}  // namespace

int encode_command(Command& command) {
  EncodeArguments args;
  command.text("MODEL FILE", args.model, model_help);
  args.constraint.declare(command);
  add_policy_options(command, args.policy);
  add_bound_option(command, args.bound);
  add_proof_option(command, args.proof_path);
  // The flags that `amk compare` advises name its solver, which changes no formula.
  command.option("--solver", [](const std::string&) {}, "");
  command.text("-o,--output FILE", args.output, "Where the formula goes");
  command.integer("--max-literals N", args.max_literals, 0, INT64_MAX, "Refuse a larger formula");
  command.parse();

  if (args.model.empty() != args.constraint.given()) {
    throw InputError("give either a model file, or -n with --at-most, --at-least or --exactly");
  }
  if (args.model.empty() &&
      (args.bound || args.proof_path || args.policy.native || args.policy.flags().size() > 2)) {
    throw InputError(
        "Native, --amo, --weighted, --simplify, --order, --bound and --proof are for a model file");
  }
  limit_encoder_programs({.max_literals = args.max_literals});
  if (args.proof_path) {
    encode_with_proof(args);
    return exit_ok;
  }
  write_output(args, [&](std::FILE* file) {
    if (!args.model.empty())
      return write_formula(file, load_decision_model(args.model, args.bound), args.policy,
                           args.max_literals);
    write_constraint(file, args.policy.is_auto() ? default_encoding() : *args.policy.cardinality,
                     args.constraint.shape(), args.max_literals);
  });
  return exit_ok;
}

}  // namespace amk
