#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "jinja/json.h"
#include "tests/jinja/fixture.h"

namespace headwater::jinja {
namespace {

std::string natively(std::string text) {
  Fixture fixture;
  const auto result = Renderer(fixture).evaluate(Template::from_text(std::move(text)));
  return result ? with_visible_holes(result->repr()) : result.error().message;
}

TEST_CASE("in YAML a lone expression keeps its value, and marked text is read as a literal") {
  CHECK(natively("{{ range(2) | list }}") == "[0, 1]");
  CHECK(natively("{{ 1 }}{{ 2 }}") == "'12'");
  CHECK(natively("{{ '5' }}") == "'5'");
  CHECK(natively("{{ 5 | as_text }}") == "'5'");
  CHECK(natively("{{ '-5' | as_number }}") == "-5");
  CHECK(natively("{% if 1 %}{{ 'False' | as_bool }}{% endif %}") == "False");
  CHECK(natively("{{ \"{'a': [1, None]}\" | as_native }}") == "{'a': [1, None]}");
  CHECK(natively("{{ '1 + 1' | as_native }}") == "'1 + 1'");
  CHECK(natively("{{ 'red' in ['redshift'] | as_bool }}") == "True");
  CHECK(natively("{{ (unknown == 1) | as_bool }}") == "__unknown__");
  CHECK(natively("{{ 'true' | as_bool }}") == "`as_bool` cannot read `true`");
  CHECK(natively("{{ 'True' | as_number }}") == "`as_number` cannot read `True`");
}

TEST_CASE("an error in a macro points at the call, with the macros' lines as related places") {
  Fixture fixture("{% macro a() %}{{ b(0) }}{% endmacro %}\n{% macro b(n) %}{{ 1 / n }}{% endmacro %}");
  const Rendering rendering = fixture.render("select {{ a() }}");
  REQUIRE(rendering.error);
  CHECK(rendering.text == "select ");
  const Diagnostic diagnostic = rendering.error->to_diagnostic();
  CHECK(diagnostic.location.text() == "a()");
  REQUIRE(diagnostic.related.size() == 2);
  CHECK(diagnostic.related[0].message == "in macro `b`");
  CHECK(diagnostic.related[0].location.text() == "1 / n");
  CHECK(diagnostic.related[1].location.text() == "b(0)");
}

TEST_CASE("an error has the narrowest place") {
  const auto place = [](std::string text) {
    return std::string(Fixture().render(std::move(text)).error.value().location.text());
  };
  CHECK(place("{{ 1 + missing.a }}") == "missing");
  CHECK(place("{{ 'a' | uper | trim }}") == "uper");
  CHECK(place("{% for a, b in [[1]] %}{% endfor %}") == "a, b");
  CHECK(place("{% if x %}{% for y in z %}{% endfor %}") == "if");
}

TEST_CASE("a broken macro costs only its callers, and text between macros need not be valid") {
  Fixture fixture("{% macro good() %}ok{% endmacro %}{% #### %}{% macro bad() %}{{ 1 + }}{% endmacro %}");
  CHECK(fixture.render("{{ good() }}").text == "ok");
  const Diagnostic diagnostic = fixture.render("{{ bad() }}").error.value().to_diagnostic();
  CHECK(diagnostic.location.text() == "bad()");
  CHECK(diagnostic.related.at(0).location.text() == "}}");
}

TEST_CASE("a file is cut into its blocks") {
  const BlockFile file = split_blocks(
      make_source_file("a.sql",
                       "{# {% macro no() %} #}{% test positive(model) %}{{ '{% endtest %}' }}{% endtest %}\n"
                       "{% snapshot orders -%} select 1 {%- endsnapshot %}{% macro open() %}"));
  REQUIRE(file.blocks.size() == 2);
  CHECK(Macro(file.blocks[0], Name()).name() == "test_positive");
  CHECK(file.blocks[1].body.text() == "select 1");
  CHECK(file.error.value().location.text() == "open");
}

TEST_CASE("a template can define macros of its own") {
  CHECK(Fixture()
            .render("{% macro f(n) %}{{ n }}{{ mark }}{{ f(n - 1) if n }}{% endmacro %}{% set mark = '.' "
                    "%}{{ f(1) }}")
            .text == "1.0.");
}

TEST_CASE("leniently, whatever is taken from an undefined value is undefined") {
  const Rendering rendering = Fixture().render("[{{ a.b['c'](note(1)).d() }}]", {.lenient_undefined = true});
  CHECK(!rendering.error);
  CHECK(rendering.text == "[]");
}

TEST_CASE("a byte-order mark and CRLF change nothing") {
  CHECK(Fixture().render("\xEF\xBB\xBF{% set a = 'x\r\ny' -%}\r\n{{ a }}\r\nz\r\n").text == "x\ny\nz");
}

TEST_CASE("a private copy can be changed without touching its original") {
  const Value original = parse_json(R"({"a": [1, {"b": 100000000000000000000}]})").value();
  const Value copy = original.private_copy();
  get_item(copy, "a").as_list().emplace_back(2);
  CHECK(dump_json(copy) == R"({"a": [1, {"b": 100000000000000000000}, 2]})");
  CHECK(dump_json(original) == R"({"a": [1, {"b": 100000000000000000000}]})");
}

TEST_CASE("an unknown value survives a trip through JSON") {
  const Value back =
      from_json(to_json(Value::list({Value::unknown(UnknownReason::kUnsetVariable), 1.5, "a"})));
  CHECK(back.as_list().at(0).is_unknown());
  CHECK(with_visible_holes(back.repr()) == "[__unknown__, 1.5, 'a']");
}

}  // namespace
}  // namespace headwater::jinja
