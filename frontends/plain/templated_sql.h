#pragma once

#include <expected>
#include <optional>

#include "engine/bound_sql.h"
#include "project/json.h"

namespace headwater::plain {

/// Renders the Jinja of a file, as a scheduler such as Airflow would. A name has its value in `vars`, or else
/// an unknown one. Nothing if the file has no tag, as opposed to an array such as `'{{1,2}}'`. It fails for a
/// template that cannot be rendered, which the tool that runs it may well manage.
std::optional<std::expected<engine::RenderingPtr, Diagnostic>> render_script(const SourceFilePtr& file,
                                                                             const project::Json& vars);

}  // namespace headwater::plain
