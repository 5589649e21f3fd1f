#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/plan.h"
#include "ide/completion.h"
#include "ide/properties.h"
#include "ide/rename_checks.h"
#include "ide/symbol.h"

namespace headwater::ide {

/// What a front end tells an editor about the parts of a project that are not SQL: its templates, and the
/// YAML that describes its nodes. A plan offers it as its `editor_support`.
class TemplateSupport : public engine::EditorSupport {
 public:
  /// The enabled node that has this id, or null.
  virtual const project::Node* node(Name id) const = 0;
  /// Those that the user can go to.
  virtual std::vector<const jinja::Macro*> macros() const = 0;
  /// Those of all packages, in the newest text of their files.
  virtual std::vector<DocsSymbol> docs_blocks(Analysis& analysis) const = 0;

  /// In the order of their names. The file need not parse.
  virtual std::vector<CallSite> calls_in(const SourceFile& file) const = 0;
  /// The relation, macro or variable that a call in a template means, at the place where it is named.
  virtual std::optional<Symbol> meaning_of(Analysis& analysis, const SourceFilePtr& file,
                                           const CallSite& call) const = 0;
  /// What the name at a cursor in YAML stands for. The snapshot must hold that file's newest text.
  virtual std::optional<Symbol> property_at(Analysis& analysis, const Cursor& cursor) const = 0;
  /// Of a macro or a variable. It may have no file.
  virtual Location definition_of(const Symbol& symbol) const = 0;
  /// As that file sees it, or null.
  virtual const project::Json* value_of(const VariableSymbol& variable, const SourceFile& file) const = 0;

  virtual std::vector<std::string> signatures_of(const SourceFile& file, const CallSite& call) const = 0;
  /// For a cursor in a tag, or in YAML.
  virtual std::vector<Completion> complete(Analysis& analysis, const Cursor& cursor,
                                           const jinja::ScannedTemplate& scanned) const = 0;
  /// For a cursor after FROM or JOIN: the relations, each with the tag that names it.
  virtual std::vector<Completion> complete_table(const Cursor& cursor) const = 0;

  /// Where the column is named outside of SQL.
  virtual std::vector<Location> mentions_of(Analysis& analysis, const lineage::ColumnName& column) const = 0;
  /// What renaming a column does where it is named. Mostly the name is replaced, but what is only called
  /// after the column, as a measure may be, keeps its name.
  virtual TextEdit edit_of_mention(Analysis& analysis, const Location& place,
                                   std::string_view new_name) const = 0;
  /// Where a model, a macro or a variable is named besides its definition and the calls that mean it.
  virtual std::vector<Location> other_mentions(Analysis& analysis, const Symbol& symbol) const = 0;
  /// Of a macro or a variable. Empty if nothing speaks against it yet.
  virtual std::string why_not_renamed(const Symbol& symbol, std::string_view new_name) const = 0;
  /// The project's own macro of this name or, failing that or if one is wanted, its variable.
  virtual std::optional<Symbol> find_symbol(std::string_view name, bool wants_variable) const = 0;
  /// See the function of this name in rename_checks.h.
  virtual void find_unanalysed_uses(const Usages& usages, Name old_name, Analysis& after,
                                    Obstacles& obstacles) const = 0;

  /// See the function of this name in properties.h. This one does not analyse its result.
  virtual PropertyUpdate update_properties(Analysis& analysis, const PropertyRequest& request) const = 0;
};

}  // namespace headwater::ide
