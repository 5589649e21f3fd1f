#include "semantic/bind/csv_columns.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace headwater::semantic::binder {
namespace {

/// These only say how values are read.
constexpr auto kOptionsOfValues = std::to_array<std::string_view>(
    {"all_varchar", "allow_quoted_nulls", "auto_type_candidates", "buffer_size", "column_types",
     "date_format", "dateformat", "decimal_separator", "dtypes", "force_not_null", "ignore_errors",
     "max_line_size", "nullstr", "parallel", "sample_size", "timestamp_format", "timestampformat", "types",
     "union_by_name"});

bool keeps_columns(const ast::Named& option, const CsvHeader& header) {
  const std::string_view name = option.name.name.lower().text();
  if (std::ranges::contains(kOptionsOfValues, name)) return true;
  const auto* const literal = option.value->as<ast::Literal>();
  if (literal == nullptr) return false;
  const std::string_view value = literal->text;
  if (name == "header" || name == "auto_detect") return equals_ignoring_case(value, "true") || value == "1";
  if (name == "quote" || name == "escape") return value == "\"";
  const bool names_delimiter = name == "delim" || name == "sep" || name == "delimiter";
  return names_delimiter && (value == "\\t" ? "\t" : value) == std::string_view(&header.delimiter, 1);
}

}  // namespace

std::optional<Relation> csv_columns(Context& context, std::string_view path, Span span,
                                    std::span<const ast::Named> options) {
  const CsvHeader* const header = context.environment.find_csv(path);
  if (header == nullptr ||
      !std::ranges::all_of(options, [&](const ast::Named& option) { return keeps_columns(option, *header); }))
    return std::nullopt;
  const Fingerprint file = fingerprint_of(path);
  ColumnList& columns = context.new_columns();
  for (const Name name : header->names)
    columns.add(make_slot(context, name, span, Type(), FlowId::kNone, combine(file, name.lower().hash())));
  Relation relation{.columns = &columns, .placed = columns.size(), .rows_meaning = file};
  // The engine gives this column to a query that names it, but not to a `*`.
  ColumnList& on_request = context.new_columns();
  on_request.add({.name = Name("filename")});
  relation.parts.push_back(
      {.kind = OpenPart::Kind::kGuesses, .reason = UnknownReason::kUndeclaredSource, .guesses = &on_request});
  return relation;
}

}  // namespace headwater::semantic::binder
