#include "project/sources/imported_tables.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/json_writer.h"

namespace headwater::project {
namespace {

constexpr std::size_t kVersion = 1;
constexpr std::string_view kNotNull = "not null";

ListedTable read_table(const nlohmann::json& entry) {
  ListedTable table{{entry.value("database", ""), entry.value("schema", ""), entry.at("name")},
                    entry.at("read_as"),
                    entry.at("in_order")};
  const auto& columns = entry.at("columns").get_ref<const nlohmann::json::array_t&>();
  table.columns.reserve(columns.size());
  for (const nlohmann::json& column : columns)
    table.columns.push_back({column.at(0), column.at(1), column.size() > 2 && column.at(2) == kNotNull});
  return table;
}

std::expected<ImportedTables, Diagnostic> parse(const SourceFilePtr& file) {
  const auto invalid = [&](std::size_t offset, std::string_view why, std::string help) {
    return std::unexpected(Diagnostic{.rule = rules::kInvalidProject,
                                      .location = {file, span_at(std::min(offset, file->text().size()), 0)},
                                      .message = formatted("{} {}", kImportFile, why),
                                      .help = std::move(help)});
  };
  const std::string mend = "restore it, or delete it and run `headwater sources import` again";
  try {
    const nlohmann::json document = nlohmann::json::parse(file->text());
    if (const auto version = document.at("version").get<std::size_t>(); version != kVersion) {
      return invalid(0, formatted("has version {}, and this headwater reads version {}", version, kVersion),
                     "upgrade headwater");
    }
    ImportedTables imported{document.at("dialect")};
    for (const nlohmann::json& entry : document.at("tables").get_ref<const nlohmann::json::array_t&>())
      imported.tables.push_back(read_table(entry));
    return imported;
  } catch (const nlohmann::json::parse_error& error) {
    return invalid(error.byte - 1, "is not valid JSON", mend);
  } catch (const nlohmann::json::exception&) {
    return invalid(0, "is not what `headwater sources import` writes", mend);
  }
}

}  // namespace

std::string TableAddress::dotted() const {
  std::string text;
  for (const std::string* part : {&database, &schema, &name}) {
    if (!part->empty()) text.append(text.empty() ? "" : ".").append(*part);
  }
  return text;
}

std::expected<ImportedTables, Diagnostic> read_imported_tables(const FileSource& files) {
  if (!files.exists(kImportFile)) return {};
  return files.read(kImportFile).and_then(parse);
}

void write_imported_tables(std::ostream& out, const ImportedTables& imported) {
  JsonWriter json(out, 4);
  json.object([&] {
    json.key("version").number(kVersion);
    json.key("dialect").string(imported.dialect);
    json.key("tables").objects_of(imported.tables, [&](const ListedTable& table) {
      json.optional_member("database", table.address.database);
      json.optional_member("schema", table.address.schema);
      json.key("name").string(table.address.name);
      json.key("read_as").array_of(table.read_as, [&](const std::string& id) { json.string(id); });
      json.key("in_order").boolean(table.is_in_order);
      json.key("columns").array_of(table.columns, [&](const ListedColumn& column) {
        json.array([&] {
          json.string(column.name);
          json.string(column.type);
          if (column.not_null) json.string(kNotNull);
        });
      });
    });
  });
}

}  // namespace headwater::project
