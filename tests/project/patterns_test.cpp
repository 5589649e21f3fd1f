#include <doctest/doctest.h>

#include <initializer_list>
#include <string>

#include "project/path_patterns.h"
#include "project/select/criterion.h"

namespace headwater::project {
namespace {

bool ignores(std::initializer_list<std::string_view> lines, std::string_view path) {
  PathPatterns patterns;
  for (const std::string_view line : lines) patterns.add(line);
  return patterns.matches(path);
}

TEST_CASE("path patterns mean what they do in .gitignore") {
  CHECK(ignores({"*.sql"}, "a/b/c.sql"));
  CHECK(ignores({"old"}, "models/old/c.sql"));
  CHECK_FALSE(ignores({"/old"}, "models/old/c.sql"));
  CHECK_FALSE(ignores({"c.sql/"}, "models/c.sql"));
  CHECK_FALSE(ignores({"models/*.sql"}, "models/old/c.sql"));
  CHECK(ignores({"models/**/c.sql"}, "models/c.sql"));
  CHECK_FALSE(ignores({"*.sql", "!keep_?.sql"}, "keep_é.sql"));
  CHECK_FALSE(ignores({"# c.sql", ""}, "c.sql"));
  CHECK(ignores({"v[0-9].sql"}, "v7.sql"));
}

TEST_CASE("many stars do not take exponential time") {
  CHECK_FALSE(matches_wildcards("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(5000, 'a')));
}

TEST_CASE("a selector's term has graph operators, a method and a value") {
  const Criterion both = parse_criterion("2+config.materialized:table+").value();
  CHECK(both.method == "config.materialized");
  CHECK(both.value == "table");
  CHECK(both.parent_depth == 2);
  CHECK(both.child_depth == Criterion::kAnyDepth);
  CHECK(parse_criterion("models/marts")->method == "path");
  CHECK(parse_criterion("orders.SQL")->method == "file");
  CHECK(parse_criterion("2024_orders")->value == "2024_orders");
  CHECK(parse_criterion("@orders+").error().contains("both `@` and a final `+`"));
  CHECK(parse_criterion("tag:").error().contains("names nothing"));
}

}  // namespace
}  // namespace headwater::project
