// A whole project, written as in tests/cases, and each of an editor's requests at a few places in it.

#include <random>
#include <stdexcept>

#include "base/hash.h"
#include "base/overlay_files.h"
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
#include "lineage/graph.h"
#include "tests/engine/case_file.h"
#include "tests/fuzz/fuzz.h"

namespace headwater {
namespace {

constexpr int kCursors = 3;

void require_in_file(const Location& location) {
  require(!location.file ||
              (location.span.begin <= location.span.end && location.file->whole().contains(location.span)),
          "a place lies outside its file");
}

void ask_everything(ide::Analysis& analysis, const ide::Cursor& cursor, const ide::WhatIf& what_if) {
  const Location whole{cursor.file, cursor.file->whole()};
  if (const auto shown = ide::hover(analysis, cursor)) require_in_file(shown->location);
  if (const auto place = ide::find_definition(analysis, cursor)) require_in_file(*place);
  for (const Location& place : ide::find_references(analysis, cursor, true)) require_in_file(place);
  for (const Location& place : ide::find_highlights(analysis, cursor)) require_in_file(place);
  for (const ide::CodeAction& action : ide::code_actions(analysis, whole))
    for (const ide::TextEdit& edit : action.changes.edits) require_in_file(edit.location);
  for (const ide::TextEdit& hint : ide::type_hints(analysis, whole)) require_in_file(hint.location);
  for (const ide::DocumentSymbol& item : ide::document_symbols(analysis, cursor.file))
    require_in_file(item.whole);
  if (const ide::Renaming edits = ide::rename(analysis, cursor, "renamed", what_if)) {
    for (const ide::TextEdit& edit : edits->edits) require_in_file(edit.location);
  }
  ide::complete(analysis, cursor);
  ide::signature_help(analysis, cursor);
  if (const lineage::Relation* const relation = ide::relation_at(analysis, cursor)) {
    ide::upstream_relations(analysis, *relation);
    ide::downstream_relations(analysis, *relation);
  }
}

std::optional<engine::testing::CaseFile> read_case(std::string_view input) {
  try {
    return engine::testing::parse_case_file(input);
  } catch (const std::logic_error&) {
    return std::nullopt;  // A mark that is broken, or that belongs to nothing.
  }
}

}  // namespace

void fuzz(std::string_view input) {
  std::optional<engine::testing::CaseFile> project = read_case(input);
  if (!project || project->files.empty() || project->dialects.empty()) return;
  std::minstd_rand random(static_cast<unsigned>(fingerprint_of(input)));
  project->options.load.dialect = project->dialects[random() % project->dialects.size()];
  project->options.threads = 1;
  project->options.inspect = true;
  const std::shared_ptr<const FileSource> files = overlay_files(project->files);
  const ide::WhatIf what_if = [&](const Overlays& changes) {
    return engine::Engine(frontends::kinds(), overlay_files(changes, files), project->options)
        .analyze()
        .value_or(nullptr);
  };
  const engine::SnapshotPtr snapshot = what_if({});
  if (!snapshot) return;
  for (const Diagnostic& finding : snapshot->diagnostics) {
    require(finding.rule != rules::kInternalError, finding.message);
    require_in_file(finding.location);
  }
  lineage::build_graph(snapshot->relations);

  ide::Analysis analysis(snapshot, files);
  for (int count = 0; count < kCursors; ++count) {
    const auto entry =
        std::next(project->files.begin(), static_cast<std::ptrdiff_t>(random() % project->files.size()));
    const SourceFilePtr file = analysis.file(entry->first);
    if (!file) continue;
    auto offset = static_cast<std::uint32_t>(random() % (file->text().size() + 1));
    while (offset < file->text().size() && is_utf8_continuation(file->text()[offset])) ++offset;
    ask_everything(analysis, {file, offset}, what_if);
  }
}

}  // namespace headwater
