#include <amk/cnf/dimacs_writer.hpp>
#include <amk/encoders/cardinality/model_encoder.hpp>

int main() {
  const std::vector<amk::Lit> item = amk::first_variables(5);
  const std::vector<amk::WeightedLit> load{
      {3, item[0]}, {5, item[1]}, {7, item[2]}, {4, item[3]}, {6, item[4]}};

  amk::Model model;
  model.variables = 5;
  model.weighted.add(amk::sum_at_most(12, load));
  model.constraints.add(amk::exactly(1, std::span(item).first(3)));

  amk::ModelEncoder encoder(amk::default_encoding());
  const amk::FormulaSize size = encoder.size(model);
  amk::DimacsWriter writer(stdout, item.size() + size.aux_vars, size.clauses);
  encoder.encode(model, writer);
  writer.finish();
}
