#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/unknown.h"
#include "semantic/bind/value.h"
#include "semantic/schema.h"

namespace headwater::semantic::binder {

struct Source;

/// A column of a table, a CTE or a subquery.
struct Slot {
  Name name;
  Operand operand;  ///< A literal stays one for as long as a set operation or an INSERT may coerce it.
  FlowId flow = FlowId::kNone;
  DefinitionId definition;
  Fingerprint meaning = 0;
  Place place;
  Span item;  ///< See `OutputColumn::span`.
  StepId step;
  bool any_case = false;
  bool unnamed = false;       ///< The engine made its name up.
  bool is_described = false;  ///< Only a description of an open table says that it exists.
  bool may_be_key = false;    ///< It may be in its table's primary key.

  Type type() const { return operand.type; }
};

/// Columns in order, which can be found by name in constant time.
class ColumnList {
 public:
  static constexpr std::size_t kEnd = SIZE_MAX;

  void add(const Slot& slot);
  /// The last column that has this name in any letter case, or `kEnd`.
  std::size_t find(Name name) const;
  /// The one before it that has, or `kEnd`.
  std::size_t find_before(std::size_t index) const;

  std::size_t size() const { return slots_.size(); }
  const Slot& operator[](std::size_t index) const { return slots_[index]; }
  auto begin() const { return slots_.begin(); }
  auto end() const { return slots_.end(); }
  void reserve(std::size_t count) { slots_.reserve(count); }
  /// Whether two columns have the same name, letter case aside.
  bool has_repeats() const { return has_repeats_; }

 private:
  void link(std::size_t index);
  std::size_t search(std::size_t from, Name key) const;

  std::vector<Slot> slots_;
  std::vector<std::size_t> buckets_;   ///< The last column with each hash.
  std::vector<std::size_t> previous_;  ///< For each column, the one before it in its bucket.
  bool has_repeats_ = false;
};

/// One way in which a relation may have columns that it does not list.
struct OpenPart {
  enum class Kind : std::uint8_t {
    kTable,    ///< They are those of an open table.
    kStale,    ///< They are those that a catalog lacks. Reading one is a warning.
    kRetired,  ///< They are those that a snapshot once had. Reading one is a warning.
    kFields,   ///< They are the fields of `flow`.
    kDerived,  ///< They are computed from `flow` in some way.
    kGuesses,  ///< They can only be among `guesses`.
  };

  Kind kind = Kind::kDerived;
  UnknownReason reason = UnknownReason::kUnsupported;
  StarPass pass;  ///< Says which names it can give, whatever its kind.
  FlowId flow = FlowId::kNone;
  Fingerprint meaning = 0;  ///< Of `flow`.
  const ColumnList* guesses = nullptr;
  Name whole;             ///< For `kFields`: the column that is `flow` itself, should that be no struct.
  bool unlikely = false;  ///< It is only asked for a name that nothing else gives.

  bool opens() const { return !is_doubtful() && kind != Kind::kGuesses; }
  bool is_doubtful() const { return kind == Kind::kStale || kind == Kind::kRetired; }
  /// Keeps the column that would come out as `name` from doing so.
  void exclude(Name name);
};

/// Why the parts make a relation open, if they do.
std::optional<UnknownReason> why_open(std::span<const OpenPart> parts);
/// Whether it is certain that the parts add no column to those that are listed.
bool adds_none(std::span<const OpenPart> parts);

/// What a query or an item of FROM gives.
struct Relation {
  static const ColumnList& no_columns();

  const ColumnList* columns = &no_columns();
  std::vector<OpenPart> parts;
  std::size_t placed = 0;  ///< How many of the first columns are certain to be at their positions.

  FlowId rows = FlowId::kNone;  ///< Its influences.
  Fingerprint rows_meaning = 0;

  Span star;   ///< Stands for each column's `item`, when a lone `*` shares its input's list.
  Name table;  ///< The id, if it is a table.

  ast::SelectAs form = ast::SelectAs::kColumns;

  const std::vector<Source>* piped_tables = nullptr;  ///< Those that the next pipe operator can still name.
  QueryId query;

  std::size_t size() const { return columns->size(); }
  std::optional<UnknownReason> open() const { return why_open(parts); }
  /// Whether `size` is certain, so that a wrong count is an error.
  bool is_counted() const { return adds_none(parts); }
  /// A column, for a set operation or an INSERT to coerce.
  Value value_at(std::size_t index) const;
};

/// A relation of which nothing is known, but that it is computed from `flow`.
Relation unknown_relation(UnknownReason reason, FlowId flow = FlowId::kNone);

/// The column as an expression at `span`, of which nothing is recorded.
Value value_of(const Slot& slot, Span span);

/// Joins the parts that differ only in their exceptions, which would otherwise double with each self-join.
void merge_parts(std::vector<OpenPart>& parts);

}  // namespace headwater::semantic::binder
