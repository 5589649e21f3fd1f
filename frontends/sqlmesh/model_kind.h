#pragma once

#include "frontends/sqlmesh/expander.h"
#include "frontends/sqlmesh/header.h"

namespace headwater::sqlmesh {

/// Reads a model's `kind`, and gives the action what follows from it: keys, added columns, checks, or a
/// seed's columns. `kind` may be empty. The action has its declared columns already.
void apply_kind(actions::Action& model, TokenSpan kind, std::vector<std::string> tags, Expander& expander);

}  // namespace headwater::sqlmesh
