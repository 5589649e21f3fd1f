#pragma once

#include "engine/plan.h"
#include "frontends/dbt/render/manifest.h"
#include "lineage/setup.h"
#include "project/wordings.h"

// What `headwater diff` compares of a dbt project, besides the queries that this run renders.
namespace headwater::dbt {

lineage::Setups list_setups(const Manifest& manifest, const engine::ResultOf& result_of);

// These serve it.

/// Adds the node's config and hooks, what its contract promises, and when its table has to be made anew.
void add_config(lineage::Setup& setup, const ManifestNode& entry, const project::Wordings& wordings);

/// Of the parts of a template that other targets or variables could bring into play: its conditions on them,
/// and the arms that none of `renderings` has printed. 0 if it has none.
Fingerprint other_branches(const Location& code, std::span<const SourceMap* const> renderings,
                           project::SqlLanguage language, const project::Wordings& wordings);

}  // namespace headwater::dbt
