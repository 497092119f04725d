#include <amk/encoders/weighted/choice.hpp>
#include <amk/engine/formula.hpp>
#include <amk/problems/model.hpp>
#include <amk/python/bindings.hpp>
#include <amk/python/conversions.hpp>

namespace amk::python {
namespace {

/// An IncrementalBound for weights of any sign, which hands out its clauses bound by bound.
class Bounds {
 public:
  Bounds(py::handle pairs, py::handle highest, py::handle name, py::handle max_literals) {
    const std::vector<WeightedLit> terms = to_terms(pairs);
    Model sum;
    sum.minimize({terms});
    pool_ = VariablePool(sum.variables);
    least_ = sum.objective->best_cost;
    SumTree tree = SumTree::balanced(sum.objective->terms);
    reach_ = tree.reach();
    most_ = highest.is_none() ? reach_ : above_least(highest);
    const std::uint64_t max_clauses = to_max_literals(max_literals) / 3;
    const IncrementalEncoding& encoding = name.is_none() ? choose_bound(tree, 0, most_, max_clauses)
                                                         : find_incremental_encoding(to_word(name));
    if (IncrementalBound::clauses_for(encoding, tree, 0, most_, max_clauses) > max_clauses)
      throw LimitError("the bounds would take more than max_literals; choose another encoding");
    bound_.emplace(encoding, std::move(tree), most_, pool_, clauses_);
  }

  /// The new clauses, the variable that theirs follow, and the literals to assume.
  py::tuple at_most(py::handle number, py::handle top_id) {
    const Weight bound = above_least(number);
    if (bound > most_) throw InputError("the bound " + to_word(number) + " is above ubound");
    const std::int64_t top = to_integer(top_id, "top_id");
    if (top > pool_.used()) pool_.fresh_block(static_cast<std::uint64_t>(top - pool_.used()));
    const int before = pool_.used();
    const py::list assumptions = to_list(bound_->at_most(bound), &Lit::dimacs);
    Formula formula{clauses_, pool_.used()};
    clauses_.clear();
    return py::make_tuple(std::move(formula), before, assumptions);
  }

 private:
  Weight above_least(py::handle number) const {
    return static_cast<Weight>(
        std::clamp<Wide>(Wide{to_integer(number, "the bound")} - least_, -1, reach_));
  }

  Weight least_ = 0;
  /// These two count from `least_`.
  Weight reach_ = 0;
  Weight most_ = 0;
  VariablePool pool_;
  ClauseStore clauses_;
  std::optional<IncrementalBound> bound_;
};

}  // namespace

void bind_bounds(py::module_& core) {
  py::class_<Bounds>(core, "Bounds")
      .def(py::init<py::handle, py::handle, py::handle, py::handle>())
      .def("at_most", &Bounds::at_most);
}

}  // namespace amk::python
