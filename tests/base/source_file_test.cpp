#include "base/source_file.h"

#include <doctest/doctest.h>

#include "base/overlay_files.h"

namespace headwater {

TEST_CASE("a byte-order mark and CRLF leave no trace") {
  CHECK(make_source_file("a.sql", "\xEF\xBB\xBFselect\r\n1\r2\r\n")->text() == "select\n1\n2\n");
}

TEST_CASE("columns count code points") {
  const SourceFilePtr file = make_source_file("a.sql", "select\n'né€', x");
  CHECK(file->position_of(static_cast<std::uint32_t>(file->text().find('x'))) == Position{2, 8});
  CHECK(file->position_of(1000) == Position{2, 9});
  CHECK(file->line_span(1).in(file->text()) == "select");
}

TEST_CASE("bytes that are not UTF-8 are refused at their position") {
  const auto file = overlay_files({{"a.sql", "select\n'caf\xE9'"}})->read("a.sql");
  REQUIRE_FALSE(file.has_value());
  CHECK(file.error().message == "the file is not valid UTF-8");
  CHECK(file.error().location.start() == Position{2, 5});
}

TEST_CASE("an overlay adds, replaces and hides files") {
  const auto below = overlay_files({{"m/a.sql", "a"}, {"m/b.sql", "b"}, {"m/.hidden/c.sql", "c"}});
  const auto files =
      overlay_files({{"m/a.sql", "edited"}, {"m/b.sql", std::nullopt}, {"m/n/d.sql", "d"}}, below);
  CHECK(files->list_files("m") == std::vector<std::string>{"m/.hidden/c.sql", "m/a.sql", "m/n/d.sql"});
  CHECK(files->list_files("") == std::vector<std::string>{"m/a.sql", "m/n/d.sql"});
  CHECK(files->list_folders("m") == std::vector<std::string>{"m/n"});
  CHECK(files->read("m/a.sql").value()->text() == "edited");
  CHECK_FALSE(files->exists("m/b.sql"));
}

}  // namespace headwater
