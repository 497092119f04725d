#include <amk/problems/row_table.hpp>

#include <stdexcept>

namespace amk {

void RowTable::note(Row row, const RowSource& source) {
  Runs& ids = ids_[static_cast<std::size_t>(row.kind)];
  while (ids.size() <= row.index) {
    ids.push_back(static_cast<Runs::Value>(size()));
    lines_.push_back(ids.size() > row.index ? static_cast<Runs::Value>(source.line) : 0);
  }
  if (source.label.empty()) return;
  labelled_.push_back(static_cast<Runs::Value>(size() - 1));
  labels_.emplace_back(source.label);
}

RowId RowTable::id_of(Row row, const RowCounts& counts) const {
  const auto own_kind = static_cast<std::size_t>(row.kind);
  if (row.index < ids_[own_kind].size()) return RowId{ids_[own_kind][row.index]};
  std::size_t id = size() + row.index - ids_[own_kind].size();
  for (std::size_t kind = 0; kind < own_kind; ++kind) id += counts[kind] - ids_[kind].size();
  return static_cast<RowId>(id);
}

Row RowTable::row_of(RowId row, const RowCounts& counts) const {
  const auto id = static_cast<Runs::Value>(row);
  std::size_t next = size();
  for (std::size_t kind = 0; kind < Row::kinds; ++kind) {
    if (const auto index = ids_[kind].find(id)) return {static_cast<Row::Kind>(kind), *index};
    const std::size_t first = next;
    next += counts[kind] - ids_[kind].size();
    if (first <= id && id < next)
      return {static_cast<Row::Kind>(kind), ids_[kind].size() + id - first};
  }
  throw std::out_of_range("the model has no row " + std::to_string(id));
}

std::vector<Row::Kind> RowTable::kinds(const RowCounts& counts) const {
  std::vector<Row::Kind> result(size());
  for (std::size_t kind = 0; kind < Row::kinds; ++kind) {
    ids_[kind].for_each([&](Runs::Value id) { result[id] = static_cast<Row::Kind>(kind); });
    result.insert(result.end(), counts[kind] - ids_[kind].size(), static_cast<Row::Kind>(kind));
  }
  return result;
}

RowSource RowTable::source_of(RowId row) const {
  const auto id = static_cast<Runs::Value>(row);
  RowSource source{id < size() ? lines_[id] : 0};
  if (const auto index = labelled_.find(id)) source.label = labels_[*index];
  return source;
}

}  // namespace amk
