#pragma once

#include <string_view>

#include "frontends/actions/action.h"
#include "frontends/sqlmesh/library.h"

namespace headwater::sqlmesh {

/// A file at this path needs no `MODEL` block. See `project::Kind`.
inline constexpr std::string_view kSnippetPath = "models/headwater_snippet.sql";

/// The models of a file of SQL: none if it is disabled, and one for each of its blueprints.
void read_model_file(const SourceFilePtr& file, const LibraryPtr& library, actions::ActionFile& result);
/// Those of a file's `@model` decorators that have a literal name.
void read_python_models(const SourceFilePtr& file, const Library& library, actions::ActionFile& result);
/// The tables that external_models.yaml declares.
void read_external_models(const SourceFilePtr& file, const Library& library, actions::ActionFile& result);

}  // namespace headwater::sqlmesh
