#pragma once

#include "engine/unit.h"
#include "frontends/dbt/render/manifest.h"

namespace headwater::dbt {

/// Reports what cannot stand in the statement that the adapter writes around the node's text: another
/// statement than a query, a second one, or a `;` where the text is put in brackets.
void check_model_text(const Library& library, const ManifestNode& node, engine::Variant& variant);

}  // namespace headwater::dbt
