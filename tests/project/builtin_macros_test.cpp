#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "base/disk_files.h"
#include "base/format.h"
#include "base/text.h"
#include "project/render/render.h"
#include "tests/project/fixture.h"

namespace headwater::project::testing {
namespace {

class NoSchemas final : public Upstream {
 public:
  semantic::SchemaPtr schema_of(Name /*id*/) override { return nullptr; }
};

std::string without_space(std::string text) {
  std::erase_if(text, is_space);
  return text;
}

std::string render_call(std::string_view dialect, std::string_view call) {
  const auto library = std::make_shared<const Library>(
      load({{"models/call.sql", formatted("{{{{ dbt.{} }}}}", call)}}, {.dialect = std::string(dialect)}));
  const Node& node = *library->project().nodes.front();
  const std::vector<DiscoveryPtr> discoveries = {discover(*library, node, node.sql)};
  const Manifest manifest(library, discoveries);
  NoSchemas upstream;
  const Rendered rendered = render(manifest, manifest.nodes().front(), *discoveries.front(), upstream,
                                   TableState::kAbsent, discoveries.front()->now);
  return rendered.diagnostics.empty() ? rendered.text : "refused";
}

TEST_CASE("the cross-database macros give the SQL that each adapter's own give") {
  const SourceFilePtr file = disk_files(".")->read("tests/project/builtin_macros.txt").value();
  std::string_view call;
  int checked = 0;
  for (const std::string_view line : split(file->text(), '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    if (!line.starts_with(' ')) {
      call = line;
      continue;
    }
    const std::string expected(line.substr(line.find(':') + 1));
    for (const std::string_view dialect : split_words(line.substr(0, line.find(':')))) {
      INFO(formatted("{} on {}", call, dialect));
      CHECK(without_space(render_call(dialect, call)) == without_space(expected));
      ++checked;
    }
  }
  CHECK(checked > 400);
}

}  // namespace
}  // namespace headwater::project::testing
