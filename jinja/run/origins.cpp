#include "jinja/origins.h"

#include "jinja/run/interpreter.h"

namespace headwater::jinja {

Rendering with_origins(const Renderer& renderer, const Value& value) {
  const Interpreter& interpreter = renderer.interpreter();
  Output output = interpreter.new_output();
  output.write(value, interpreter.place());
  SourceMap map = output.map(interpreter.call_site());
  return {.text = output.take_text(), .map = std::move(map)};
}

}  // namespace headwater::jinja
