#include "frontends/dbt/load/description_texts.h"

#include <algorithm>
#include <array>

#include "jinja/template.h"

namespace headwater::dbt {
namespace {

constexpr auto kDescribedSections =
    std::to_array<std::string_view>({"models", "seeds", "snapshots", "analyses", "data_tests", "exposures",
                                     "metrics", "semantic_models", "saved_queries"});
/// The lists in an entry whose items have a description too.
constexpr auto kParts =
    std::to_array<std::string_view>({"columns", "arguments", "dimensions", "measures", "entities"});

class DescriptionCheck {
 public:
  DescriptionCheck(const YamlDocument& document, TemplateScope scope, const DocsBlocks& docs,
                   Declarations& declared)
      : document_(document), scope_(std::move(scope)), docs_(docs), declared_(declared) {
    scope_.docs = &docs;
    scope_.is_macro = nullptr;
  }

  void run() {
    const YamlNode& root = document_.root;
    for (const std::string_view section : kDescribedSections) {
      for (const YamlNode& entry : root[section].items()) refuse(entry, faults_of(entry));
    }
    for (const YamlNode& source : root["sources"].items()) {
      const std::vector<Diagnostic> of_source = faults_of(source);
      for (const YamlNode& table : source["tables"].items()) {
        refuse(table, of_source);
        refuse(table, faults_of(table));
      }
    }
    for (const YamlNode& macro : root["macros"].items()) refuse(macro, faults_of(macro));
  }

 private:
  void render(const YamlNode& text, Findings& findings) const {
    if (!jinja::has_template_syntax(text.text()) || docs_.is_one_call(text.text(), scope_.project_name))
      return;
    scope_(text.text(), {document_.file, text.span()}, findings);
  }

  /// A variable without a value is not reported, since nothing that we check depends on it.
  std::vector<Diagnostic> faults_of(const YamlNode& entry) const {
    Findings findings;
    render(entry["description"], findings);
    for (const std::string_view part : kParts) {
      for (const YamlNode& item : entry[part].items()) render(item["description"], findings);
    }
    for (const YamlNode& version : entry["versions"].items())
      findings.take({.diagnostics = faults_of(version)});
    return std::move(findings.diagnostics);
  }

  void refuse(const YamlNode& entry, const std::vector<Diagnostic>& faults) {
    if (faults.empty()) return;
    const auto add = [&](const Location& name, std::vector<Diagnostic>& refusals) {
      if (name.span == entry["name"].span()) refusals.insert(refusals.end(), faults.begin(), faults.end());
    };
    for (Description& description : declared_.descriptions) add(description.location, description.refusals);
    for (Node& node : declared_.nodes) add(node.definition, node.refusals);
    for (Entries::Entry& macro : declared_.entries.macros) add(macro.location, macro.refusals);
  }

  const YamlDocument& document_;
  TemplateScope scope_;
  const DocsBlocks& docs_;
  Declarations& declared_;
};

}  // namespace

void check_description_texts(const YamlDocument& document, const TemplateScope& scope, const DocsBlocks& docs,
                             Declarations& declared) {
  if (jinja::has_template_syntax(document.file->text()))
    DescriptionCheck(document, scope, docs, declared).run();
}

}  // namespace headwater::dbt
