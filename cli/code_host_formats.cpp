#include "cli/code_host_formats.h"

#include <algorithm>
#include <cstdint>
#include <ostream>
#include <set>
#include <string>

#include "base/file_source.h"
#include "base/format.h"
#include "base/hash.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/terminal_text.h"
#include "lint/registry.h"

namespace headwater::cli {
namespace {

constexpr std::string_view kSarifSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

std::string percent_encoded(std::string_view text, const auto& must_encode) {
  std::string result;
  for (const char c : text) {
    result += must_encode(c) ? formatted("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
  }
  return result;
}

std::string with_help(const Diagnostic& diagnostic, std::string_view separator) {
  if (diagnostic.help.empty()) return diagnostic.message;
  return formatted("{}{}{}", diagnostic.message, separator, diagnostic.help);
}

/// Each format has its own word for the three severities.
std::string_view level_of(const Diagnostic& diagnostic, std::string_view error, std::string_view warning,
                          std::string_view info) {
  if (diagnostic.is_error()) return error;
  return diagnostic.rule.severity == Severity::kWarning ? warning : info;
}

/// Names findings so that a code host knows them again after lines have moved.
class FindingNamer {
 public:
  std::string next(const Diagnostic& diagnostic, std::string_view path) {
    const std::string identity = formatted("{}\n{}\n{}", path, diagnostic.rule.name, diagnostic.message);
    // Hosts store these, so the hash must remain FNV-1a, whatever `fingerprint_of` uses.
    std::uint64_t hash = 0xCBF29CE484222325ULL;
    for (const char c : identity) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3ULL;
    return formatted("{:016x}-{}", hash, ++occurrences_[identity]);
  }

 private:
  StringMap<std::size_t> occurrences_;
};

/// In a SARIF message, square brackets make a link and braces a placeholder (sections 3.11.5 and 3.11.6).
std::string sarif_text(std::string_view message) {
  std::string text;
  for (const char c : message) {
    if (c == '[' || c == ']') text += '\\';
    text.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return text;
}

void write_text_member(JsonWriter& json, std::string_view key, std::string_view text) {
  json.key(key).object([&] { json.key("text").string(text); });
}

/// GitHub shows a related location only where the message links to it.
std::string sarif_message(const Diagnostic& diagnostic) {
  std::string text = sarif_text(with_help(diagnostic, "; "));
  for (std::size_t id = 0; id < diagnostic.related.size(); ++id) {
    const std::string note = sarif_text(diagnostic.related[id].message);
    text += diagnostic.related[id].location.file ? formatted("\n[{}]({})", note, id) : "\n" + note;
  }
  return text;
}

void write_sarif_place(JsonWriter& json, const Location& location, std::string_view root) {
  const auto is_reserved = [](char c) {
    return !is_letter(c) && !is_digit(c) && !std::string_view("/-._~").contains(c);
  };
  json.key("physicalLocation").object([&] {
    json.key("artifactLocation").object([&] {
      json.key("uri").string(percent_encoded(join_paths(root, location.file->path()), is_reserved));
    });
    json.key("region").object([&] {
      json.key("startLine").number(location.start().line);
      json.key("startColumn").number(location.start().column);
      json.key("endLine").number(location.end().line);
      json.key("endColumn").number(location.end().column);
    });
  });
}

void write_sarif_rule(JsonWriter& json, std::string_view name) {
  json.key("id").string(name);
  const lint::RuleInfo* const info = lint::find_rule(name);
  if (info == nullptr) return;
  write_text_member(json, "shortDescription", info->page.summary);
  write_text_member(json, "fullDescription",
                    info->page.explanation.substr(0, info->page.explanation.find("\n\n")));
  write_text_member(json, "help", info->page.explanation);
  json.key("defaultConfiguration").object([&] {
    json.key("level").string(level_of({.rule = info->rule}, "error", "warning", "note"));
  });
}

void write_sarif_result(JsonWriter& json, const Diagnostic& diagnostic, std::string_view root,
                        FindingNamer& namer) {
  json.key("ruleId").string(diagnostic.rule.name);
  json.key("level").string(level_of(diagnostic, "error", "warning", "note"));
  write_text_member(json, "message", sarif_message(diagnostic));
  json.key("locations").array([&] {
    json.object([&] { write_sarif_place(json, diagnostic.location, root); });
  });
  std::size_t related_id = 0;
  json.key("relatedLocations").objects_of(diagnostic.related, [&](const Diagnostic::Related& related) {
    json.key("id").number(related_id++);
    write_text_member(json, "message", sarif_text(related.message));
    if (related.location.file) write_sarif_place(json, related.location, root);
  });
  json.key("partialFingerprints").object([&] {
    const std::string name = namer.next(diagnostic, join_paths(root, diagnostic.location.file->path()));
    json.key("headwater/v1").string(name);
    json.key("primaryLocationLineHash").string(name);  // The only one that GitHub reads.
  });
}

}  // namespace

void write_sarif(std::ostream& out, std::span<const Diagnostic> diagnostics, std::string_view root) {
  std::set<std::string_view> rules;
  for (const Diagnostic& diagnostic : diagnostics) rules.insert(diagnostic.rule.name);

  JsonWriter json(out, 5);
  FindingNamer namer;
  const auto write_driver = [&] {
    json.key("name").string("headwater");
    json.key("version").string(HEADWATER_VERSION);
    json.key("rules").objects_of(rules, [&](std::string_view rule) { write_sarif_rule(json, rule); });
  };
  const auto write_run = [&] {
    json.key("tool").object([&] { json.key("driver").object(write_driver); });
    json.key("columnKind").string("unicodeCodePoints");
    json.key("results").objects_of(diagnostics, [&](const Diagnostic& diagnostic) {
      write_sarif_result(json, diagnostic, root, namer);
    });
  };
  json.object([&] {
    json.key("$schema").string(kSarifSchema);
    json.key("version").string("2.1.0");
    json.key("runs").array([&] { json.object(write_run); });
  });
}

void write_github_annotations(std::ostream& out, std::span<const Diagnostic> diagnostics,
                              std::string_view root) {
  const auto escaped = [](std::string_view text, std::string_view special) {
    return printable(percent_encoded(text, [&](char c) { return special.contains(c); }));
  };
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location& location = diagnostic.location;
    const Position start = location.start();
    const Position end = location.end();
    std::string message = with_help(diagnostic, "\nhelp: ");
    for (const auto& [note, place] : diagnostic.related) {
      message += "\nnote: " + note;
      if (place.file)
        message += formatted(" ({}:{})", join_paths(root, place.file->path()), place.start().line);
    }
    // GitHub takes columns only for an annotation on one line.
    const std::string columns =
        start.line == end.line ? formatted(",col={},endColumn={}", start.column, end.column) : "";
    out << formatted("::{} file={},line={},endLine={}{},title={}::{}\n",
                     level_of(diagnostic, "error", "warning", "notice"),
                     escaped(join_paths(root, location.file->path()), "%\r\n:,"), start.line, end.line,
                     columns, diagnostic.rule.name, escaped(message, "%\r\n"));
  }
  constexpr std::size_t kMostShown = 10;
  for (const Severity severity : {Severity::kError, Severity::kWarning}) {
    const auto count = static_cast<std::size_t>(
        std::ranges::count(diagnostics, severity, [](const Diagnostic& each) { return each.rule.severity; }));
    if (count > kMostShown)
      out << formatted(
          "::notice title=headwater::GitHub annotates only the first {} of these {}. The step's log has them "
          "all.\n",
          kMostShown, counted(count, severity_name(severity)));
  }
}

void write_gitlab_report(std::ostream& out, std::span<const Diagnostic> diagnostics, std::string_view root) {
  JsonWriter json(out, 2);
  FindingNamer namer;
  json.objects_of(diagnostics, [&](const Diagnostic& diagnostic) {
    const std::string path = join_paths(root, diagnostic.location.file->path());
    json.key("description").string(with_help(diagnostic, "; "));
    json.key("check_name").string(diagnostic.rule.name);
    json.key("fingerprint").string(namer.next(diagnostic, path));
    json.key("severity").string(level_of(diagnostic, "major", "minor", "info"));
    json.key("location").object([&] {
      json.key("path").string(path);
      json.key("lines").object([&] {
        json.key("begin").number(diagnostic.location.start().line);
        json.key("end").number(diagnostic.location.end().line);
      });
    });
  });
}

}  // namespace headwater::cli
