#include "cli/chores.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/text.h"
#include "cli/unified_diff.h"
#include "ide/navigation.h"
#include "ide/template_support.h"
#include "lineage/naming.h"

namespace headwater::cli {
namespace {

ide::WhatIf what_if_of(const Analysis& analysis) {
  return [&analysis](const Overlays& changes) { return analysis.what_if(changes).value_or(nullptr); };
}

Result<ide::Symbol> find_subject(ide::Analysis& editing, const lineage::Index& index,
                                 std::string_view subject) {
  const ide::TemplateSupport* const templates = editing.templates();
  // A macro or a variable may have the name of a model, and is then told from it as `macro:name`.
  const std::string_view kind = subject.substr(0, subject.find(':') + 1);
  const bool names_kind = kind == "macro:" || kind == "var:";
  const auto found = lineage::find_column_or_relation(index, subject);
  if (!found && templates != nullptr) {
    if (std::optional<ide::Symbol> symbol =
            templates->find_symbol(subject.substr(names_kind ? kind.size() : 0), kind == "var:"))
      return *std::move(symbol);
  }
  if (!found) return failure(names_kind ? formatted("the project defines no `{}`", subject) : found.error());
  const lineage::Relation& relation = index.graph().relation(found->node);
  if (found->is_whole()) return ide::Symbol{ide::declaration_of(relation), ide::RelationSymbol{&relation}};
  return ide::Symbol{{}, lineage::ColumnName{relation.id, index.graph().column(*found).name}};
}

/// On a terminal it is in colour, and the files' own control characters are made harmless.
void print_diff(Channel& out, std::string_view diff) {
  for (std::string_view line : split(diff.substr(0, diff.size() - 1), '\n')) {
    if (out.is_terminal() && line.ends_with('\r')) line.remove_suffix(1);
    const std::string shown = out.is_terminal() ? printable(line) : std::string(line);
    const Style style = line.starts_with('+') ? Style::kSuccess : Style::kError;
    out << (line.starts_with('+') || line.starts_with('-') ? out.painter()(style, shown) : shown) << '\n';
  }
}

}  // namespace

Result<ide::Renaming> plan_rename(const Analysis& analysis, const lineage::Index& index,
                                  std::string_view subject, std::string_view new_name) {
  ide::Analysis editing(analysis.snapshot, analysis.files);
  return find_subject(editing, index, subject).transform([&](const ide::Symbol& symbol) {
    return ide::rename(editing, symbol, new_name, what_if_of(analysis));
  });
}

Result<ide::PropertyUpdate> plan_properties(const Analysis& analysis, const ide::PropertyRequest& request) {
  ide::Analysis editing(analysis.snapshot, analysis.files);
  auto update = ide::update_properties(editing, request, what_if_of(analysis));
  if (!update) return failure(std::move(update.error()));
  return *std::move(update);
}

Result<std::vector<SavedFile>> files_to_change(const Analysis& analysis, const ide::Changes& changes) {
  std::map<std::string, SavedFile> by_path;
  for (const std::string& path : changes.new_files) by_path[path].new_path = path;
  const auto open = [&](const SourceFile& file) -> Result<SavedFile*> {
    if (by_path.contains(file.path())) return &by_path[file.path()];
    return SavedFile::read(analysis.root, file).transform([&](SavedFile saved) {
      return &(by_path[file.path()] = std::move(saved));
    });
  };
  for (const ide::TextEdit& edit : changes.edits) {
    const Result<SavedFile*> file = open(*edit.location.file);
    if (!file) return std::unexpected(file.error());
    (*file)->replace(edit.location.span, edit.text);
  }
  for (const auto& [from, to] : changes.moves) {
    const Result<SavedFile*> file =
        analysis.files->read(from).and_then([&](const SourceFilePtr& text) { return open(*text); });
    if (!file) return std::unexpected(file.error());
    (*file)->new_path = to;
  }
  std::vector<SavedFile> files;
  files.reserve(by_path.size());
  for (auto& [path, file] : by_path) files.push_back(std::move(file));
  return files;
}

Result<void> carry_out(const Analysis& analysis, const ide::Changes& changes, bool writes, Console& console) {
  const Result<std::vector<SavedFile>> files = files_to_change(analysis, changes);
  if (!files) return std::unexpected(files.error());
  if (Result<void> saved = writes ? save_files(analysis.root, *files) : Result<void>(); !saved) return saved;
  // No tool applies a diff whose paths lead out of the current folder.
  const std::string root = is_below(join_paths(analysis.root.shown, "file"), "") ? analysis.root.shown : "";
  for (const SavedFile& file : *files) print_diff(console.out, unified_diff(file, root));
  console.out.flush();
  const std::string count = counted(files->size(), "file");
  if (files->empty()) {
    console.err << "There is nothing to change.\n";
  } else {
    console.err << (writes ? formatted("Changed {}.\n", count)
                           : formatted("This would change {}; `--write` does it.\n", count));
  }
  return {};
}

}  // namespace headwater::cli
