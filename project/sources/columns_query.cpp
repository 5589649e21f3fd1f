#include "project/sources/columns_query.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "base/format.h"
#include "base/text.h"

namespace headwater::project {
namespace {

using Within = InformationSchema::Within;
using Stores = InformationSchema::Stores;

/// The names of tables, by the database and schema that a filter has to name. Either may be empty, for any.
using Filters = std::map<std::pair<std::string, std::string>, std::set<std::string>>;

class QueryWriter {
 public:
  explicit QueryWriter(const InformationSchema& view) : view_(view) {}

  void add(const Source& source) {
    const auto& [database, schema, name] = source.address;
    std::string qualifier;
    if (view_.within != Within::kNothing && !database.empty())
      qualifier = quoted(database, view_.quote) + ".";
    if (view_.within == Within::kSchema) qualifier += quoted(schema, view_.quote) + ".";
    const bool filters_database =
        view_.within == Within::kNothing && source.names_database && !view_.address[0].empty();
    views_[qualifier]
          [{filters_database ? folded(database) : "", view_.within == Within::kSchema ? "" : folded(schema)}]
              .insert(folded(name));
  }

  std::string text() const {
    std::vector<std::string> selects;
    selects.reserve(views_.size());
    for (const auto& [qualifier, filters] : views_) selects.push_back(select(qualifier, filters));
    return join(selects, "\nunion all\n") +
           "\norder by table_catalog, table_schema, table_name, ordinal_position\n";
  }

 private:
  std::string folded(const std::string& name) const {
    return view_.stores == Stores::kExact ? name : to_lower(name);
  }

  std::string quoted(std::string_view text, char quote) const {
    const bool is_literal = quote == '\'';
    const bool escapes = is_literal ? view_.escapes_literals : view_.escapes_names;
    std::string result(1, quote);
    for (const char c : text) {
      if (c == quote) result += escapes ? '\\' : quote;
      if (c == '\\' && (escapes || (is_literal && view_.doubles_backslash))) result += '\\';
      result += c == '\n' && escapes ? "\\n" : std::string(1, c);
    }
    return result + quote;
  }

  /// The engine knows more letters than those of ASCII.
  std::string literal(std::string_view name) const {
    const bool is_folded = view_.stores == Stores::kExact || count_code_points(name) == name.size();
    return is_folded ? quoted(name, '\'') : formatted("lower({})", quoted(name, '\''));
  }

  std::string searched(std::size_t part) const {
    const std::string& column = view_.address.at(part);
    return view_.stores == Stores::kAnyCase ? formatted("lower({})", column) : column;
  }

  std::string any_table_of(const std::set<std::string>& names) const {
    std::vector<std::string> listed;
    std::vector<std::string> tests;
    for (const std::string_view name : names) {
      if (view_.has_wildcards && name.ends_with('*')) {
        tests.push_back(
            formatted("starts_with({}, {})", searched(2), literal(name.substr(0, name.size() - 1))));
      } else {
        listed.push_back(literal(name));
      }
    }
    if (!listed.empty()) tests.push_back(formatted("{} in ({})", searched(2), join(listed, ", ")));
    return tests.size() == 1 ? tests.front() : formatted("({})", join(tests, " or "));
  }

  std::string select(const std::string& qualifier, const Filters& filters) const {
    std::vector<std::string> alternatives;
    for (const auto& [place, names] : filters) {
      std::vector<std::string> tests;
      if (!place.first.empty()) tests.push_back(formatted("{} = {}", searched(0), literal(place.first)));
      if (!place.second.empty()) tests.push_back(formatted("{} = {}", searched(1), literal(place.second)));
      tests.push_back(any_table_of(names));
      alternatives.push_back(formatted("({})", join(tests, " and ")));
    }
    std::string condition = join(alternatives, "\n  or ");
    if (!view_.where.empty()) condition = formatted("{} and (\n  {})", view_.where, condition);

    // The count lets the import tell a table that a console's limit on rows has cut short.
    std::vector<std::string> table(view_.address.begin(), view_.address.end());
    std::erase(table, "");
    const std::string count =
        view_.has_windows
            ? formatted(",\n  count(*) over (partition by {}) as column_count", join(table, ", "))
            : "";
    return formatted("select {}{}\nfrom {}{}\nwhere {}", view_.select, count, qualifier, view_.from,
                     condition);
  }

  const InformationSchema& view_;
  std::map<std::string, Filters> views_;  ///< By what qualifies each.
};

}  // namespace

bool can_be_listed(const Source& source, const InformationSchema& view) {
  return !source.address.name.empty() && (view.within != Within::kSchema || !source.address.schema.empty());
}

std::string columns_query(std::span<const Source> sources, const InformationSchema& view) {
  QueryWriter writer(view);
  for (const Source& source : sources) writer.add(source);
  return writer.text();
}

}  // namespace headwater::project
