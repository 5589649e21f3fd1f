#include "project/sources/export_rows.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/text.h"
#include "project/sources/export_header.h"

namespace headwater::project {
namespace {

struct Heading {
  std::string_view name;
  std::string ExportRow::* member;
};

/// The needed ones come first. Of two that mean the same, the earlier wins.
constexpr auto kHeadings = std::to_array<Heading>({
    {"table_schema", &ExportRow::schema},
    {"table_name", &ExportRow::table},
    {"column_name", &ExportRow::column},
    {"data_type", &ExportRow::type},
    {"table_catalog", &ExportRow::database},
    {"database_name", &ExportRow::database},
    {"schema_name", &ExportRow::schema},
    {"ordinal_position", &ExportRow::position},
    {"column_index", &ExportRow::position},
    {"is_nullable", &ExportRow::is_nullable},
    {"is_hidden", &ExportRow::is_hidden},
    {"column_count", &ExportRow::column_count},
    {"field_path", &ExportRow::field_path},
    {"full_data_type", &ExportRow::full_type},
    {"udt_name", &ExportRow::own_type},
    {"character_maximum_length", &ExportRow::length},
    {"numeric_precision", &ExportRow::precision},
    {"numeric_scale", &ExportRow::scale},
    {"datetime_precision", &ExportRow::time_precision},
});
constexpr std::size_t kNeededHeadings = 4;

/// A console may show `table_name` as `Table Name`.
std::string plain_heading(std::string_view name) {
  std::string plain = to_lower(trim(name));
  std::ranges::replace(plain, ' ', '_');
  return plain;
}

}  // namespace

ExportHeader::ExportHeader(std::span<const std::string> names) : members_(names.size()) {
  std::vector<std::string> plain(names.size());
  std::ranges::transform(names, plain.begin(), plain_heading);
  for (const auto& [name, member] : kHeadings) {
    const auto found = std::ranges::find(plain, name);
    if (found != plain.end() && !std::ranges::contains(members_, member))
      members_[static_cast<std::size_t>(found - plain.begin())] = member;
  }
  for (const auto& [name, member] : std::span(kHeadings).first(kNeededHeadings)) {
    if (!std::ranges::contains(members_, member)) missing_.push_back(formatted("`{}`", name));
  }
}

bool ExportHeader::is_foreign() const { return missing_.size() == kNeededHeadings; }

ExportRow ExportHeader::row_of(std::span<std::string> fields) const {
  ExportRow row;
  for (std::size_t index = 0; index < std::min(fields.size(), members_.size()); ++index) {
    if (members_[index] != nullptr) row.*members_[index] = std::move(fields[index]);
  }
  return row;
}

std::unexpected<Diagnostic> bad_export(const SourceFile& file, std::string_view why, std::string help) {
  if (help.empty()) help = "save the result of `headwater sources query` as CSV with its header, or as JSON";
  return std::unexpected(
      Diagnostic{.message = formatted("`{}` {}", file.path(), why), .help = std::move(help)});
}

std::unexpected<Diagnostic> bad_header(const SourceFile& file, const ExportHeader& header) {
  const std::string missing = join(header.missing(), ", ");
  if (header.is_foreign()) return bad_export(file, "is no list of columns: it has no header with " + missing);
  return bad_export(
      file, formatted("lacks the {} {}", header.missing().size() == 1 ? "column" : "columns", missing));
}

ExportRows read_export_rows(const SourceFile& file) {
  const std::string_view text = trim(file.text());
  if (text.empty()) return bad_export(file, "is empty");
  ExportRows rows =
      text.starts_with('[') || text.starts_with('{') ? read_json_export(file) : read_csv_export(file);
  if (rows && rows->empty()) {
    return bad_export(file, "lists no columns",
                      "run the query as a user who may see the sources, and print it for their `--target`");
  }
  return rows;
}

}  // namespace headwater::project
