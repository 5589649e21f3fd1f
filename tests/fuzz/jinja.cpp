// A template, rendered with macros and unknown values.

#include "base/text.h"
#include "tests/fuzz/fuzz.h"
#include "tests/jinja/fixture.h"

namespace headwater {

void fuzz(std::string_view input) {
  if (find_invalid_utf8(input)) return;  // Such a file is refused before any parser sees it.
  jinja::Fixture fixture(
      "{% macro twice(x, by=2) %}{{ x }} * {{ by }}{{ caller() if caller }}{% endmacro %}");
  const jinja::Rendering rendering = fixture.render(std::string(input));
  if (rendering.error) return;
  const Location origin = rendering.map.origin_of(span_at(0, rendering.text.size())).location;
  require(!origin.file || origin.file->whole().contains(origin.span),
          "the source map points outside the file");
}

}  // namespace headwater
