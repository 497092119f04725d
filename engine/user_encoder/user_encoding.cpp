#include <amk/encoders/cardinality/scheme.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>

namespace amk {
namespace {

class ProgramScheme final : public Scheme {
 public:
  explicit ProgramScheme(EncoderProgram& program) : program_(program) {}

 private:
  Cost cost(int n, int k) override {
    const ClauseStencil& stencil = program_.stencil({n, k});
    const auto aux_vars = static_cast<std::uint64_t>(stencil.aux_vars);
    return {{aux_vars, stencil.clauses, stencil.words.size() - stencil.clauses}, stencil.bounds};
  }

  void write(Lits x, int k, Builder& out) override {
    const ClauseStencil& stencil = program_.stencil({x.size(), k});
    inputs_.clear();
    for (int index = 0; index < x.size(); ++index) inputs_.push_back(x[index]);
    stencil.write(inputs_, out.used(), out.guard(),
                  out.append(stencil.words_with(out.guard()), stencil.clauses));
    out.fresh(stencil.aux_vars);
  }

  EncoderProgram& program_;
  std::vector<Lit> inputs_;
};

class WeightedProgramScheme final : public weighted::Scheme {
 public:
  explicit WeightedProgramScheme(EncoderProgram& program) : program_(program) {}

 private:
  std::uint64_t plan(const NormalForm& sum, std::uint64_t /*effort*/) override {
    inputs_.clear();
    std::vector<Weight> weights;
    for (const auto& [weight, literal] : sum.terms()) {
      if (weight == 0) continue;
      inputs_.push_back(literal);
      weights.push_back(weight);
    }
    stencil_ = &program_.stencil({static_cast<int>(inputs_.size()), sum.bound(), weights});
    return stencil_->clauses;
  }

  void write(const NormalForm& /*sum*/, weighted::Gates& out) override {
    const int used = out.pool().used();
    out.pool().fresh_block(static_cast<std::uint64_t>(stencil_->aux_vars));
    out.flush();
    stencil_->write(inputs_, used, out.guard(),
                    out.sink().append(stencil_->words_with(out.guard()), stencil_->clauses));
  }

  EncoderProgram& program_;
  std::vector<Lit> inputs_;
  const ClauseStencil* stencil_ = nullptr;
};

template <class Base, class Kind>
std::unique_ptr<Base> scheme_of_program(std::string_view path) {
  return std::make_unique<Kind>(program_at(path));
}

struct KnownProgram {
  EncoderProgram program;
  Encoding cardinality;
  WeightedEncoding weighted;
};

KnownProgram& known_program(std::string_view path) {
  static std::map<std::string, KnownProgram, std::less<>> known;
  if (const auto found = known.find(path); found != known.end()) return found->second;
  constexpr std::string_view paper = "a user's program";
  KnownProgram added{
      EncoderProgram(std::string(path)),
      {"", std::nullopt, false, paper, nullptr, scheme_of_program<Scheme, ProgramScheme>},
      {"", false, paper, nullptr, nullptr,
       scheme_of_program<weighted::Scheme, WeightedProgramScheme>}};
  auto& [name, entry] = *known.emplace(path, std::move(added)).first;
  entry.cardinality.name = entry.weighted.name = name;
  entry.cardinality.nearest_certified = default_encoding().name;
  entry.weighted.nearest_certified = "Sorter";
  return entry;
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
