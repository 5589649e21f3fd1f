#include "jinja/limits.h"

#include <doctest/doctest.h>

#include <string>

#include "tests/jinja/fixture.h"

namespace headwater::jinja {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

void check_refused(const std::string& text, std::string_view message, const std::string& macros = {}) {
  const Error error = Fixture(macros).render(text).error.value_or(Error());
  INFO(text.substr(0, 200), " gives: ", error.message);
  CHECK(error.is_limit);
  CHECK(error.message.contains(message));
  CHECK(error.location.file != nullptr);
}

TEST_CASE("deep nesting is refused while parsing") {
  for (const std::string_view opening : {"(", "[", "not ", "-", "f(", "1 if 1 else "})
    check_refused("{{ " + repeated(opening, 100'000) + " }}", "nested more than 200");
  check_refused("{{ 1" + repeated(" | abs", 100'000) + " }}", "nested more than 200");
  check_refused(repeated("{% if 1 %}", 100'000), "nested more than 200");
}

TEST_CASE("runaway recursion is refused") {
  check_refused("{{ f() }}", "macro calls are nested", "{% macro f() %}{{ f() }}{% endmacro %}");
  check_refused("{% for x in [1] recursive %}{{ loop([1]) }}{% endfor %}", "macro calls are nested");
  check_refused("{{ f() }}", "levels in all",
                "{% macro f() %}" + repeated("{% for x in [1] %}", 150) + "{{ f() }}" +
                    repeated("{% endfor %}", 150) + "{% endmacro %}");
  check_refused(
      "{% set ns = namespace(l=[]) %}{% for n in range(100000) %}{% set ns.l = [ns.l] %}{% endfor %}{{ ns.l "
      "}}",
      "a value is nested");
}

TEST_CASE("runaway work is refused") {
  check_refused("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "steps");
  check_refused("{{ modules.itertools.product([0, 1], repeat=61) | list }}", "steps");
  check_refused("{{ modules.re.search('(a+)+$', 'a' * 50 ~ 'b') }}", "gave up");
}

TEST_CASE("runaway sizes are refused") {
  check_refused("{{ 'x' * 10 ** 12 }}", "text grows");
  check_refused("{{ 'x'.center(10 ** 12) }}", "text grows");
  check_refused(
      "{% set ns = namespace(s='x') %}{% for n in range(99) %}{% set ns.s = ns.s ~ ns.s %}{% endfor %}",
      "text grows");
  check_refused("{% set l = [1] %}{% for x in l %}{% do l.append(x) %}{% endfor %}", "collection grows");
  check_refused("{{ 9 ** 99999 }}", "integer grows");
}

TEST_CASE("containers that hold themselves are freed with the renderer") {
  struct Witness final : Object {
    explicit Witness(int& count) : alive(++count) {}
    Witness(const Witness&) = delete;
    ~Witness() override { --alive; }
    std::string_view type_name() const override { return "witness"; }
    int& alive;
  };
  struct Witnesses final : Host {
    Value global(Name name, const Macro* /*within*/) override {
      return name == "witness" ? Value::make<Witness>(alive) : Value();
    }
    int alive = 0;
  } host;
  for (const char* const text : {
           "{% set l = [witness] %}{% do l.append(l) %}",
           "{% set l = [witness] %}{% do l.extend([(l, 1)]) %}",
           "{% set l = [witness] %}{% do l.append(l.append) %}",
           "{% set d = {'w': witness} %}{% do d.update(me=[d]) %}",
           "{% set d = {'w': witness} %}{% do d.setdefault('view', d.values()) %}",
           "{% set ns = namespace(w=witness) %}{% set ns.me = ns %}",
           "{% set l = [witness] %}{% for x in [l] %}{% do l.append(loop) %}{% endfor %}",
       }) {
    CHECK_FALSE_MESSAGE(Renderer(host).render(Template::from_text(text)).error, text);
    CHECK_MESSAGE(host.alive == 0, text);
  }
}

TEST_CASE("long flat templates and deep but finite recursion just work") {
  Fixture fixture("{% macro down(n) %}{% if n %}{{ down(n - 1) }}{% else %}end{% endif %}{% endmacro %}");
  CHECK(fixture.render("{{ down(150) }}").text == "end");
  CHECK(fixture.render("{{ ''" + repeated(" ~ 'a'", 20'000) + " }}").text == repeated("a", 20'000));
  CHECK(fixture.render("{{ ''" + repeated(" + 'a'", 20'000) + " }}").text == repeated("a", 20'000));
  CHECK(fixture.render("{{ 0" + repeated(" or 0", 20'000) + " or 7 }}").text == "7");
  CHECK(fixture.render("{% if 0 %}" + repeated("{% elif 0 %}", 5000) + "{% else %}x{% endif %}").text == "x");
  CHECK(fixture.render("{% for n in range(100000) %}{{ n % 2 }},{% endfor %}").text ==
        repeated("0,1,", 50'000));
}

}  // namespace
}  // namespace headwater::jinja
