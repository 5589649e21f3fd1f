#pragma once

#include <optional>
#include <span>

#include "parser/ast_expr.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

// In find.cpp: the search among sources, which reports and logs nothing.

/// A column, and where it was found.
struct Found {
  Slot slot;
  const Source* source = nullptr;  ///< Null if it may be in more than one.
};

/// The listed columns that have some name.
struct Matches {
  const Source* source = nullptr;
  const Slot* slot = nullptr;
  /// A second one, which makes the name ambiguous.
  const Source* other_source = nullptr;
  const Slot* other = nullptr;
};

enum class Likelihood : std::uint8_t { kLikely, kUnlikely };

/// `name` is as the engine stores it.
bool has_name(const Context& context, const Slot& slot, Name name);
/// The position of the first column that has the name.
std::optional<std::size_t> find_position(const Context& context, const ColumnList& columns, Name name);
/// Those that an expression in `scope.clause` can see.
std::span<const Source> visible_sources(const Context& context, const Scope& scope);
/// Whether `qualifier` names the source. With `loosely`, it may have more parts than FROM gave.
bool is_called(const Context& context, const Source& source, ast::Path qualifier, bool loosely = false);

/// With `qualified`, what only a qualified name can see counts too.
Matches find_listed(const Context& context, std::span<const Source> sources, Name name,
                    bool qualified = false);
/// A column that the sources may have without listing it. Warns at `span` if only a stale catalog allows it.
std::optional<Found> find_unlisted(Context& context, std::span<const Source> sources, Name name, Span span,
                                   Likelihood likelihood, bool qualified = false);
/// Whether `find_unlisted` would find one that is likely.
bool may_have(std::span<const Source> sources, Name name);
/// The column as `scope` sees it: perhaps null by an outer join, and no literal any more.
Slot seen_in(const Context& context, const Scope& scope, const Source* source, const Slot& slot);

// In lookup.cpp.

/// A column, an alias or a lambda's parameter, and any fields after it.
Value read_name(Context& context, Scope& scope, ast::Path parts);
Value read_position(Context& context, Scope& scope, const ast::PositionalRef& ref);
/// The select item at `index` of `owner`, read at `span`. Reports an aggregate or a window that is out of
/// place.
Value read_item(Context& context, Scope& owner, std::size_t index, Span span);
/// Whether the name is certainly a column, a visible alias or a lambda's parameter.
bool is_certain_name(const Context& context, const Scope& scope, const ast::Identifier& name);
/// Whether it is that, or may be a column of an open source.
bool may_be_name(const Context& context, const Scope& scope, const ast::Identifier& name);
/// Notes that `scope` reads one of its own columns, for the check of grouping.
void log_read(Scope& scope, const Value& column);

// In name_errors.cpp. These give what stands in for the name.

Value report_unknown_column(Context& context, Scope& scope, const ast::Identifier& name);
/// For a name that can only be in `sources`. `where` ends the message, as in "in `orders`".
Name report_missing_column(Context& context, std::span<const Source> sources, const ast::Identifier& name,
                           std::string_view where);
void report_unknown_qualifier(Context& context, const Scope& scope, ast::Path qualifier);
void report_ambiguous_column(Context& context, const ast::Identifier& name, const Matches& matches);

}  // namespace headwater::semantic::binder
