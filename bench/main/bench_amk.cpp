#include <amk/bench/google/benchmark_program.hpp>

int main(int argc, char** argv) {
  return amk::run_benchmark_program(amk::amk_catalogue(), argc, argv);
}
