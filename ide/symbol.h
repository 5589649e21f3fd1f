#pragma once

#include <optional>
#include <variant>

#include "ide/analysis.h"
#include "ide/template_variables.h"

namespace headwater::ide {

/// A CTE, an alias, a column or a function, as one statement knows it.
struct Local {
  const InspectedStatement* statement;
  resolved::DefinitionId id;

  const resolved::Definition& definition() const { return tree_of(*statement)[id]; }
  bool is_column() const {
    return definition().kind == resolved::Definition::Kind::kColumn ||
           definition().kind == resolved::Definition::Kind::kTableColumn;
  }
};

struct RelationSymbol {
  const lineage::Relation* relation;
};

struct MacroSymbol {
  const jinja::Macro* macro;
};

struct VariableSymbol {
  std::string_view name;
};

struct StarSymbol {
  const InspectedStatement* statement;
  const resolved::Star* star;
};

/// What the text at a cursor stands for. It points into the `Analysis`.
struct Symbol {
  Location location;
  std::variant<Local, lineage::ColumnName, RelationSymbol, MacroSymbol, VariableSymbol, TemplateVariable,
               DocsSymbol, StarSymbol>
      meaning;

  template <typename Meaning>
  const Meaning* as() const {
    return std::get_if<Meaning>(&meaning);
  }
};

/// Of a relation, a macro or a variable of either kind. Else empty.
std::string_view name_of(const Symbol& symbol);

/// Nothing if the snapshot has no relation with that id.
std::optional<Symbol> relation_symbol(Analysis& analysis, const Location& location, Name id);

std::optional<Symbol> symbol_at(Analysis& analysis, const Cursor& cursor);

}  // namespace headwater::ide
