#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "lint/rules.h"
#include "lint/sql/check.h"
#include "lint/sql/joined_rows.h"
#include "lint/sql/keys.h"

namespace headwater::lint {
namespace {

/// Why a select gives the same row of one source several times.
struct FanOut {
  Index repeated;  ///< Sources.
  Index repeating;
  const semantic::Key* key;
  std::vector<Name> joined_on;
};

/// The columns of one select that an aggregate reads, and those that are the same within each group.
struct Reading {
  std::vector<Column> measured;
  std::vector<Column> grouped;
};

bool ends_with_any(Name column, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings,
                             [&](std::string_view ending) { return column.text().ends_with(ending); });
}

bool is_named_as_id(Name column) {
  return column == "id" || ends_with_any(column, {"_id", "_key", "_sk", "_fk"});
}

bool is_named_as_instant(Name column) { return ends_with_any(column, {"timestamp", "_time", "_at"}); }

std::string listed(std::span<const Name> columns) {
  std::vector<std::string> names;
  for (const Name column : columns) names.push_back(formatted("`{}`", column.text()));
  return join(names, " and ");
}

class FanOutSearch {
 public:
  FanOutSearch(const Statement& statement, KeyFinder& keys) : statement_(statement), keys_(keys) {}

  std::optional<FanOut> find(const Query& select, const Reading& reading, int depth = 0) {
    const auto has_other_source = [&](Column column) {
      return column.source != reading.measured.front().source;
    };
    if (reading.measured.empty() || std::ranges::any_of(reading.measured, has_other_source))
      return std::nullopt;
    const Index source = reading.measured.front().source;
    if (select.sources.size() > 1) return find_in_join(select, source, reading);

    // The join may be in a CTE, if nothing in between can have picked rows.
    const Query* const body = statement_.body_of(source);
    if (body == nullptr || select.where != kNone || depth > kMaxFollowedDepth || !keeps_every_row(*body))
      return std::nullopt;
    Reading inner;
    if (!follow(*body, reading.measured, inner.measured) || !follow(*body, reading.grouped, inner.grouped))
      return std::nullopt;
    return find(*body, inner, depth + 1);
  }

 private:
  /// Whether a join on these columns is likely to find several rows. Several columns beside the key are more
  /// likely the natural key that it was made from.
  bool finds_several(Index source, const semantic::Key& key, std::span<const Name> joined_on) const {
    const auto is_in_key = [&](Name column) { return std::ranges::contains(key.columns, column); };
    if (joined_on.empty() || !std::ranges::all_of(joined_on, is_in_key)) return joined_on.size() == 1;
    return std::ranges::any_of(key.columns, [&](Name column) {
      return !std::ranges::contains(joined_on, column) && tells_rows_apart(source, column);
    });
  }

  /// A flag or an amount is in a GROUP BY only to be carried along.
  bool tells_rows_apart(Index source, Name column) const {
    using semantic::TypeKind;
    if (is_named_as_id(column) ||
        ends_with_any(column, {"date", "day", "week", "month", "year", "_at", "number"}))
      return true;
    return std::ranges::any_of(statement_.detail.sources[source].columns, [&](Index each) {
      const semantic::Type type = statement_.detail.definitions[each].type;
      const bool is_whole =
          type.kind() == TypeKind::kInteger ||
          (type.kind() == TypeKind::kDecimal && std::ranges::contains(type.parameters(), 0));
      return statement_.name_of(each) == column &&
             (is_whole || (type.kind() >= TypeKind::kText && type.kind() <= TypeKind::kUuid));
    });
  }

  static bool keeps_every_row(const Query& query) {
    return query.kind == ast::QueryKind::kSelect && !query.grouped && !query.distinct &&
           query.distinct_on.empty() && query.qualify == kNone && query.limit == kNone;
  }

  /// From the output columns of `body` to those that they read.
  bool follow(const Query& body, std::span<const Column> outputs, std::vector<Column>& columns) const {
    return std::ranges::all_of(outputs, [&](Column column) {
      const std::optional<std::size_t> position = statement_.position_in(body, column.name);
      const Output output = position ? statement_.output_of(body, *position) : Output();
      if (output.column) columns.push_back(*output.column);
      return output.column ||
             (output.expression != kNone && !has_window(statement_.expression(output.expression)) &&
              statement_.collect_columns(body, statement_.expression(output.expression), columns));
    });
  }

  /// A window is the usual way to share a value out among its copies.
  bool has_window(const Expression& value) const {
    return value.windowed || std::ranges::any_of(value.children, [&](Index each) {
             return has_window(statement_.expression(each));
           });
  }

  std::optional<FanOut> find_in_join(const Query& select, Index source, const Reading& reading) {
    const JoinedRows rows(statement_, keys_, select);
    if (!rows.is_understood()) return std::nullopt;
    const JoinedRows::Fixed by_row = rows.close({.rows = {source}});
    const JoinedRows::Fixed in_group = rows.close({.rows = {source}, .columns = reading.grouped});
    for (const Index other : rows.sources()) {
      if (std::ranges::contains(in_group.rows, other)) continue;
      // `from items join products` looks a price up for each item, and means to count it each time.
      const bool looks_up = std::ranges::contains(rows.close({.rows = {other}}).rows, source);
      if (other < source && looks_up) continue;
      std::vector<Name> joined_on = rows.joined_columns(other, by_row);
      // A join on a name or a time, to nothing known to be a key, is mostly on a second key that nobody
      // declared.
      const bool joins_on_key = looks_up && !keys_.of_source(source).empty() &&
                                std::ranges::none_of(joined_on, is_named_as_instant);
      if (!joins_on_key && !std::ranges::all_of(joined_on, is_named_as_id)) continue;
      for (const semantic::Key& key : keys_.of_source(other)) {
        if (rows.is_grain(other, key) && finds_several(other, key, joined_on))
          return FanOut{source, other, &key, std::move(joined_on)};
      }
    }
    return std::nullopt;
  }

  const Statement& statement_;
  KeyFinder& keys_;
};

void report(const Statement& statement, const Expression& aggregate, const FanOut& fan_out) {
  const auto name_of = [&](Index source) {
    const Detail::Source& record = statement.detail.sources[source];
    const Name name = record.definition == kNone ? record.name.lower() : statement.name_of(record.definition);
    return name.empty() ? "the subquery" : formatted("`{}`", name.text());
  };
  statement.report(
      {.rule = rules::kJoinFanOut,
       .span = aggregate.span,
       .message = formatted("{} counts a row of {} once for each match in {}", statement.code(aggregate.span),
                            name_of(fan_out.repeated), name_of(fan_out.repeating)),
       .help = formatted("aggregate {} by {} before the join", name_of(fan_out.repeating),
                         listed(fan_out.joined_on)),
       .notes = {{formatted("this has a row for each {}, but is joined on {}", listed(fan_out.key->columns),
                            listed(fan_out.joined_on)),
                  statement.detail.sources[fan_out.repeating].span}}});
}

/// The select that has this source.
const Query* owner_of(const Statement& statement, Index source) {
  const auto found = std::ranges::find_if(statement.detail.queries, [&](const Query& query) {
    return std::ranges::contains(query.sources, source);
  });
  return found == statement.detail.queries.end() ? nullptr : &*found;
}

Index first_source(const Statement& statement, const Expression& value) {
  if (value.kind == ast::ExprKind::kColumnRef) return value.source;
  for (const Index child : value.children) {
    if (const Index source = first_source(statement, statement.expression(child)); source != kNone)
      return source;
  }
  return kNone;
}

}  // namespace

void check_join_fan_out(const Statement& statement, KeyFinder& keys) {
  if (std::ranges::none_of(statement.detail.queries,
                           [](const Query& query) { return query.sources.size() > 1; }))
    return;
  std::vector<Index> reported;
  for (const Expression& call : statement.detail.expressions) {
    if (!call.aggregate || call.distinct ||
        (call.name != "sum" && call.name != "avg" && call.name != "count"))
      continue;
    const Query* const select = owner_of(statement, first_source(statement, call));
    if (select == nullptr) continue;
    Reading reading;
    const auto add_group_key = [&](Index key) {
      return statement.collect_columns(*select, statement.expression(key), reading.grouped);
    };
    if (!statement.collect_columns(*select, call, reading.measured) ||
        !std::ranges::all_of(select->group_keys, add_group_key))
      continue;
    const std::optional<FanOut> fan_out = FanOutSearch(statement, keys).find(*select, reading);
    // One join is one mistake, however many aggregates it spoils.
    if (!fan_out || std::ranges::contains(reported, fan_out->repeating)) continue;
    reported.push_back(fan_out->repeating);
    report(statement, call, *fan_out);
  }
}

}  // namespace headwater::lint
