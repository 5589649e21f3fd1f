#include "cli/finding_json.h"

namespace headwater::cli {
namespace {

void write_place(JsonWriter& json, const Location& location) {
  json.key("file").string(location.file->path());
  json.key("line").number(location.start().line);
  json.key("column").number(location.start().column);
  json.key("end_line").number(location.end().line);
  json.key("end_column").number(location.end().column);
}

}  // namespace

void write_finding(JsonWriter& json, const Diagnostic& finding) {
  json.key("rule").string(finding.rule.name);
  json.key("severity").string(severity_name(finding.rule.severity));
  json.key("message").string(finding.message);
  json.key("help").string_or_null(finding.help);
  write_place(json, finding.location);
  json.key("related").objects_of(finding.related, [&](const Diagnostic::Related& related) {
    json.key("message").string(related.message);
    write_place(json, related.location.file ? related.location : finding.location);
  });
}

}  // namespace headwater::cli
