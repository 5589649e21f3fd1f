#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "base/format.h"
#include "project/yaml/document.h"
#include "project/yaml/values.h"

namespace headwater::project {
namespace {

/// The document as JSON, or its fault.
std::string read(std::string text) {
  const auto document = parse_yaml(make_source_file("a.yml", std::move(text)));
  if (document) return yaml_to_json((*document)->root).dump();
  return formatted("{} at {}: {}", document.error().rule.name, document.error().location.start().line,
                   document.error().message);
}

// The values are those of PyYAML's `safe_load`, which dbt uses.

TEST_CASE("scalars are read by YAML 1.1") {
  CHECK(read("[yes, Off, tRue, y, ~, Null, 'no']") == R"([true,false,"tRue","y",null,null,"no"])");
  CHECK(read("[010, 09, 0x1F, 1_000, 1:30, -2, 1.5, 1e3, 1.0e+3, .5]") ==
        R"([8,"09",31,1000,90,-2,1.5,"1e3",1000.0,0.5])");
}

TEST_CASE("own keys win over merged ones, and an earlier merged mapping over a later") {
  CHECK(Json::parse(read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}"))["c"].dump() ==
        R"({"y":1,"z":2,"x":3})");
}

TEST_CASE("a repeated key keeps its first place and its last value") {
  CHECK(read("a: 1\nb: 2\na: 3") == R"({"a":3,"b":2})");
}

TEST_CASE("a byte-order mark and CRLF change nothing") {
  CHECK(read("\uFEFFa: |\r\n  x\r\n  y\r\nb:\r\n") == R"({"a":"x\ny\n","b":null})");
}

TEST_CASE("a plain value in braces may be a URL") {
  CHECK(read("{a: http://b/c?d=e, f: 1}") == R"({"a":"http://b/c?d=e","f":1})");
  CHECK(read("? a\n: [why ? so?, '?', ?b]") == R"({"a":["why ? so?","?","?b"]})");
}

TEST_CASE("words that the library is not shown come back in every kind of scalar") {
  CHECK(read("first key: one two, three\n  four - five # not this\nlast: [six seven, null, null and void]") ==
        R"({"first key":"one two, three four - five","last":["six seven",null,"null and void"]})");
  CHECK(read("block: | # about this\n  one two # three\n    four five\nfolded: >\n  six  seven\n  eight\n") ==
        R"({"block":"one two # three\n  four five\n","folded":"six  seven eight\n"})");
  CHECK(read(R"(quoted: ["say \"one two\"\u00e9 three\nfour", 'it''s five, six'])") ==
        R"({"quoted":["say \"one two\"é three\nfour","it's five, six"]})");
  CHECK(read("one: &first two three\nfour: [five, *first, !!str six seven]") ==
        R"({"one":"two three","four":["five","two three","six seven"]})");
}

TEST_CASE("a fault after long words is reported at its own place") {
  const auto fault =
      parse_yaml(make_source_file("a.yml", "first key: some long words\nsecond key: more words: here"));
  CHECK(fault.error().location.start() == Position{2, 23});
}

TEST_CASE("a scalar's span is its text, also after non-ASCII text") {
  const YamlDocumentPtr document = parse_yaml(make_source_file("a.yml", "größe: &x 'déjà'\nb: € 5")).value();
  CHECK(document->root["größe"].span().in(document->file->text()) == "déjà");
  CHECK(document->root["b"].span().in(document->file->text()) == "€ 5");
}

TEST_CASE("a node's extent is all that it was written with") {
  for (const std::string value : {"plain", "'it''s'", "\"a\n  \\\"b\"", "two\n  lines", "|\n  x\n\n  # y",
                                  ">- # z\n  x\n  y", "null", "[]", "[a, [b], # ]\n  ]", "{a: '}', b: }",
                                  "[a: b]", "- a\n  - [b]", "a: 'b'\n  c: *x", "a:\n  - b: ~"}) {
    const std::string text = "first: &x 1\nkey: &y\n  " + value + "\n# comment\nlast: 2";
    const YamlDocumentPtr document = parse_yaml(make_source_file("a.yml", text)).value();
    CHECK(document->root["key"].extent().in(text) == value);
    CHECK(document->root.extent().in(text) == text);
  }
}

TEST_CASE("a fault is named, at its line") {
  CHECK(read("a:\n\tb: 1\n\tc: [") == "invalid-yaml at 2: YAML cannot be indented with tabs");
  CHECK(read("a: 1\nb: 'open\nc: 2\n") == "invalid-yaml at 2: this quote is never closed");
  CHECK(read("a: 1\nb: {{ var('x') }}") == "invalid-yaml at 2: a key cannot be a list or a mapping");
  CHECK(read("a: *none") == "invalid-yaml at 1: no anchor of this name comes before the alias");
  CHECK(read("a: &a [*a]") == "invalid-yaml at 1: this alias stands for a value that contains it");
  CHECK(read("a: 1\n---\nb: 2").contains("one YAML document"));
}

TEST_CASE("nesting and alias expansion are limited") {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  CHECK(read(nested(kMaxYamlDepth)) == nested(kMaxYamlDepth));
  CHECK(read(nested(kMaxYamlDepth + 1)).starts_with("limit-exceeded"));
  CHECK(read(nested(100'000)).starts_with("limit-exceeded"));

  std::string doubling = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 60; ++level)
    doubling += formatted("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  CHECK(read(doubling).contains("aliases expand to over 16 MiB"));
}

}  // namespace
}  // namespace headwater::project
