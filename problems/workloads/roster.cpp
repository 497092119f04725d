// Nurses work at most one shift a day and five in any seven days, and never an early shift after a
// night. Each shift needs exactly its staff. Nurses wish for shifts, and each refusal has a cost.
//
// The optimum is known by construction, from a hidden roster. A popular shift is wished for by its
// hidden staff and by others, whose wishes weigh no more. As the shift has no room for more than
// its staff, no roster refuses less than the others' wishes, and the hidden one refuses just those.

#include <amk/problems/random.hpp>
#include <amk/problems/workloads/workload.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace amk {
namespace {

constexpr int early = 0;
constexpr int night = 2;
constexpr int shifts = 3;
constexpr int day_off = -1;
constexpr int week = 7;
constexpr int most_days_a_week = 5;
/// Every nurse of the hidden roster repeats this, from some day on.
constexpr std::array<int, week> rotation{0, 0, 1, 1, 2, day_off, day_off};

class Ward {
 public:
  explicit Ward(std::span<const int> values)
      : nurses_(values[0]),
        days_(values[1]),
        heaviest_wish_(static_cast<std::size_t>(values[2])),
        random_(static_cast<std::uint64_t>(values[3])),
        start_(static_cast<std::size_t>(nurses_)) {
    std::iota(start_.begin(), start_.end(), 0);
    random_.shuffle(start_);
  }

  KnownOptimum generate() && {
    for (int nurse = 0; nurse < nurses_; ++nurse) add_rules_of_work(nurse);
    for (int day = 0; day < days_; ++day) {
      for (int shift = 0; shift < shifts; ++shift) add_shift(day, shift);
    }
    model_.minimize({refusals_});
    return {std::move(model_), static_cast<int>(optimum_)};
  }

 private:
  Lit works(int nurse, int day, int shift) const {
    return Var((day * shifts + shift) * nurses_ + nurse + 1);
  }

  int hidden_shift(int nurse, int day) const {
    return rotation.at(static_cast<std::size_t>(start_[static_cast<std::size_t>(nurse)] + day) %
                       week);
  }

  std::vector<Lit> shifts_of(int nurse, int first_day, int days) const {
    std::vector<Lit> literals;
    for (int day = first_day; day < first_day + days; ++day) {
      for (int shift = 0; shift < shifts; ++shift) literals.push_back(works(nurse, day, shift));
    }
    return literals;
  }

  void add_rules_of_work(int nurse) {
    for (int day = 0; day < days_; ++day) {
      model_.add(at_most(1, shifts_of(nurse, day, 1)));
      if (day + week <= days_) model_.add(at_most(most_days_a_week, shifts_of(nurse, day, week)));
      if (day > 0) {
        model_.add_clause(std::array{~works(nurse, day - 1, night), ~works(nurse, day, early)});
      }
    }
  }

  void add_shift(int day, int shift) {
    std::vector<Lit> all;
    std::vector<Lit> staff;
    std::vector<Lit> others;
    for (int nurse = 0; nurse < nurses_; ++nurse) {
      all.push_back(works(nurse, day, shift));
      (hidden_shift(nurse, day) == shift ? staff : others).push_back(all.back());
    }
    model_.add(exactly(std::ssize(staff), all));
    if (random_.below(2) == 0) add_wishes(staff, others);
  }

  void add_wishes(const std::vector<Lit>& staff, std::vector<Lit> others) {
    random_.shuffle(others);
    others.erase(others.begin() + std::min<std::ptrdiff_t>(2, std::ssize(others)), others.end());
    std::vector<Weight> weights(staff.size() + others.size());
    for (Weight& weight : weights) weight = 1 + static_cast<Weight>(random_.below(heaviest_wish_));
    std::ranges::sort(weights);
    auto weight = weights.begin();
    for (const Lit wish : others) {
      optimum_ += *weight;
      refusals_.push_back({*weight++, ~wish});
    }
    for (const Lit wish : staff) refusals_.push_back({*weight++, ~wish});
  }

  int nurses_;
  int days_;
  std::size_t heaviest_wish_;
  Random random_;
  /// Each nurse's place in the rotation on the first day.
  std::vector<int> start_;
  Model model_;
  std::vector<WeightedLit> refusals_;
  Weight optimum_ = 0;
};

}  // namespace

KnownOptimum generate_roster(std::span<const int> values) { return Ward(values).generate(); }

}  // namespace amk
