#pragma once

#include <amk/cnf/clause_store.hpp>

#include <cstdio>

namespace amk {

/// Streams clauses as DIMACS in constant memory. A failed write throws std::system_error.
class DimacsWriter final : public BufferedSink {
 public:
  /// Writes the header, so the sizes must be known beforehand.
  DimacsWriter(std::FILE* file, std::uint64_t variables, std::uint64_t clauses);

  /// Writes what is still buffered.
  void finish();

 private:
  std::FILE* file_;
};

void write_dimacs(std::FILE* file, const ClauseStore& clauses, int variables);

}  // namespace amk
