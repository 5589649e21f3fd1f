#include "cli/import_report.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/text.h"

namespace headwater::cli {
namespace {

using project::ListedColumn;
using project::ListedTable;
using project::SourceChange;

std::string declared(const ListedColumn& column) {
  return column.type + (column.not_null ? " not null" : "");
}

/// A line for each column that is added, retyped or gone.
std::vector<std::string> differences(const ListedTable& before, const ListedTable& now) {
  std::map<std::string_view, const ListedColumn*> gone;
  for (const ListedColumn& column : before.columns) gone.emplace(column.name, &column);
  std::vector<std::string> lines;
  for (const ListedColumn& column : now.columns) {
    const auto earlier = gone.extract(column.name);
    if (!earlier) {
      lines.push_back(formatted("added {} {}", column.name, declared(column)));
    } else if (*earlier.mapped() != column) {
      lines.push_back(
          formatted("changed {} from {} to {}", column.name, declared(*earlier.mapped()), declared(column)));
    }
  }
  for (const auto& [name, column] : gone) lines.push_back(formatted("removed {}", name));
  if (lines.empty() && now.is_in_order && before.columns != now.columns)
    lines.emplace_back("reordered the columns");
  return lines;
}

std::string why_unmatched(const SourceChange& change) {
  if (change.match.table != nullptr) return "the export " + change.match.table->fault;
  if (change.source->address.name.empty()) return "the name of its table is not known";
  if (change.match.rivals.empty()) return "the export has no " + change.source->address.dotted();
  std::vector<std::string> names;
  names.reserve(change.match.rivals.size());
  for (const project::ExportedTable* table : change.match.rivals)
    names.push_back(table->listed.address.dotted());
  return formatted("it is ambiguous, and may or may not be {}", join(names, " or "));
}

void write_source(Channel& out, const SourceChange& change, std::string_view remark) {
  out << "  " << printable(change.source->label) << "  " << out.painter()(Style::kDim, printable(remark))
      << '\n';
}

}  // namespace

void write_unmatched(Channel& out, std::span<const SourceChange> changes) {
  if (std::ranges::all_of(changes, &SourceChange::is_imported)) return;
  out << out.painter()(Style::kBold, "Not matched") << '\n';
  for (const SourceChange& change : changes) {
    if (change.is_imported()) continue;
    write_source(out, change,
                 why_unmatched(change) +
                     (change.before == nullptr ? "" : "; it keeps the columns of the last import"));
  }
  out << '\n';
}

void write_import_report(Channel& out, std::span<const SourceChange> changes, std::string_view file) {
  std::size_t matched = 0;
  std::size_t columns = 0;
  std::size_t added = 0;
  std::size_t changed = 0;
  out << out.painter()(Style::kBold, "Matched") << '\n';
  for (const SourceChange& change : changes) {
    if (!change.is_imported()) continue;
    const ListedTable& table = change.match.table->listed;
    const bool is_new = change.before == nullptr;
    const std::vector<std::string> lines =
        is_new ? std::vector<std::string>() : differences(*change.before, table);
    write_source(out, change,
                 formatted("{}, {}{}", table.address.dotted(), counted(table.columns.size(), "column"),
                           is_new ? ", new" : ""));
    for (const std::string& line : lines) out << "    " << printable(line) << '\n';
    ++matched;
    columns += table.columns.size();
    added += is_new ? 1 : 0;
    changed += lines.empty() ? 0 : 1;
  }
  out << '\n';
  write_unmatched(out, changes);
  out << formatted("Imported {} of {} ({}) into {}: ", matched, counted(changes.size(), "source"),
                   counted(columns, "column"), printable(file))
      << (added + changed == 0
              ? "nothing changed.\n"
              : formatted("{} new, {} changed. Run `headwater check`, and commit the file.\n", added,
                          changed));
}

}  // namespace headwater::cli
