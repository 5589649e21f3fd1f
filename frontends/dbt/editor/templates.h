#pragma once

#include "frontends/dbt/render/manifest.h"
#include "ide/template_support.h"

namespace headwater::dbt {

/// dbt's templates and YAML, for an editor. It is spread over the files of this folder.
class Templates final : public ide::TemplateSupport {
 public:
  explicit Templates(const Manifest& manifest) : manifest_(manifest) {}

  const Node* node(Name id) const override;
  std::vector<const jinja::Macro*> macros() const override;
  std::vector<ide::DocsSymbol> docs_blocks(ide::Analysis& analysis) const override;

  std::vector<CallSite> calls_in(const SourceFile& file) const override;
  std::optional<ide::Symbol> meaning_of(ide::Analysis& analysis, const SourceFilePtr& file,
                                        const CallSite& call) const override;
  std::optional<ide::Symbol> property_at(ide::Analysis& analysis, const ide::Cursor& cursor) const override;
  Location definition_of(const ide::Symbol& symbol) const override;
  const Json* value_of(const ide::VariableSymbol& variable, const SourceFile& file) const override;

  std::vector<std::string> signatures_of(const SourceFile& file, const CallSite& call) const override;
  std::vector<ide::Completion> complete(ide::Analysis& analysis, const ide::Cursor& cursor,
                                        const jinja::ScannedTemplate& scanned) const override;
  std::vector<ide::Completion> complete_table(const ide::Cursor& cursor) const override;

  std::vector<Location> mentions_of(ide::Analysis& analysis,
                                    const lineage::ColumnName& column) const override;
  ide::TextEdit edit_of_mention(ide::Analysis& analysis, const Location& place,
                                std::string_view new_name) const override;
  std::vector<Location> other_mentions(ide::Analysis& analysis, const ide::Symbol& symbol) const override;
  std::string why_not_renamed(const ide::Symbol& symbol, std::string_view new_name) const override;
  std::optional<ide::Symbol> find_symbol(std::string_view name, bool wants_variable) const override;
  void find_unanalysed_uses(const ide::Usages& usages, Name old_name, ide::Analysis& after,
                            ide::Obstacles& obstacles) const override;

  ide::PropertyUpdate update_properties(ide::Analysis& analysis,
                                        const ide::PropertyRequest& request) const override;

  /// For a cursor outside of any tag or call.
  std::vector<ide::Completion> complete_yaml(ide::Analysis& analysis, const ide::Cursor& cursor) const;
  /// The columns of a node, which may be null, each with its type if that is known.
  static std::vector<ide::Completion> complete_column(const ide::Analysis& analysis, const Node* node);

  const Manifest& manifest() const { return manifest_; }
  const Package& package_of(const SourceFile& file) const;
  // These two give null where there is none.
  const Node* referenced_node(const SourceFilePtr& file, const CallSite& call) const;
  const jinja::Macro* called_macro(const SourceFile& file, const CallSite& call) const;
  /// The macro of a generic test, by its name in YAML. It may be null.
  const jinja::Macro* test_macro(std::string_view name) const;

 private:
  const Manifest& manifest_;
};

}  // namespace headwater::dbt
