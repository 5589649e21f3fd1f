#include <string>
#include <unordered_set>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/render/render.h"
#include "parser/macro_star.h"

namespace headwater::dbt {
namespace {

using Lookup = std::function<const Rendered*(Name id)>;

/// A source is analysed under its name, so that it keeps its columns, and only here becomes the call.
std::string with_external_calls(const Rendered& model) {
  std::string sql;
  std::size_t done = 0;
  for (const SourceMap::Tagged& tagged : model.map.tagged()) {
    const PrintedRelation* const relation = model.relation_at(tagged.span);
    if (relation == nullptr || relation->external_call.empty() || tagged.span.begin < done) continue;
    sql.append(model.text, done, tagged.span.begin - done).append(relation->external_call);
    done = tagged.span.end;
  }
  return sql.append(model.text, done);
}

/// Each model's CTE comes after those that it reads.
void collect_ctes(const Rendered& model, const Lookup& rendered, std::unordered_set<Name>& seen,
                  std::vector<std::string>& ctes) {
  for (const Rendered::Ephemeral& ephemeral : model.ephemerals) {
    const Rendered* body = seen.insert(ephemeral.id).second ? rendered(ephemeral.id) : nullptr;
    if (body == nullptr) continue;
    collect_ctes(*body, rendered, seen, ctes);
    ctes.push_back(formatted(" {} as (\n{}\n)", ephemeral.cte_name, with_external_calls(*body)));
  }
}

std::size_t skip_comments(std::string_view sql, std::size_t at) {
  while (at < sql.size()) {
    const std::string_view rest = sql.substr(at);
    const std::string_view close = rest.starts_with("--") ? "\n" : rest.starts_with("/*") ? "*/" : "";
    if (close.empty() && !is_space(rest.front())) break;
    const std::size_t end = close.empty() ? 1 : rest.find(close, 2);
    at = end == std::string_view::npos ? sql.size() : at + end + close.size();
  }
  return at;
}

/// The end of `keyword`, if it is the next word from `at` on.
std::optional<std::size_t> after_keyword(std::string_view sql, std::size_t at, std::string_view keyword) {
  const std::size_t start = skip_comments(sql, at);
  const std::size_t end = start + keyword.size();
  if (!equals_ignoring_case(sql.substr(start, keyword.size()), keyword)) return std::nullopt;
  if (end < sql.size() && (is_letter(sql[end]) || is_digit(sql[end]) || sql[end] == '_')) return std::nullopt;
  return end;
}

}  // namespace

bool continues_ctes(const Rendered& model) {
  return !model.ephemerals.empty() && model.text.substr(skip_comments(model.text, 0), 1) == ",";
}

std::string compiled_sql(const Rendered& model, const Lookup& rendered) {
  std::unordered_set<Name> seen;
  std::vector<std::string> ctes;
  collect_ctes(model, rendered, seen, ctes);

  std::string sql = with_external_calls(model);
  if (!ctes.empty()) {
    if (const std::optional<std::size_t> with = after_keyword(sql, 0, "with")) {
      sql.insert(after_keyword(sql, *with, "recursive").value_or(*with), join(ctes, ", ") + ", ");
    } else {
      const auto first = static_cast<std::size_t>(trim(sql).data() - sql.data());
      sql.insert(trim(sql).empty() ? 0 : first, "with" + join(ctes, ", ") + " ");
    }
  }
  return with_visible_holes(parser::with_visible_stars(sql));
}

}  // namespace headwater::dbt
