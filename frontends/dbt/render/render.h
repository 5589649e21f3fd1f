#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/name.h"
#include "base/source_map.h"
#include "base/unknown.h"
#include "engine/view.h"
#include "frontends/dbt/render/detour.h"
#include "frontends/dbt/render/manifest.h"
#include "frontends/dbt/render/reads.h"
#include "project/unset_variable.h"
#include "semantic/schema.h"

namespace headwater::dbt {

/// A relation that a template turned into text.
struct PrintedRelation {
  std::string text;
  /// Of its node. That may be the rendered node itself and, for a `source` that discovery did not reach, no
  /// parent.
  Name id;
  /// Set in place of `id` for a `ref` or `source` that names no node. That has been reported or excused, so
  /// the table is open and needs no finding.
  std::optional<UnknownReason> missing;
  /// What dbt prints in place of `text`, where that is a call which reads the source's files.
  std::string external_call;
};

/// Its text may hold holes, and the stars of parser/macro_star.h.
struct Rendered : engine::Rendering {
  /// An ephemeral model that the text reads as a CTE.
  struct Ephemeral {
    Name id;
    std::string cte_name;
  };

  /// SQL that the template sends to the warehouse while it is rendered.
  struct Query {
    engine::Rendering sql;
    bool is_certain = true;  ///< False when an unknown condition guards it.
  };

  /// What the node's own table was taken to hold. Null for the state in which it is absent.
  semantic::SchemaPtr own_schema;
  /// Set when the template asked about its own table, so that the other state has to be rendered too.
  bool depends_on_state = false;

  std::vector<PrintedRelation> relations;
  std::vector<Ephemeral> ephemerals;
  std::int64_t now = 0;     ///< What the clock read.
  bool has_raised = false;  ///< The template ended with an error of its own, from `exceptions`.
  /// The blocks that hang on something unknown, and so printed a hole.
  std::vector<Location> forks;
  std::vector<UntakenArm> untaken_arms;
  /// Of a detour: the rendering that it departs from, which is the one to show.
  std::shared_ptr<const Rendered> original;

  std::vector<Query> queries;
  std::vector<std::string> sent;  ///< The texts of those, once they have been checked.
  /// What `set_sql_header` was given.
  std::optional<engine::Rendering> header;
  /// What ran before the text has declared; null for nothing. `run_before` sets it and the next.
  std::shared_ptr<const engine::Session> session;
  bool has_altered_own_table = false;
  /// Of the macros and variables that were read.
  Fingerprint code = 0;

  /// The relation that was printed as the table name at `name`. Null for a name that was written as plain
  /// text: see `Manifest::find_table`.
  const PrintedRelation* relation_at(Span name) const;
};

/// Renders a node that has SQL, with `execute` true, to a variant whose rendering is a `Rendered`. Its
/// findings include those of the discovery. `own_schema` is null while the node's table is absent, and
/// `is_incremental()` follows from that. `now` is one of `clock_readings`. Any number of threads may call
/// this at once.
engine::Variant render(const Manifest& manifest, const ManifestNode& node, semantic::SchemaPtr own_schema,
                       std::int64_t now, engine::View& view, const Detour* detour = nullptr);

/// Whether the text starts with a comma, to go on from the CTEs that dbt puts before it for ephemeral models.
bool continues_ctes(const Rendered& model);

/// The text as `dbt compile` writes it, with ephemeral models as CTEs, and with holes and stars made
/// readable. `rendered` gives an ephemeral model by its id, or null.
std::string compiled_sql(const Rendered& model, const std::function<const Rendered*(Name id)>& rendered);

}  // namespace headwater::dbt
