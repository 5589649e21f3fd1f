#include "frontends/dbt/load/yaml_shapes.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "base/format.h"
#include "frontends/dbt/release.h"
#include "jinja/template.h"

namespace headwater::dbt {
namespace {

using shape::Fault;

std::unordered_set<std::uint32_t> places_of_errors(const Findings& findings, const SourceFile& file) {
  std::unordered_set<std::uint32_t> places;
  for (const Diagnostic& known : findings.diagnostics) {
    if (known.is_error() && known.location.file && known.location.file->path() == file.path())
      places.insert(known.location.span.begin);
  }
  return places;
}

/// dbt renders the values below a key that it does not know as it does any others, and so without `doc`. It
/// tells a column's description and tests by their place, which such a key has taken from them.
void render_ignored(const YamlDocument& document, const YamlNode& value, const TemplateScope& scope,
                    Findings& findings) {
  const auto render = [&](const YamlNode& text) {
    if (!text.text().contains("doc(") || !jinja::has_template_syntax(text.text())) return;
    Findings found;
    scope(text.text(), {document.file, text.span()}, found);
    findings.take({.diagnostics = std::move(found.diagnostics)});
  };
  render(value);
  for (const YamlNode& item : value.items()) render(item["description"]);
}

/// The fault of a missing value lies at its key.
bool is_null_tests(const Fault& fault, const SourceFile& file) {
  return fault.kind == Fault::Kind::kBadValue && fault.text.empty() && fault.span.in(file.text()) == "tests";
}

void check_file(const YamlDocument& document, std::string_view record, const TemplateScope& scope,
                Findings& findings) {
  for (const auto& [lost, kept] : document.repeated_keys) {
    findings.diagnostics.push_back({.rule = shape::kDuplicateKey,
                                    .location = {document.file, lost},
                                    .message = formatted("dbt ignores this `{}`, since the key comes again",
                                                         lost.in(document.file->text())),
                                    .help = "merge the two, or check their indentation",
                                    .related = {{"this one counts", {document.file, kept}}}});
  }
  if (document.root.entries().empty()) return;
  std::vector<Fault> faults =
      shape::validate(document.root, *shape::find_record(record), rendering_host(document, scope));
  if (scope.release != nullptr && scope.release->takes_null_tests)
    std::erase_if(faults, [&](const Fault& fault) { return is_null_tests(fault, *document.file); });
  if (faults.empty()) return;
  const std::unordered_set<std::uint32_t> taken = places_of_errors(findings, *document.file);
  for (Fault& fault : faults) {
    if (taken.contains(fault.span.begin) ||
        (fault.kind == Fault::Kind::kMissingKey && taken.contains(fault.mapping.begin)))
      continue;
    if (fault.ignored != nullptr && record == "property_file")
      render_ignored(document, *fault.ignored, scope, findings);
    // Nodes may be declared below a key that is refused.
    if (fault.is_error && fault.kind == Fault::Kind::kUnknownKey)
      findings.broken_files.push_back(document.file);
    const Location location{document.file, fault.span};
    findings.diagnostics.push_back(shape::to_diagnostic(std::move(fault), rules::kInvalidProject, location));
  }
}

void check_defaults_come_last(const YamlDocument& document, const YamlNode& function, Findings& findings) {
  const auto has_default = [](const YamlNode& argument) { return !argument["default_value"].is_null(); };
  const std::span<const YamlNode> arguments = function["arguments"].items();
  const auto first_default = std::ranges::find_if(arguments, has_default);
  const auto required = std::find_if_not(first_default, arguments.end(), has_default);
  if (required == arguments.end() || !(*required)["name"].is_scalar()) return;
  findings.diagnostics.push_back(
      {.rule = rules::kInvalidProject,
       .location = {document.file, (*required)["name"].span()},
       .message = formatted("`{}` has no `default_value`, but follows an argument that has one",
                            (*required)["name"].text())});
}

/// Null if the file is absent, or has been reported as unreadable.
YamlDocumentPtr check_if_there(const std::string& path, std::string_view record, const TemplateScope& scope,
                               FileCache& files, Findings& findings) {
  YamlDocumentPtr document = files.source().exists(path) ? files.read_yaml(path).value_or(nullptr) : nullptr;
  if (document) check_file(*document, record, scope, findings);
  return document;
}

void check_package_lists(const std::string& folder, const TemplateScope& scope, FileCache& files,
                         Findings& findings) {
  const YamlDocumentPtr packages =
      check_if_there(join_paths(folder, "packages.yml"), "packages_file", scope, files, findings);
  const YamlDocumentPtr dependencies =
      check_if_there(join_paths(folder, "dependencies.yml"), "dependencies_file", scope, files, findings);
  if (!packages || !dependencies) return;
  const YamlEntry* const first = shape::find_entry(packages->root, "packages");
  const YamlEntry* const second = shape::find_entry(dependencies->root, "packages");
  if (first == nullptr || second == nullptr) return;
  findings.diagnostics.push_back({.rule = rules::kInvalidProject,
                                  .location = {dependencies->file, second->key.span()},
                                  .message = "`packages` cannot be set both here and in packages.yml",
                                  .related = {{"the other list", {packages->file, first->key.span()}}}});
}

}  // namespace

shape::Host rendering_host(const YamlDocument& document, const TemplateScope& scope) {
  return {.render = [&](const YamlNode& scalar) {
    Findings ignored;
    return scope(scalar.text(), {document.file, scalar.span()}, ignored);
  }};
}

void check_property_file(const YamlDocument& document, const TemplateScope& scope, Findings& findings) {
  check_file(document, "property_file", scope, findings);
  for (const YamlNode& function : document.root["functions"].items())
    check_defaults_come_last(document, function, findings);
}

void check_project_files(std::span<const PackageLayout> layouts, const TemplateScope& scope, FileCache& files,
                         Findings& findings) {
  for (const PackageLayout& layout : layouts) {
    check_file(*layout.document, "project_file", scope, findings);
    check_package_lists(layout.folder, scope, files, findings);
  }
  check_if_there("selectors.yml", "selectors_file", scope, files, findings);
}

}  // namespace headwater::dbt
