#pragma once

#include <iosfwd>

#include "engine/options.h"

namespace headwater::lsp {

/// Speaks LSP 3.17 until `exit` or the end of the input. The client's `initializationOptions` override
/// `options`. Tells whether the client had asked for a shutdown.
///
/// If work is still under way a moment after that, it ends the process, with the status that LSP prescribes.
bool serve(std::istream& in, std::ostream& out, engine::Options options);

}  // namespace headwater::lsp
