#pragma once

// A model in Python, and the arguments of a question to it.

#include <amk/engine/jobs/model_jobs.hpp>
#include <amk/problems/readers/number.hpp>
#include <amk/python/conversions.hpp>

#include <memory>

namespace amk::python {

/// A model that can be changed, also by a callback or a thread while an earlier state is solved.
class LiveModel {
 public:
  explicit LiveModel(Model model = {}, std::string file = {})
      : model_(std::make_shared<Model>(std::move(model))), file_(std::move(file)) {}

  int variables() const { return model_->variables; }
  /// A whole cost in the model's units, or the nearest number of 64 bits, which a limit refuses.
  Weight units(Weight cost) const { return Number{cost}.with_decimals(model_->decimals).value; }
  std::shared_ptr<const Model> state() const { return model_; }
  /// The one that it was read from, until it is changed.
  const std::string& file() const { return file_; }

  /// Copies the model first if its state is shared. The interpreter's lock guards the count.
  Model& change() {
    file_.clear();
    if (model_.use_count() > 1) model_ = std::make_shared<Model>(*model_);
    return *model_;
  }

 private:
  std::shared_ptr<Model> model_;
  std::string file_;
};

/// `options` are the command line's flags, without their dashes.
ModelJob to_job(const Model& model, const py::dict& options);
/// None if `path` is None. Throws if the job cannot be certified.
std::optional<ProofRequest> to_proof(py::handle path, const LiveModel& live, const ModelJob& job,
                                     bool is_of_formula);
/// The command that checks the proof, or None.
py::object to_check(const std::optional<ProofRequest>& proof);
/// The model as it is now, for any solution, or for one that costs `number` or better.
std::shared_ptr<const Model> decision_model(const LiveModel& live, py::handle number);

/// An int, or a Decimal if the model's file has decimals.
py::object to_cost(const Model& model, Weight units);

}  // namespace amk::python
