#pragma once

#include "frontends/dbt/hooks.h"
#include "frontends/dbt/render/render_hook.h"
#include "frontends/dbt/scripts/connection.h"

namespace headwater::dbt {

/// What the SQL around a node has to report.
struct ScriptFindings {
  std::vector<engine::Finding> findings;
  std::vector<UnsetVariable> unset_variables;
};

/// Renders a node's hooks, binds them and the queries of its templates on a connection, and leads the
/// findings to where the user wrote them.
class HookRunner {
 public:
  HookRunner(const Site& site, Connection& connection, ScriptFindings& found)
      : site_(site), connection_(connection), found_(found) {}

  /// Those that the template sent while it was rendered.
  void run_queries(const Rendered& sender, const Certainty& certainty);
  /// `own_schema` is null while the node's table is absent. Tells whether a hook asked about the table.
  bool run_pre_hooks(const semantic::SchemaPtr& own_schema, const Certainty& certainty);
  /// `built` is the table that the node has just stored.
  void run_post_hooks(const semantic::SchemaPtr& built);

  void report(std::vector<engine::Finding> findings);

 private:
  RenderedHook render(const Hook& hook, semantic::SchemaPtr own_schema) const;
  void run(const Hook& hook, Moment moment, RenderedHook rendered, Certainty certainty);
  std::string_view why_doubted(const Hook& hook) const;

  const Site& site_;
  Connection& connection_;
  ScriptFindings& found_;
};

/// Whether dbt runs hooks for such a node.
bool runs_hooks(const ManifestNode& entry);

/// A text that a template made beside its own, with all that the template printed.
RenderedPtr script_of(const Rendered& sender, const engine::Rendering& text);

}  // namespace headwater::dbt
