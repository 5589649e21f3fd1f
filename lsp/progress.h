#pragma once

#include <functional>
#include <string>

#include "engine/options.h"
#include "lsp/transport.h"

namespace headwater::lsp {

/// Shows the work's progress in the editor, if that agrees. The work does not wait for it to.
void with_progress(Client& client, const std::string& root, const engine::Progress& progress,
                   const std::function<void()>& work);

}  // namespace headwater::lsp
