// The result of a query as JSON, and dbt's catalog.json.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/format.h"
#include "project/sources/export_header.h"

namespace headwater::project {
namespace {

using SortedJson = nlohmann::json;

std::string text_of(const SortedJson& value) {
  if (value.is_string()) return value;
  // A data frame writes a column of whole numbers that has nulls as `18.0`.
  if (value.is_number_float()) return formatted("{}", value.get<double>());
  return value.is_null() || value.is_structured() ? "" : value.dump();
}

std::string text_at(const SortedJson& object, std::string_view key) {
  const auto found = object.find(key);
  return found == object.end() ? "" : text_of(*found);
}

ExportRows read_catalog(const SourceFile& file, const SortedJson& sources) {
  std::vector<ExportRow> rows;
  for (const auto& [id, table] : sources.items()) {
    // A manifest has sources too, but its columns are only the documented ones.
    if (!table.contains("metadata") || !table.contains("columns"))
      return bad_export(file, "is not a catalog",
                        "name the `target/catalog.json` that `dbt docs generate` writes");
    const SortedJson& place = table["metadata"];
    const SortedJson& columns = table["columns"];
    for (const auto& [key, column] : columns.items()) {
      // BigQuery lists the fields of a struct after it.
      if (key.contains('.') && columns.contains(key.substr(0, key.find('.')))) continue;
      const std::string name = text_at(column, "name");
      rows.push_back({.database = text_at(place, "database"),
                      .schema = text_at(place, "schema"),
                      .table = text_at(place, "name"),
                      .column = name.empty() ? key : name,
                      .type = text_at(column, "type"),
                      .position = text_at(column, "index"),
                      .source_id = id});
    }
  }
  return rows;
}

/// Each row is an object or, with `headings`, a list.
ExportRows read_rows(const SourceFile& file, const SortedJson& list, const SortedJson* headings) {
  std::vector<ExportRow> rows;
  std::vector<std::string> names;
  for (const SortedJson& heading : headings == nullptr ? SortedJson::array() : *headings)
    names.push_back(heading.is_object() ? text_at(heading, "name") : text_of(heading));
  ExportHeader header(names);
  for (const SortedJson& item : list) {
    std::vector<std::string> keys;
    std::vector<std::string> values;
    for (const auto& [key, value] : item.items()) {
      keys.push_back(key);
      values.push_back(text_of(value));
    }
    // A writer may leave out what is null.
    if (item.is_object() && keys != names) header = ExportHeader(names = std::move(keys));
    if (!header.missing().empty()) return bad_header(file, header);
    rows.push_back(header.row_of(values));
  }
  return rows;
}

/// A client may put the rows under one key, beside the headings or other facts.
ExportRows read_wrapped_rows(const SourceFile& file, const SortedJson& document) {
  const auto columns = document.find("columns");
  const SortedJson* const headings = columns != document.end() && columns->is_array() ? &*columns : nullptr;
  for (const SortedJson& member : document) {
    if (!member.is_array() || &member == headings) continue;
    if (ExportRows rows = read_rows(file, member, headings); rows && !rows->empty()) return rows;
  }
  const auto list = std::ranges::find_if(document, &SortedJson::is_array);
  return read_rows(file, list == document.end() ? SortedJson::array({document}) : *list, headings);
}

ExportRows read_documents(const SourceFile& file, const SortedJson& documents) {
  const SortedJson& first = documents.front();
  if (documents.size() > 1) return read_rows(file, documents, nullptr);
  if (first.is_array()) return read_rows(file, first, nullptr);
  if (first.contains("nodes") && first.contains("sources")) return read_catalog(file, first["sources"]);
  return read_wrapped_rows(file, first);
}

}  // namespace

ExportRows read_json_export(const SourceFile& file) {
  // There is one document, or one on each line.
  SortedJson documents = SortedJson::array();
  std::istringstream text{std::string(file.text())};
  try {
    while (!(text >> std::ws).eof()) text >> documents.emplace_back();
  } catch (const SortedJson::exception&) {
    const auto offset = static_cast<std::size_t>(text.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    const std::string_view before = file.text().substr(0, offset == 0 ? 0 : offset - 1);
    return bad_export(file, formatted("is not valid JSON on line {}", std::ranges::count(before, '\n') + 1));
  }
  ExportRows rows = read_documents(file, documents);
  const auto is_nameless = [](const ExportRow& row) { return row.table.empty() || row.column.empty(); };
  if (rows && std::ranges::any_of(*rows, is_nameless))
    return bad_export(file, "has a row that names no table or no column");
  return rows;
}

}  // namespace headwater::project
