#pragma once

#include <optional>
#include <variant>

#include "ide/analysis.h"

namespace headwater::ide {

/// A CTE, an alias, a column or a function, as one statement knows it.
struct Local {
  const InspectedStatement* statement;
  Detail::Index index;

  const Detail::Definition& definition() const { return detail_of(*statement).definitions[index]; }
  bool is_column() const {
    return definition().kind == Detail::Definition::Kind::kColumn ||
           definition().kind == Detail::Definition::Kind::kTableColumn;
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
  const Detail::Star* star;
};

/// What the text at a cursor stands for. It points into the `Analysis`.
struct Symbol {
  Location location;
  std::variant<Local, lineage::ColumnName, RelationSymbol, MacroSymbol, VariableSymbol, StarSymbol> meaning;

  template <typename Meaning>
  const Meaning* as() const {
    return std::get_if<Meaning>(&meaning);
  }
};

std::optional<Symbol> symbol_at(Analysis& analysis, const Cursor& cursor);

}  // namespace headwater::ide
