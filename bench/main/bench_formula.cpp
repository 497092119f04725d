// What a C++ caller pays for at-most-k in a new store: the yardstick of scripts/python_speed.py.
// bench_amk's Encode cases leave out the allocation, as they reuse one store.

#include <amk/cnf/clause_store.hpp>
#include <amk/encoders/cardinality/encoder.hpp>

#include <benchmark/benchmark.h>
#include <malloc.h>

namespace {

void at_most(benchmark::State& state, const char* encoding) {
  const std::vector<amk::Lit> inputs = amk::first_variables(static_cast<int>(state.range(0)));
  const amk::Constraint constraint = amk::at_most(state.range(1), inputs);
  amk::Encoder encoder(amk::find_encoding(encoding));
  while (state.KeepRunning()) {
    amk::ClauseStore clauses;
    clauses.reserve(encoder.size(constraint));
    amk::VariablePool pool;
    encoder.encode(constraint, pool, clauses);
    benchmark::DoNotOptimize(clauses.words().data());
  }
}

}  // namespace

int main(int argc, char** argv) {
  // Memory is kept between calls, as in a Python process that has run for a while. Faulting it in
  // anew would cost several times the encoding, and flatter Python.
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
  mallopt(M_MMAP_THRESHOLD, 1 << 25);
  benchmark::Initialize(&argc, argv);
  for (const char* encoding : {"Seq", "Totalizer", "CardNetwork"}) {
    benchmark::RegisterBenchmark(encoding, at_most, encoding)
        ->ArgsProduct({{100, 1000, 10'000}, {10, 100}});
  }
  benchmark::RunSpecifiedBenchmarks();
}
