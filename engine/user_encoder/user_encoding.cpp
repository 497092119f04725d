#include <amk/encoders/cardinality/scheme.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>

namespace amk {
namespace {

struct ProgramScheme final : Scheme {
  explicit ProgramScheme(std::string_view path) : program(program_at(path)) {}

  Cost cost(int n, int k) override { return program.stencil({n, k}).cost; }
  void write(Lits x, int k, Builder& out) override {
    program.stencil({x.size(), k}).write(x.all(), out);
  }

  EncoderProgram& program;
};

struct WeightedProgramScheme final : weighted::Scheme {
  explicit WeightedProgramScheme(std::string_view path) : program(program_at(path)) {}

  std::uint64_t plan(const NormalForm& sum, std::uint64_t /*effort*/) override {
    inputs.clear();
    std::vector<Weight> weights;
    for (const auto& [weight, literal] : sum.terms()) {
      if (weight == 0) continue;
      inputs.push_back(literal);
      weights.push_back(weight);
    }
    stencil = &program.stencil({static_cast<int>(inputs.size()), sum.bound(), weights});
    return stencil->cost.clauses;
  }
  void write(const NormalForm& /*sum*/, Builder& out) override { stencil->write(inputs, out); }

  EncoderProgram& program;
  std::vector<Lit> inputs;
  const ClauseStencil* stencil = nullptr;
};

template <class Base, class Kind>
std::unique_ptr<Base> scheme_of_program(std::string_view path) {
  return std::make_unique<Kind>(path);
}

struct KnownProgram {
  explicit KnownProgram(std::string_view path) : name(path) {}

  static constexpr std::string_view paper = "a user's program";
  std::string name;
  EncoderProgram program{name};
  Encoding cardinality{name,
                       std::nullopt,
                       false,
                       paper,
                       scheme_of_program<Scheme, ProgramScheme>,
                       default_encoding().name};
  WeightedEncoding weighted{name,    false,
                            paper,   scheme_of_program<weighted::Scheme, WeightedProgramScheme>,
                            nullptr, "Sorter"};
};

KnownProgram& known_program(std::string_view path) {
  static std::map<std::string, KnownProgram> known;
  return known.try_emplace(std::string(path), path).first->second;
}

}  // namespace

const Encoding& encoding_or_program(std::string_view name) {
  return names_program(name) ? known_program(name).cardinality : find_encoding(name);
}

const WeightedEncoding& weighted_encoding_or_program(std::string_view name) {
  return names_program(name) ? known_program(name).weighted : find_weighted_encoding(name);
}

EncoderProgram& program_at(std::string_view path) { return known_program(path).program; }

}  // namespace amk
