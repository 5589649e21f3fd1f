#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "engine/plan.h"
#include "engine/session.h"
#include "frontends/dbt/render/render.h"
#include "frontends/dbt/scripts/commands.h"

namespace headwater::dbt {

/// The node that SQL is run for, and its view of the project.
struct Site {
  const engine::Plan& plan;
  const Manifest& manifest;
  const ManifestNode& entry;
  engine::View& view;

  const Project& project() const { return manifest.library().project(); }
  const Adapter& adapter() const { return manifest.library().adapter(); }
  const Node& node() const { return *entry.node; }
  const Discovery& discovery() const { return *entry.discovery; }
  const Json& config() const { return *entry.discovery->config; }
};

using RenderedPtr = std::shared_ptr<const Rendered>;

/// How far a script can be relied on.
struct Certainty {
  /// Why its errors are only warnings; empty if they stand.
  std::string_view doubt;
  /// Whether it has run by the time that the next one does.
  bool always_runs = true;
  /// The project's tables that it finds as an earlier build left them, with columns that we cannot know.
  enum class Stale : std::uint8_t { kNone, kOwnTable, kAll };
  Stale stale = Stale::kNone;
};

/// Binds the statements that run on a node's connection besides its query, each with what the earlier ones
/// declared. A statement that the grammar does not know is passed over.
class Connection {
 public:
  explicit Connection(const Site& site, engine::Session session = {});

  /// The places of the findings are those of the script's map.
  std::vector<engine::Finding> run(const RenderedPtr& script, const Certainty& certainty);
  /// Binds a part of a text as the query that `before` and `after` make of it. Gives the query's columns, or
  /// null if it does not parse.
  semantic::SchemaPtr run_part(const Rendered& text, Span part, std::string_view before,
                               std::string_view after, const Certainty& certainty,
                               std::vector<engine::Finding>& findings);

  /// The node's own table as it is by now, given what it was at the start.
  semantic::SchemaPtr own_table(semantic::SchemaPtr at_start) const;
  void set_own_table(semantic::SchemaPtr schema);
  /// Something that we cannot follow may have changed its columns.
  void doubt_own_table(UnknownReason reason);
  bool has_read_own_table() const { return has_read_own_table_; }

  const engine::Session& session() const { return session_; }
  /// For a change to it.
  engine::Session& declare() {
    has_declared_ = true;
    return session_;
  }
  bool has_declared() const { return has_declared_; }

 private:
  class Run;

  semantic::ObjectName own_name() const;

  const Site& site_;
  engine::Session session_;
  bool has_declared_ = false;
  bool has_read_own_table_ = false;
};

/// Makes warnings of the errors, with a note that says why.
void doubt_errors(std::span<engine::Finding> findings, std::string_view why);

/// The reason of the text's first hole.
std::optional<UnknownReason> first_hole(std::string_view text);

}  // namespace headwater::dbt
