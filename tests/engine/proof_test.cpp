// The real checker reads the proofs of seeded models, and its verdict must be brute force's answer.

#include <amk/engine/formula.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/proof/certificate.hpp>
#include <amk/engine/session.hpp>

#include "tests/engine/small_models.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <regex>

namespace amk::small {
namespace {

class Proofs : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  /// Saves the sample, with WCNF in the spelling that the checker reads if `is_recent`.
  Model saved(const Sample& sample, bool is_recent) {
    const bool is_wcnf = sample.text.starts_with("p wcnf");
    std::string text = sample.text;
    if (is_wcnf && is_recent) {
      text =
          std::regex_replace(text.substr(text.find('\n')), std::regex("9000000000000000000"), "h");
    }
    path_ = folder_ / (is_wcnf ? "model.wcnf" : "model.opb");
    std::ofstream(path_) << text;
    return parse(text, path_);
  }

  /// All that the checker prints after its greeting, about the proof of what `ask` does.
  std::string verdict(const Model& model, std::uint64_t seed,
                      const std::function<void(const Context&)>& ask, bool is_of_formula = false) {
    ProofRequest request = request_proof(folder_ / "proof", path_, model, is_of_formula);
    is_direct_ = request.view.has_value();
    seen_[is_direct_ ? "the user's file" : "a plain model"] += 1;
    write_proof(request, model, [&](const TakeProof& take) {
      Certificate certificate(request, model, take);
      const auto tally = [&](const std::string& text) {
        for (auto& [phrase, count] : seen_) count += text.find(phrase) != std::string::npos ? 1 : 0;
      };
      ask({.seed = seed,
           .comment = tally,
           .tuning = tiny_tuning(seed / 15),
           .certificate = &certificate});
    });
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(
        popen(("PATH='" AMK_SOURCE_DIR "/build/checker/bin'; " + request.check_command() + " 2>&1")
                  .c_str(),
              "r"),
        pclose);
    std::string text(4000, 0);
    text.resize(std::fread(text.data(), 1, text.size(), output.get()));
    return text.substr(text.find('\n') + 1);
  }

  void watch_for(std::initializer_list<std::string> phrases) {
    for (const std::string& phrase : phrases) seen_[phrase] = 0;
  }
  void expect_all_seen() {
    for (const auto& [phrase, count] : seen_) EXPECT_GT(count, 1) << phrase;
  }

  std::filesystem::path folder_ = testing::TempDir() + "amk-proofs-" + std::to_string(getpid());
  std::string path_;
  bool is_direct_ = false;
  std::map<std::string, int> seen_;
};

Sample sample_to_prove(std::uint64_t seed) {
  return {seed, static_cast<Format>(seed % 3), heaviest_weights.at(seed % 5)};
}

std::string bounds(const auto& lower, const auto& upper) {
  return fmt::format("s VERIFIED BOUNDS {} <= obj <= {}\n", lower, upper);
}

Weight bound_near_optimum(const Sample& sample, std::uint64_t seed) {
  const auto slack =
      static_cast<Weight>(seed / 15 % 3 * std::min(heaviest_weights.at(seed % 5), 1UL << 59)) - 1;
  return sample.optimum().value_or(0) + (sample.maximize ? -slack : slack);
}

TEST_F(Proofs, OfAnOptimumHoldForEachStrategy) {
  watch_for({"prices:", "local search:", "branch and cut:", "linear search:", "cores prove"});
  for (std::uint64_t seed = 0; seed < 600 && !HasFailure(); ++seed) {
    const Sample sample = sample_to_prove(seed);
    const Model model = saved(sample, seed % 2 == 0);
    const Policy policy{.strategy =
                            seed % 7 < 4 ? nullptr : &strategies()[seed / 7 % strategies().size()]};
    const std::string said = verdict(model, seed, [&](const Context& context) {
      optimize(model, policy, SolverSpec(), context);
    });
    const std::optional<Weight> best = sample.optimum();
    const Weight value = sample.maximize ? -best.value_or(0) : best.value_or(0);
    EXPECT_EQ(said, best ? bounds(value, value) : bounds("INF", "INF")) << seed << "\n"
                                                                        << sample.text;
  }
  expect_all_seen();
}

TEST_F(Proofs, OfAnOptimumHoldThroughCutsAndBranches) {
  int with_cuts = 0;
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    const Sample sample(seed, Format::knapsacks, heaviest_weights.at(seed % 5));
    const Model model = saved(sample, true);
    const std::string said = verdict(model, seed, [&](Context context) {
      context.tuning.per_conflict.entries = 100'000'000;
      context.tuning.per_conflict.loaded_digits = 1;
      optimize(model, {}, SolverSpec(), context);
    });
    const std::optional<Weight> best = sample.optimum();
    const Weight value = sample.maximize ? -best.value_or(0) : best.value_or(0);
    EXPECT_EQ(said, best ? bounds(value, value) : bounds("INF", "INF")) << seed << sample.text;
    std::ifstream proof(folder_ / "proof");
    for (std::string word; proof >> word;) with_cuts += word == "pbc" ? 1 : 0;
  }
  EXPECT_GT(with_cuts, 50);
}

TEST_F(Proofs, OfABoundHoldThroughThePasses) {
  watch_for({"which leaves", "cannot hold", "only one value", "a sum of", "there is no solution",
             "sums of rows"});
  for (std::uint64_t seed = 0; seed < 450 && !HasFailure(); ++seed) {
    const Sample sample = sample_to_prove(seed);
    const Weight bound = bound_near_optimum(sample, seed);
    const Model model = with_bound(saved(sample, seed % 2 == 0), bound);
    Solution found;
    const std::string said = verdict(model, seed, [&](const Context& context) {
      found = solve(model, {}, SolverSpec(), context);
    });
    const std::optional<Weight> best = sample.optimum();
    const bool is_met = best && (sample.maximize ? *best >= bound : *best <= bound);
    SCOPED_TRACE(fmt::format("{}\n{}bound {}", seed, sample.text, bound));
    if (!is_direct_) {
      EXPECT_EQ(said, is_met ? "s VERIFIED SATISFIABLE\n" : "s VERIFIED UNSATISFIABLE\n");
    } else if (is_met) {
      EXPECT_TRUE(said.ends_with(
          fmt::format(" <= obj <= {}\n", *sample.cost(bits_of(found.values, sample.variables)))))
          << said;
    } else {
      EXPECT_EQ(said, bounds(bound + 1, "INF"));
    }
  }
  expect_all_seen();
}

TEST_F(Proofs, OfAFormulaDeriveEachOfItsClauses) {
  watch_for({"which leaves", "on the probe's tree", "only one value"});
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    const Sample sample = sample_to_prove(seed);
    const auto bound =
        seed % 4 == 0 ? std::nullopt : std::optional(bound_near_optimum(sample, seed));
    const Model model = with_bound(saved(sample, true), bound);
    const auto encode = [&](const Context& context) { build_formula(model, {}, context); };
    EXPECT_EQ(verdict(model, seed, encode, true),
              "s VERIFIED OUTPUT DERIVABLE\ns VERIFIED NO CONCLUSION\n")
        << seed << "\n"
        << sample.text;
  }
  expect_all_seen();
}

}  // namespace
}  // namespace amk::small
