#pragma once

#include <amk/bench/compare/controller.hpp>
#include <amk/bench/compare/field.hpp>
#include <amk/bench/study/rounds.hpp>

namespace amk {

/// The contenders and the models of `amk compare`, and the rows that were measured of them.
class Comparison {
 public:
  /// Rows are kept in `store`. Throws InputError if the rules leave no contender, or ask for proofs
  /// of one that cannot be certified.
  Comparison(std::vector<NamedModel> models, const FieldRules& rules, const Limits& limits,
             const std::filesystem::path& store);

  const std::vector<NamedModel>& models() const { return models_; }
  const std::vector<Contender>& field() const { return field_; }
  const Contender& contender(const std::string& name) const { return field_[places_.at(name)]; }
  const Settings& settings() const { return settings_; }
  Case case_of(const Contender& contender, std::size_t model) const;
  /// Those that the controller has asked for.
  std::vector<Json>& rows() { return rows_; }

  /// Runs users' encoders on the models' shapes; later workers inherit their output. Throws
  /// InputError for one that fails or that no constraint goes to, WrongAnswer for one whose clauses
  /// are wrong, and LimitError for one that has not ended by the deadline.
  void prepare_encoders(Clock::time_point deadline) const;

  /// Measures what the controller asks for and the store lacks, until the controller concludes.
  /// After `seconds`, or Ctrl-C, it measures no more. Returns the conclusion.
  Json run(Controller& controller, const Json& start, const Workers& workers,
           std::optional<double> seconds);
  void run_task(const Workers& workers) const { rounds().run_task(workers); }

 private:
  /// Of some rows: each one's model, and its place in rows().
  using Places = std::vector<std::pair<std::size_t, std::size_t>>;

  /// Measures what the store lacks of the rounds. False if some is left.
  bool complete(const Json& asked, const std::string& doing, const Workers& workers,
                Clock::time_point deadline);
  /// The same for the proofs of those rows' answers, with which it marks the rows.
  bool prove(const Places& found, const Workers& workers, Clock::time_point deadline);
  Rounds rounds() const;
  void measure(const Json& round, ShardWriter& shard) const;
  /// Changes with anything that the run depends on.
  std::string key_of(const Json& round, const std::string& contender);
  /// Each round with the keys of its runs that are not stored, by contender.
  std::vector<Json> missing(const Json& rounds);
  /// Moves the rounds' rows from the store to rows().
  Places collect(const Json& rounds);

  std::vector<NamedModel> models_;
  std::vector<Contender> field_;
  std::map<std::string, std::size_t> places_;
  std::map<std::string, std::string> fingerprints_;
  Settings settings_;
  bool proves_;
  std::filesystem::path store_;
  ShardReader reader_;
  std::map<std::string, Json> stored_;
  std::vector<Json> rows_;
};

}  // namespace amk
