#include <doctest/doctest.h>

#include <string>

#include "tests/jinja/fixture.h"

namespace headwater::jinja {
namespace {

constexpr std::string_view kMacros = R"(
{% macro cents(column) %}round({{ column }} / hundred){% endmacro %}
{% macro outer() %}[{{ cents('x') }}]{% endmacro %}
{% macro padded() %}   left_side
right_side  {% endmacro %}
{% macro wrap() %}({{ caller() }}){% endmacro %}
{% macro pass(value) %}{{ return(value) }}{% endmacro %}
{% macro read(name) %}select * from {{ table(name) }}{% endmacro %}
)";

struct Rendered {
  explicit Rendered(const std::string& text) : source(text), rendering(fixture.render(text)) {
    REQUIRE(!rendering.error);
  }

  /// Of the last place where `part` stands in the rendered text.
  Origin origin(std::string_view part) const {
    REQUIRE(rendering.text.contains(part));
    return rendering.map.origin_of(span_at(rendering.text.rfind(part), part.size()));
  }
  std::string written(std::string_view part) const { return std::string(origin(part).location.text()); }
  std::uint32_t offset(std::string_view part) const { return static_cast<std::uint32_t>(source.find(part)); }

  Fixture fixture{std::string(kMacros)};
  std::string source;
  Rendering rendering;
};

TEST_CASE("literal text maps one to one, after loops, stripped space and non-ASCII text") {
  const Rendered model("{% for n in range(3) -%}\n  'é{{ n }}' as amount,\n{%- endfor %} {# ü #} total");
  for (const std::string_view word : {"amount", "total"}) {
    CHECK(model.origin(word).location.span == span_at(model.offset(word), word.size()));
    CHECK(model.origin(word).is_exact);
    CHECK(model.rendering.map.rendered_offset(model.offset(word)) == model.rendering.text.find(word));
  }
  CHECK(!model.rendering.map.rendered_offset(model.offset("range")));
}

TEST_CASE("a printed value maps to its expression, and a span over several pieces to all of them") {
  const Rendered model("select col_{{ 'a' ~ 1 }}_x from t");
  CHECK(model.written("a1") == "'a' ~ 1");
  CHECK(!model.origin("a1").is_exact);
  CHECK(model.written("col_a1_x") == "col_{{ 'a' ~ 1 }}_x");
  const auto end = static_cast<std::uint32_t>(model.rendering.text.size());
  CHECK(model.rendering.map.origin_of({end, end}).location.span == span_at(model.source.size(), 0));
}

TEST_CASE("macro output maps to the call, and to its place in the innermost macro") {
  const Rendered model("{% set kept = outer() %}select {{ kept }}");
  const Origin origin = model.origin("hundred");
  CHECK(origin.location.text() == "outer()");
  CHECK(origin.macro == "cents");
  CHECK(origin.in_macro.text() == "hundred");
  CHECK(model.origin("x").in_macro.text() == "column");
}

TEST_CASE("origins travel through blocks, callers, returns and the filters that only move text") {
  for (const std::string text : {"{% set q %} needle {% endset %}{{ q | trim }}",
                                 "{% set q %}a\nneedle{% endset %}{{ 'x' ~ pass(q) | indent }}",
                                 "{% set q %}needle{% endset %}{{ ['a', q] | join(', ') }}",
                                 "{% call wrap() %}a needle{% endcall %}"}) {
    INFO(text);
    const Rendered model(text);
    CHECK(model.origin("needle").location.span == span_at(model.offset("needle"), 6));
    CHECK(model.origin("needle").is_exact);
  }
  CHECK(Rendered("{{ padded().strip() }}").origin("left_side").in_macro.text() == "left_side");
  CHECK(Rendered("{{ padded() | upper }}").written("LEFT") == "padded() | upper");
}

TEST_CASE("a hole maps to the condition or the iterable that is unknown") {
  const std::string hole = hole_text(UnknownReason::kWarehouseCall);
  CHECK(Rendered("{% if unknown.a %}x{% endif %}").written(hole) == "unknown.a");
  CHECK(Rendered("{% for row in unknown.rows %}x{% endfor %}").written(hole) == "unknown.rows");
}

TEST_CASE("tagged objects are recorded where they are printed") {
  const Rendered model("{{ table('a') }}, ({{ read('bb') | trim }}), {{ 'x ' ~ table('ccc') }}");
  std::string found;
  for (const auto& [span, tag] : model.rendering.map.tagged()) {
    CHECK(tag == span.in(model.rendering.text));
    found += tag.str() + ";";
  }
  CHECK(found == "a;bb;ccc;");
}

TEST_CASE("an expression leads to all that it printed") {
  const Rendered model("select {{ outer() }} from t");
  CHECK(model.rendering.map.printed_by(model.offset("outer")).value_or(Span()).in(model.rendering.text) ==
        "[round(x / hundred)]");
  CHECK(!model.rendering.map.printed_by(model.offset("from")));
}

}  // namespace
}  // namespace headwater::jinja
