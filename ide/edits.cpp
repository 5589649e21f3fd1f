#include "ide/edits.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#include "lint/baseline.h"

namespace headwater::ide {

void sort_edits(std::vector<TextEdit>& edits) {
  std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) {
    return std::tie(edit.location.file->path(), edit.location.span);
  });
}

Overlays changed_files(const Changes& changes, const FileSource& files) {
  Overlays changed;
  for (const TextEdit& edit : std::views::reverse(changes.edits)) {
    std::optional<std::string>& text = changed[edit.location.file->path()];
    if (!text) text = edit.location.file->text();
    text->replace(edit.location.span.begin, edit.location.span.size(), edit.text);
  }
  for (const auto& [from, to] : changes.moves) {
    std::optional<std::string> text = std::exchange(changed[from], std::nullopt);
    if (const auto file = files.read(from); file && !text) text = (*file)->text();
    changed[to] = std::move(text);
  }
  return changed;
}

std::vector<Diagnostic> added_findings(const engine::Snapshot& before, const engine::Snapshot& after,
                                       std::span<const Changes::Move> moves) {
  const auto key_of = [&](const Diagnostic& finding) {
    const std::string& path = finding.location.file->path();
    const auto move = std::ranges::find(moves, path, &Changes::Move::from);
    return std::tuple(move == moves.end() ? path : move->to, finding.rule.name, finding.rule.severity);
  };
  std::map<std::tuple<std::string, std::string_view, Severity>, int> growth;
  for (const Diagnostic& finding : before.diagnostics) --growth[key_of(finding)];
  for (const Diagnostic& finding : after.diagnostics) ++growth[key_of(finding)];
  std::vector<Diagnostic> added;
  std::ranges::copy_if(after.diagnostics, std::back_inserter(added),
                       [&](const Diagnostic& finding) { return growth[key_of(finding)] > 0; });
  lint::take_old_findings(added, before.diagnostics);
  return added;
}

}  // namespace headwater::ide
