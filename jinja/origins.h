#pragma once

#include "jinja/renderer.h"

namespace headwater::jinja {

/// For a callable: the text of one of its arguments, with the way back to where its parts were written. A
/// part that does not know its origin leads to the call.
Rendering with_origins(const Renderer& renderer, const Value& value);

}  // namespace headwater::jinja
