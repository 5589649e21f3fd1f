#pragma once

#include <string>
#include <vector>

#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/render.h"

namespace headwater::dbt {

/// The most queries of one rendering that are checked.
inline constexpr std::size_t kMaxQueries = 200;

/// Notes the SQL that a template sends to the warehouse.
void note_query(const jinja::Call& call, const jinja::Value& sql);
/// Notes the text of `set_sql_header`, since the config holds only its value.
void note_header(const jinja::Call& call, const jinja::Value& sql);

/// The finding for a failure in a template of the node's, which may be a hook.
Diagnostic hook_diagnostic(jinja::Error error, const Project& project, const NodeView& view);

struct RenderedHook {
  Rendered sql;  ///< Its places lie in no file: see `place_in_hook`.
  /// Why the rendering did not get to its end.
  std::optional<UnknownReason> stop;
  std::optional<Diagnostic> error;
  std::vector<Diagnostic> dead_references;
  std::vector<UnsetVariable> unset_variables;
  std::vector<const jinja::Macro*> macros;  ///< All that it named.
};

/// Renders a hook as dbt does when it runs it. `own_schema` is as for `render`.
RenderedHook render_hook(const Manifest& manifest, const ManifestNode& node, std::string hook,
                         semantic::SchemaPtr own_schema, engine::View& view);

}  // namespace headwater::dbt
