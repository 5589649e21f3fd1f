#pragma once

#include <span>

#include "base/embedded_file.h"
#include "project/json.h"
#include "project/node.h"

namespace headwater::project {

/// The config that dbt gives a node of this kind when nothing sets any, from config_defaults.json.
const Json& config_defaults(NodeKind kind);

std::span<const EmbeddedFile> embedded_files();

}  // namespace headwater::project
