#include <amk/bench/cases/encode_job.hpp>
#include <amk/encoders/cardinality/encoder.hpp>

#include <cstring>

namespace amk {
namespace {

void fill(ClauseStore& store, const FormulaSize& size, int byte) {
  const std::size_t words = size.clauses + size.literals;
  if (words > 0) std::memset(store.append(words, size.clauses), byte, words * sizeof(std::int32_t));
}

/// An empty store whose pages have all been written to, so that no page fault is timed.
ClauseStore used_store(const FormulaSize& size) {
  ClauseStore store;
  store.reserve(size);
  fill(store, size, 1);
  store.clear();
  return store;
}

}  // namespace

Job encode_job(const Encoding& encoding, int n, int k) {
  return [&encoding, n, k](const Context& context) {
    Encoder encoder(encoding);
    const auto start = Clock::now();
    const FormulaSize size = encoder.size(Shape{n, 0, k});
    context.count("plan_s", seconds_since(start));
    context.admit(size, n);

    const std::vector<Lit> inputs = first_variables(n);
    ClauseStore store = used_store(size);
    VariablePool pool;
    const auto encode = [&] {
      store.clear();
      pool = VariablePool();
      encoder.encode(at_most(k, inputs), pool, store);
    };
    // A network sets up its scratch memory and stencils in its first two calls.
    encode();
    encode();
    context.during(Phase::encode, encode);
    const auto aux_vars = static_cast<std::uint64_t>(pool.used() - n);
    if (size == FormulaSize{aux_vars, store.clauses(), store.literals()}) return Label::ok;
    throw WrongAnswer("the formula does not have the predicted size");
  };
}

Job memset_job(int n, int k) {
  return [n, k](const Context& context) {
    const FormulaSize size = Encoder(find_encoding("Seq")).size(Shape{n, 0, k});
    context.admit(size, n);
    ClauseStore store = used_store(size);
    context.during(Phase::encode, [&] { fill(store, size, 2); });
    return Label::ok;
  };
}

}  // namespace amk
