#include "tests/ide/fixture.h"

#include <doctest/doctest.h>

#include <ranges>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "engine/engine.h"
#include "frontends/kinds.h"
#include "ide/code_actions.h"
#include "ide/completion.h"
#include "ide/document_symbols.h"
#include "ide/hierarchy.h"
#include "ide/hover.h"
#include "ide/navigation.h"
#include "ide/rename.h"
#include "ide/signature_help.h"

namespace headwater::ide::testing {
namespace {

constexpr std::string_view kFileHeader = "-- file: ";
constexpr std::string_view kCursor = "$0";

constexpr std::string_view kDbtProject = R"(-- file: dbt_project.yml
name: library
# The vars are few, and loan_days: is one.
vars:
  loan_days: 21
-- file: models/sources.yml
sources:
  - name: desk
    tables:
      - name: loans
        columns:
          - {name: id, data_type: integer}
          - {name: days, data_type: integer}
-- file: models/loans.sql
select id as loan_id, days * 2 as fee
from {{ source('desk', 'loans') }}
-- file: models/fees.sql
select sum(fee) as total from {{ ref('loans') }}
-- file: macros/money.sql
{% macro in_euros(cents, digits=2) %}round({{ cents }} / 100, {{ digits }}){% endmacro %}
-- file: models/new.sql
)";

constexpr std::string_view kPlainProject = R"(-- file: schema.sql
create table loans (
  id integer not null,
  days integer
);
-- file: fees.sql
create view fees as select id, days * 2 as fee from loans;
-- file: new.sql
)";

Overlays split_files(std::string_view text) {
  Overlays files;
  std::string path;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with(kFileHeader)) {
      path = line.substr(kFileHeader.size());
      files[path] = "";
    } else if (!path.empty()) {
      files[path]->append(line).append("\n");
    }
  }
  std::erase_if(files, [](const auto& file) { return trim(*file.second).empty(); });
  return files;
}

std::string joined(const auto& items, std::string_view separator, const auto& show) {
  std::vector<std::string> shown;
  shown.reserve(items.size());
  for (const auto& item : items) shown.push_back(show(item));
  return join(shown, separator);
}

std::string show_place(const Location& place) {
  return std::string(trim(formatted("{}:{} {}", place.file->path(), place.start().line, place.text())));
}

/// The edits are sorted, and lie on one line.
std::string edited_line(const auto& edits) {
  const Location& first = edits.front().location;
  const Span line = first.file->line_span(first.start().line);
  std::string text(line.in(first.file->text()));
  for (const TextEdit& edit : std::views::reverse(edits))
    text.replace(edit.location.span.begin - line.begin, edit.location.span.size(), edit.text);
  return std::string(trim(text));
}

std::string show_symbols(const std::vector<DocumentSymbol>& symbols) {
  return joined(symbols, " ", [](const DocumentSymbol& symbol) {
    return symbol.children.empty() ? symbol.name
                                   : formatted("{}({})", symbol.name, show_symbols(symbol.children));
  });
}

}  // namespace

Fixture::Fixture(std::string_view text, std::string dialect) : dialect_(std::move(dialect)) {
  Overlays files = split_files(text);
  const auto marked =
      std::ranges::find_if(files, [](const auto& file) { return file.second->contains(kCursor); });
  REQUIRE(marked != files.end());
  cursor_.offset = static_cast<std::uint32_t>(marked->second->find(kCursor));
  marked->second->erase(cursor_.offset, kCursor.size());

  files_ = overlay_files(files);
  const engine::SnapshotPtr snapshot = analyse({});
  REQUIRE(snapshot != nullptr);
  cursor_.file = analysis_.emplace(snapshot, files_).file(marked->first);
}

engine::SnapshotPtr Fixture::analyse(const Overlays& changes) const {
  const engine::Options options{.load = {.dialect = dialect_}, .threads = 1, .inspect = true};
  return engine::Engine(frontends::kinds(), overlay_files(changes, files_), options)
      .analyze()
      .value_or(nullptr);
}

std::string Fixture::hover() {
  const std::optional<Hover> found = ide::hover(*analysis_, cursor_);
  return found ? found->text : "";
}

std::string Fixture::definition() {
  return find_definition(*analysis_, cursor_).transform(show_place).value_or("");
}

std::string Fixture::references() {
  return joined(find_references(*analysis_, cursor_, true), "\n", show_place);
}

std::string Fixture::completions() {
  std::vector<Completion> items = complete(*analysis_, cursor_).items;
  std::erase_if(items, [](const Completion& item) { return item.kind == Completion::Kind::kFunction; });
  return joined(items, " ", [](const Completion& item) { return item.text; });
}

std::string Fixture::signature_help() {
  const std::optional<SignatureHelp> help = ide::signature_help(*analysis_, cursor_);
  if (!help) return "";
  auto [label, parameters] = help->signatures.at(help->active_signature);
  const Span active = parameters.at(help->active_parameter);
  return label.insert(active.end, ">").insert(active.begin, "<");
}

std::string Fixture::rename(std::string_view new_name) {
  const Renaming edits =
      ide::rename(*analysis_, cursor_, new_name, [&](const Overlays& changes) { return analyse(changes); });
  if (!edits) return "refused: " + edits.error();
  const auto share_a_line = [](const TextEdit& left, const TextEdit& right) {
    return left.location.file->path() == right.location.file->path() &&
           left.location.start().line == right.location.start().line;
  };
  std::vector<std::string> lines;
  for (const auto of_line : edits->edits | std::views::chunk_by(share_a_line))
    lines.push_back(formatted("{}: {}", of_line.front().location.file->path(), edited_line(of_line)));
  return join(lines, "\n");
}

std::string Fixture::document_symbols() {
  return show_symbols(ide::document_symbols(*analysis_, cursor_.file));
}

std::string Fixture::code_actions() {
  return joined(ide::code_actions(*analysis_, {cursor_.file, span_at(cursor_.offset, 0)}), "\n",
                [](const CodeAction& action) {
                  return formatted("{}: {}", action.title, edited_line(action.changes.edits));
                });
}

std::string Fixture::hierarchy() {
  const lineage::Relation* const relation = relation_at(*analysis_, cursor_);
  if (relation == nullptr) return "";
  const auto name_of = [](const Neighbour& neighbour) { return neighbour.relation->name.str(); };
  return formatted("{} -> {} -> {}", joined(upstream_relations(*analysis_, *relation), " ", name_of),
                   relation->name.text(), joined(downstream_relations(*analysis_, *relation), " ", name_of));
}

Fixture in_dbt(std::string_view more, std::string dialect) {
  return Fixture(formatted("{}{}", kDbtProject, more), std::move(dialect));
}

Fixture in_plain(std::string_view more, std::string dialect) {
  return Fixture(formatted("{}{}", kPlainProject, more), std::move(dialect));
}

}  // namespace headwater::ide::testing
