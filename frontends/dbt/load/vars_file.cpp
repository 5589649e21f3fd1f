#include "frontends/dbt/load/vars_file.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "project/yaml/reader.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

constexpr std::string_view kVarsFile = "vars.yml";

Location place_of_vars(const YamlDocument& document) {
  const auto entry = std::ranges::find(document.root.entries(), "vars",
                                       [](const YamlEntry& each) { return each.key.text(); });
  return {document.file, entry->key.span()};
}

}  // namespace

JsonPtr read_vars_file(const YamlDocument& project_file, FileCache& files, Findings& findings) {
  if (!files.source().exists(kVarsFile)) return empty_object();
  const std::expected<YamlDocumentPtr, Diagnostic> document = files.read_yaml(kVarsFile);
  if (!document) {
    findings.diagnostics.push_back(document.error());
    return empty_object();
  }
  // The file declares no nodes, so a fault in it excuses no `ref`.
  Findings own;
  YamlReader reader(**document, nullptr, own);
  const YamlNode& vars = reader.mapping(reader.root(), "vars");
  std::ranges::move(own.diagnostics, std::back_inserter(findings.diagnostics));
  if (vars.entries().empty()) return empty_object();

  if (!project_file.root["vars"].entries().empty()) {
    findings.diagnostics.push_back({.rule = rules::kInvalidProject,
                                    .location = place_of_vars(project_file),
                                    .message = formatted("`vars` are set both here and in {}", kVarsFile),
                                    .help = "move them all into one of the two files",
                                    .related = {{"the others are here", place_of_vars(**document)}}});
  }
  return share(yaml_to_vars(vars));
}

}  // namespace headwater::dbt
