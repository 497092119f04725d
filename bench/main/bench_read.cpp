// How the model readers scale, as ratios of processor times and of memory within one run.

#include <amk/engine/jobs/job.hpp>
#include <amk/problems/readers/read_model.hpp>
#include <amk/support/process.hpp>

#include <benchmark/benchmark.h>
#include <cadical.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <malloc.h>
#include <unistd.h>

#include <random>

namespace amk {
namespace {

constexpr std::size_t large_bytes = 100'000'000;
/// About fifteen occurrences of each variable, as in industrial formulas.
constexpr std::size_t bytes_per_variable = 100;

using Literals = std::vector<int>;

struct Format {
  const char* name;
  /// The header's word; null for OPB.
  const char* keyword;
  std::string (*line)(const Literals&);
};

std::string dimacs_line(const Literals& literals) {
  return fmt::format("{} 0\n", fmt::join(literals, " "));
}

std::string opb_line(const Literals& literals, std::string_view prefix) {
  std::string line;
  for (const int literal : literals) {
    line += fmt::format("{} {}{} ", literal < 0 ? "-1" : "+1", prefix, std::abs(literal));
  }
  return line + ">= 0 ;\n";
}

/// With unequal weights, and `factors` literals to a term.
std::string weighted_opb_line(const Literals& literals, std::size_t factors) {
  std::string line;
  for (std::size_t index = 0; index < literals.size(); ++index) {
    const int literal = literals[index];
    if (index % factors == 0) line += fmt::format("{:+} ", literal % 1000);
    line += fmt::format("x{} ", std::abs(literal));
  }
  return line + ">= 0 ;\n";
}

std::string soft_clause_line(const Literals& literals) {
  return fmt::format("{} {}", 1 + std::abs(literals.front()) % 1000, dimacs_line(literals));
}

constexpr std::array<Format, 8> formats{{
    {"dimacs", "cnf", dimacs_line},
    {"knf", "knf", [](const Literals& x) { return "k 2 " + dimacs_line(x); }},
    {"cnf+", "cnf+", [](const Literals& x) { return fmt::format("{} <= 1\n", fmt::join(x, " ")); }},
    {"opb", nullptr, [](const Literals& x) { return opb_line(x, "x"); }},
    {"opb-named", nullptr, [](const Literals& x) { return opb_line(x, "shift_"); }},
    {"opb-weighted", nullptr, [](const Literals& x) { return weighted_opb_line(x, 1); }},
    {"opb-products", nullptr, [](const Literals& x) { return weighted_opb_line(x, 2); }},
    {"wcnf", "wcnf", soft_clause_line},
}};

/// Lines of 2 to 8 random literals. A DIMACS file opens with a contradiction, after which CaDiCaL
/// parses on but stores no clause: the yardstick is its parser, and not its clause database.
Descriptor make_file(const Format& format, std::size_t bytes) {
  const auto variables = static_cast<int>(bytes / bytes_per_variable);
  std::minstd_rand random(1);
  std::uniform_int_distribution variable(1, variables);
  std::string body = format.keyword ? "1 0\n-1 0\n" : "";
  std::size_t lines = 2;
  for (Literals literals; body.size() < bytes; ++lines) {
    literals.resize(2 + random() % 7);
    for (int& literal : literals) literal = variable(random) * (random() % 2 == 0 ? 1 : -1);
    body += format.line(literals);
  }
  Descriptor file = Descriptor::scratch_file();
  if (format.keyword) file.write(fmt::format("p {} {} {}\n", format.keyword, variables, lines));
  file.write(body);
  return file;
}

/// In a worker, whose memory is its own.
Record measure_once(const Descriptor& file, const std::function<void(const std::string&)>& read) {
  const std::string path = fmt::format("/proc/{}/fd/{}", getpid(), file.number());
  malloc_trim(0);  // or the worker would reuse this process's freed pages unnoticed
  const auto job = [&](const Context& context, const Send&) {
    context.during(Phase::load, [&] { read(path); });
    return Label::ok;
  };
  const Record measurement = run_job(job, {});
  if (measurement.label != Label::ok) throw SolverError(std::string(measurement.note.view()));
  return measurement;
}

Record read_with_amk(const Descriptor& file) {
  return measure_once(file, [](const std::string& path) {
    read_model(path, [](const std::string& warning) { throw SolverError(warning); });
  });
}

Record read_with_cadical(const Descriptor& file) {
  return measure_once(file, [](const std::string& path) {
    CaDiCaL::Solver solver;
    solver.set("quiet", 1);
    int variables = 0;
    const char* const error = solver.read_dimacs(path.c_str(), variables);
    if (error != nullptr) throw SolverError(error);
  });
}

void read_models(benchmark::State& state, const Format& format) {
  static const Descriptor yardstick = make_file(formats.front(), large_bytes);
  const Descriptor small_file = make_file(format, large_bytes / 10);
  const Descriptor large_file = make_file(format, large_bytes);
  while (state.KeepRunning()) {
    const Record cadical = read_with_cadical(yardstick);
    const Record large = read_with_amk(large_file);
    const Record small = read_with_amk(small_file);
    const double memory = *large.get("peak_rss_bytes");
    state.SetIterationTime(large.cpu_seconds);
    state.counters["time/cadical"] = large.cpu_seconds / cadical.cpu_seconds;
    state.counters["time/tenth"] = large.cpu_seconds / small.cpu_seconds;
    state.counters["memory/tenth"] = memory / *small.get("peak_rss_bytes");
    state.counters["memory/text"] = memory / large_bytes;
  }
}

}  // namespace
}  // namespace amk

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const amk::Format& format : amk::formats) {
    benchmark::RegisterBenchmark(fmt::format("Read/{}", format.name).c_str(), amk::read_models,
                                 format)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 2;
}
