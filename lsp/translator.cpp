#include "lsp/translator.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "lsp/uri.h"

namespace headwater::lsp {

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

Json Translator::position(const SourceFile& file, std::uint32_t offset) const {
  const std::uint32_t line = file.position_of(offset).line;
  const std::size_t units = count_units(Span{file.line_span(line).begin, offset}.in(file.text()), encoding);
  return {{"line", line - 1}, {"character", units + (line == 1 ? mark_units(file) : 0)}};
}

Json Translator::range(const Location& location) const {
  return {{"start", position(*location.file, location.span.begin)},
          {"end", position(*location.file, location.span.end)}};
}

Json Translator::location(const Location& location) const {
  return {{"uri", uri(*location.file)}, {"range", range(location)}};
}

Json Translator::diagnostic(const Diagnostic& diagnostic) const {
  Json result = {{"range", range(diagnostic.location)},
                 {"severity", static_cast<int>(diagnostic.rule.severity) + 1},
                 {"code", diagnostic.rule.name},
                 {"source", "headwater"},
                 {"message", diagnostic.message + (diagnostic.help.empty() ? "" : "\n" + diagnostic.help)}};
  for (const Diagnostic::Related& related : diagnostic.related) {
    if (related.location.file)
      result["relatedInformation"].push_back(
          {{"location", location(related.location)}, {"message", related.message}});
  }
  return result;
}

Json Translator::workspace_edit(std::span<const ide::TextEdit> edits) const {
  Json changes = Json::object();
  for (const ide::TextEdit& edit : edits)
    changes[uri(*edit.location.file)].push_back({{"range", range(edit.location)}, {"newText", edit.text}});
  return {{"changes", std::move(changes)}};
}

std::uint32_t Translator::offset(const SourceFile& file, const Json& position) const {
  const std::size_t line = position_part(position, "line");
  const std::size_t units = position_part(position, "character");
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
