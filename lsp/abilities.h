#pragma once

#include "lsp/transport.h"

namespace headwater::lsp {

/// What a client says that it can take in our answers.
struct Abilities {
  /// From its ClientCapabilities.
  static Abilities of(const Json& capabilities);

  bool markdown_hover = false;
  bool nested_symbols = false;
  bool parameter_offsets = false;
  bool code_action_literals = false;
  bool creates_files = false;
  bool renames_files = false;
};

/// The value at a JSON pointer, or null.
const Json& member(const Json& object, const char* pointer);

}  // namespace headwater::lsp
