#include <amk/search/relaxation/cuts.hpp>
#include <amk/search/relaxation/rounding.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <unordered_map>

namespace amk {
namespace {

/// All numbers up to 16 divide it, so most rows of a tableau are whole in its parts.
constexpr Wide tableau_scale = Wide{720720} << 16;

class Separator {
 public:
  Separator(Relaxation& relaxation, Propagator& values, const Tuning::Branching& tuning,
            std::uint64_t& effort)
      : relaxation_(relaxation), values_(values), tuning_(tuning), effort_(effort) {}

  void find_cliques() {
    std::vector<Lit> seeds;
    for (const Lit variable : relaxation_.variables()) {
      if (values_.is_free(variable) && fraction_of(relaxation_.value(variable)) > 0)
        seeds.insert(seeds.end(), {variable, ~variable});
    }
    std::ranges::stable_sort(seeds, std::greater(), [&](Lit x) { return relaxation_.value(x); });
    const std::uint64_t until = effort_ + tuning_.effort_per_separation;
    for (const Lit seed : seeds) {
      if (effort_ < until && !is_in_clique_[seed.dimacs()])
        grow_clique(seed, effort_ + tuning_.effort_per_separation / 20);
    }
  }

  void round_single_rows() {
    for (const std::size_t index : relaxation_.tight_rows()) {
      const NormalRow& row = relaxation_.rows()[index];
      if (row.terms.front().weight == row.terms.back().weight) continue;
      std::vector<Weight> divisors{row.terms.front().weight};
      for (const auto [weight, literal] : row.terms) {
        if (fraction_of(relaxation_.value(literal)) > 0 && weight != divisors.back() &&
            divisors.size() < tuning_.divisors_per_row)
          divisors.push_back(weight);
      }
      for (const Weight divisor : divisors) {
        for (const double threshold : {0.5, 0.999}) round({{index, 1}}, divisor, threshold);
      }
    }
  }

  void round_tableau_rows() {
    const std::uint64_t until = effort_ + tuning_.effort_per_separation;
    for (auto& multiples : relaxation_.tableau_rows(tuning_.cuts_per_round, tableau_scale)) {
      if (effort_ < until) round(std::move(multiples), tableau_scale, 0.5);
    }
  }

  /// The deepest first, but none that is nearly parallel to an earlier one.
  NormalRows choose(Proof* proof) {
    std::ranges::stable_sort(candidates_, std::greater(), &Candidate::depth);
    NormalRows cuts;
    // For each literal, the chosen cuts that have it, with its weight in a cut of length 1.
    std::unordered_map<int, std::vector<std::pair<std::size_t, double>>> shares;
    std::size_t roundings = 0;
    for (Candidate& candidate : candidates_) {
      if (candidate.rounding && roundings == tuning_.cuts_per_round) continue;
      std::vector<double> cosines(cuts.size());
      for (const auto [weight, literal] : candidate.row.terms) {
        for (const auto& [cut, share] : shares[literal.dimacs()])
          cosines[cut] += share * static_cast<double>(weight) / candidate.length;
        effort_ += 20 + shares[literal.dimacs()].size();
      }
      if (std::ranges::any_of(cosines, [](double cosine) { return cosine > 0.9; })) continue;
      for (const auto [weight, literal] : candidate.row.terms) {
        shares[literal.dimacs()].emplace_back(cuts.size(),
                                              static_cast<double>(weight) / candidate.length);
      }
      if (proof != nullptr) candidate.row.id = prove(candidate, *proof);
      roundings += candidate.rounding ? 1 : 0;
      cuts.push_back(std::move(candidate.row));
    }
    return cuts;
  }

 private:
  struct Candidate {
    NormalRow row;
    double length;
    /// The distance of the relaxation's solution from it.
    double depth;
    /// Null for a clique.
    std::unique_ptr<Rounding> rounding;
  };

  bool consider(NormalRow row, std::unique_ptr<Rounding> rounding) {
    double squares = 0;
    for (const WeightedLit& term : row.terms)
      squares += std::pow(static_cast<double>(term.weight), 2);
    const double length = std::sqrt(squares);
    const double depth = relaxation_.shortfall(row) / length;
    if (depth < tuning_.least_depth) return false;
    candidates_.push_back({std::move(row), length, depth, std::move(rounding)});
    return true;
  }

  void round(std::vector<Multiple> multiples, Wide divisor, double threshold) {
    // The rounding multiplies the sum's numbers by up to twice the divisor's share of them.
    double magnitude = 0;
    for (const auto [index, times] : multiples) {
      const std::span terms = relaxation_.rows()[index].terms;
      magnitude += std::abs(static_cast<double>(times)) * static_cast<double>(terms.size()) *
                   static_cast<double>(terms.front().weight);
      effort_ += 100 * terms.size();
    }
    if (magnitude > 0x1p110) return;
    auto rounding =
        std::make_unique<Rounding>(relaxation_, std::move(multiples), divisor, threshold);
    std::optional<NormalRow> cut = rounding->cut();
    const std::size_t longest = tuning_.longest_cut + relaxation_.variables().size() / 10;
    if (cut && cut->terms.size() <= longest) consider(std::move(*cut), std::move(rounding));
  }

  /// The literals that this one makes false. Sorted.
  const std::vector<Lit>& excluded_by(Lit literal) {
    const auto [place, is_new] = excluded_.try_emplace(literal);
    const std::size_t before = values_.trail().size();
    if (is_new && values_.assign(literal)) {
      for (const Lit implied : values_.trail().subspan(before + 1))
        place->second.push_back(~implied);
      std::ranges::sort(place->second);
      values_.undo_to(before);
      effort_ += values_.take_effort() + 20 * place->second.size();
    }
    return place->second;
  }

  /// Greedily, by value. Each literal makes all later ones false. Those of value 0 only strengthen
  /// the cut, and join while the effort is below `until`.
  void grow_clique(Lit seed, std::uint64_t until) {
    const auto value = [&](Lit literal) { return relaxation_.value(literal); };
    NormalRow row{{{1, ~seed}}, 0};
    double sum = value(seed);
    for (std::vector<Lit> open = excluded_by(seed); !open.empty(); ++row.degree) {
      const Lit next = std::ranges::max(open, {}, value);
      if (value(next) < 1e-6 && (sum < 1 + 1e-3 || effort_ > until)) break;
      sum += value(next);
      row.terms.push_back({1, ~next});
      const std::vector<Lit>& excluded = excluded_by(next);
      effort_ += 10 * open.size();
      std::erase_if(open, [&](Lit x) { return !std::ranges::binary_search(excluded, x); });
    }
    if (!consider(row, nullptr)) return;
    for (const WeightedLit& term : row.terms) is_in_clique_[-term.literal.dimacs()] = true;
  }

  static Proof::Id prove(const Candidate& candidate, Proof& proof) {
    if (candidate.rounding) return candidate.rounding->prove(proof);
    // If two are true, then none of them can be the first.
    return proof.by_contradiction(candidate.row.inequality(), [&](Proof::Id negation) {
      Proof::Sum sum(negation);
      for (const WeightedLit& term : candidate.row.terms)
        sum.add(proof.propagated(std::array{term.literal}));
      return sum;
    });
  }

  Relaxation& relaxation_;
  Propagator& values_;
  const Tuning::Branching& tuning_;
  std::uint64_t& effort_;
  std::vector<Candidate> candidates_;
  std::map<Lit, std::vector<Lit>> excluded_;
  std::unordered_map<int, bool> is_in_clique_;
};

}  // namespace

NormalRows find_cuts(Relaxation& relaxation, Propagator& values, const Tuning::Branching& tuning,
                     Proof* proof, std::uint64_t& effort) {
  Separator separator(relaxation, values, tuning, effort);
  separator.find_cliques();
  separator.round_single_rows();
  separator.round_tableau_rows();
  return separator.choose(proof);
}

}  // namespace amk
