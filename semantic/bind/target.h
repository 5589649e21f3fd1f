#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "parser/ast_statement.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// The table that a statement changes, and what it writes into each column.
class Target {
 public:
  Target(Context& context, const ast::TableName& table);

  const Source& source() const { return source_; }

  /// Nothing if there is no such column, which is reported.
  std::optional<Slot> find(const ast::Identifier& name);
  void write(const Slot& column, const Value& value, Span span);
  /// Writes a row into the columns named or, with none, into the table's own in order. `skipped` are left out
  /// of those.
  void write_row(ast::List<ast::Identifier> names, const Relation& row, Span span,
                 std::span<const Name> skipped = {});
  void write_by_name(const Relation& row, bool must_exist);

  /// The columns that were written.
  Relation finish();

 private:
  struct Written {
    Slot slot;
    std::vector<Edge> edges;
  };

  std::optional<Slot> lookup(Name name, Span span);
  void write_unplaced(const Slot& column, const Relation& row, Span span);

  Context& context_;
  Source source_;
  std::vector<Written> written_;
  std::unordered_map<Name, std::size_t> positions_;
  std::vector<OpenPart> parts_;
  bool has_wrong_count_ = false;
};

}  // namespace headwater::semantic::binder
