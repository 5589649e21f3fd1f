#pragma once

#include <cstddef>
#include <span>
#include <variant>

#include "parser/ast_expr.h"
#include "semantic/bind/find.h"

namespace headwater::semantic::binder {

/// What a dotted name in an expression means. It points into the scopes in which it was looked up.
struct NameTarget {
  struct Column {
    const Source* source = nullptr;
    const Slot* slot = nullptr;
  };
  /// A column that one of some sources may have without listing it.
  struct Unlisted {
    std::span<const Source> sources;
    Likelihood likelihood = Likelihood::kLikely;
    bool is_only_reading = false;  ///< No select alias has the name.
    bool may_be_foreign = false;   ///< An outer query or a hidden select item may have the name too.
  };
  struct Alias {
    std::size_t item = 0;
  };
  /// A select alias, unless one of the open sources has such a column.
  struct AliasOrUnlisted {
    std::size_t item = 0;
    std::span<const Source> sources;
  };
  /// A select alias that FROM reads, so that its item is not bound yet. An open source may have the name too.
  struct LaterAlias {
    const ast::SelectItem* item = nullptr;
    std::span<const Source> sources;
  };
  /// A source by its own name: its whole row, or the element of the array that it reads.
  struct Row {
    const Source* source = nullptr;
    bool may_be_column = false;  ///< An open source may have the name too.
  };
  struct LambdaParameter {
    const Slot* slot = nullptr;
  };
  /// A value that the engine provides, such as a pseudo-column or `current_date`.
  struct BuiltIn {
    Type type;
    bool is_variable = false;  ///< Of a script, and so the same in every row.
  };
  /// What a hole may define.
  struct Hidden {
    UnknownReason reason{};
  };
  struct Ambiguous {
    Matches matches;
  };
  /// The `qualifier` lacks the column or, if there is none, nothing has the name.
  struct Missing {};

  std::variant<Missing, Column, Unlisted, Alias, AliasOrUnlisted, LaterAlias, Row, LambdaParameter, BuiltIn,
               Hidden, Ambiguous>
      what;
  std::size_t length = 1;             ///< How many parts of the name say this. The rest are fields.
  std::size_t depth = 0;              ///< How many scopes further out it lies.
  const Source* qualifier = nullptr;  ///< The source that the parts before the column name.
};

/// It changes and reports nothing: `read_name` acts on the answer. No part of `path` is a hole or empty.
NameTarget lookup(const Context& context, const Scope& scope, ast::Path path);

/// Whether the name is certainly a column, a visible alias or a lambda's parameter.
bool is_certain_name(const Context& context, const Scope& scope, const ast::Identifier& name);
/// Whether it is that, or may be a column of an open source.
bool may_be_name(const Context& context, const Scope& scope, const ast::Identifier& name);

}  // namespace headwater::semantic::binder
