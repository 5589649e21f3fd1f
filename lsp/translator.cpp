#include "lsp/translator.h"

#include <algorithm>

#include "base/format.h"
#include "lsp/uri.h"

namespace headwater::lsp {
namespace {

protocol::DiagnosticSeverity translated(Severity severity) {
  switch (severity) {
    case Severity::kError: return protocol::DiagnosticSeverity::kError;
    case Severity::kWarning: return protocol::DiagnosticSeverity::kWarning;
    case Severity::kInfo: break;
  }
  return protocol::DiagnosticSeverity::kInformation;
}

}  // namespace

const Document* Translator::find_document(const SourceFile& file) const {
  const auto open = documents->find(join_paths(root, file.path()));
  return open == documents->end() ? nullptr : open->second.get();
}

std::size_t Translator::mark_units(const SourceFile& file) const {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  const Document* const open = find_document(file);
  return open != nullptr && open->text.starts_with(kMark) ? count_units(kMark, encoding) : 0;
}

std::string Translator::uri(const SourceFile& file) const {
  const Document* const open = find_document(file);
  return open != nullptr ? open->uri : uri_of_path(join_paths(root, file.path()));
}

protocol::Position Translator::position(const SourceFile& file, std::uint32_t offset) const {
  const std::uint32_t line = file.position_of(offset).line;
  const std::size_t units = count_units(Span{file.line_span(line).begin, offset}.in(file.text()), encoding);
  return {.line = line - 1, .character = units + (line == 1 ? mark_units(file) : 0)};
}

protocol::Range Translator::range(const Location& location) const {
  return {position(*location.file, location.span.begin), position(*location.file, location.span.end)};
}

protocol::Location Translator::location(const Location& location) const {
  return {uri(*location.file), range(location)};
}

protocol::Diagnostic Translator::diagnostic(const Diagnostic& diagnostic) const {
  protocol::Diagnostic result{
      .range = range(diagnostic.location),
      .severity = translated(diagnostic.rule.severity),
      .code = std::string(diagnostic.rule.name),
      .source = "headwater",
      .message = diagnostic.message + (diagnostic.help.empty() ? "" : "\n" + diagnostic.help)};
  std::vector<protocol::DiagnosticRelatedInformation> notes;
  for (const Diagnostic::Related& related : diagnostic.related) {
    if (related.location.file) notes.push_back({location(related.location), related.message});
  }
  if (!notes.empty()) result.relatedInformation = std::move(notes);
  return result;
}

protocol::WorkspaceEdit Translator::workspace_edit(const ide::Changes& changes) const {
  std::map<std::string, std::vector<protocol::TextEdit>> edits;
  for (const ide::TextEdit& edit : changes.edits)
    edits[uri(*edit.location.file)].push_back({range(edit.location), edit.text});
  if (changes.new_files.empty() && changes.moves.empty()) return {.changes = std::move(edits)};

  const auto uri_of = [&](const std::string& path) { return uri(SourceFile(path, "")); };
  std::vector<Json> steps;
  steps.reserve(changes.new_files.size() + edits.size() + changes.moves.size());
  for (const std::string& path : changes.new_files)
    steps.push_back({{"kind", "create"}, {"uri", uri_of(path)}});
  for (const auto& [file, list] : edits)
    steps.push_back({{"textDocument", {{"uri", file}, {"version", nullptr}}}, {"edits", list}});
  for (const auto& [from, to] : changes.moves)
    steps.push_back({{"kind", "rename"}, {"oldUri", uri_of(from)}, {"newUri", uri_of(to)}});
  return {.documentChanges = std::move(steps)};
}

std::uint32_t Translator::offset(const SourceFile& file, protocol::Position position) const {
  const auto [line, units] = position;
  const std::uint32_t last_line = file.position_of(file.whole().end).line;
  if (line >= last_line) {
    throw RequestError{
        ErrorCode::kInvalidParams,
        formatted("line {} is out of range: the last line of {} is {}", line, file.path(), last_line - 1)};
  }
  const Span span = file.line_span(static_cast<std::uint32_t>(line) + 1);
  const std::size_t mark = line == 0 ? std::min(units, mark_units(file)) : 0;
  return span.begin +
         static_cast<std::uint32_t>(bytes_of_units(span.in(file.text()), units - mark, encoding));
}

}  // namespace headwater::lsp
