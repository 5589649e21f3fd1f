#pragma once

#include <functional>

#include "lsp/features.h"
#include "lsp/request_queue.h"
#include "lsp/workspace.h"

namespace headwater::lsp {

/// Notes the documents and revisions as they are now, and gives the work that answers the request from them.
/// Throws if the parameters name no document.
RequestQueue::Work prepare_answer(const Workspace& workspace, Client& client, Encoding encoding,
                                  Abilities abilities, const Feature& feature, Json id, Json params);

/// Runs `work`, and turns what it throws into the error for the client.
std::optional<RequestError> catch_errors(const std::function<void()>& work);

}  // namespace headwater::lsp
