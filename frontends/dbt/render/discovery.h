#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/hash.h"
#include "base/text.h"
#include "engine/front_end.h"
#include "frontends/dbt/render/reads.h"
#include "jinja/template.h"
#include "project/json.h"
#include "project/node.h"
#include "project/unset_variable.h"

namespace headwater::dbt {

/// Where a node's table lies. A part may hold a hole, and is empty where there is none.
struct TablePath {
  std::string database;
  std::string schema;
  std::string identifier;

  Fingerprint fingerprint() const {
    return combine(combine(fingerprint_of(database), fingerprint_of(schema)), fingerprint_of(identifier));
  }
};

/// A `ref` or `source`.
struct Dependency : Reference {
  /// False when an unknown condition guards it, so that dbt may never get there.
  bool is_certain = true;
};

enum class Enabled : std::uint8_t {
  kNo,
  kYes,
  kMaybe,  ///< It depends on something unknown. Such a node is analysed.
};

/// What dbt learns of a node when it parses the project. It refers to no library, so it can outlive a reload.
/// Its `config` is the final one. Its `error` is why dbt would refuse to parse the node, which `render`
/// reports.
struct Discovery : engine::Outline {
  /// The template that it was made from. No file for a node without any.
  Location sql;
  /// In the order of the calls, with repeats. The place of one in a hook is found by `place_in_file`.
  std::vector<Dependency> dependencies;
  /// False when something unknown may have hidden a dependency.
  bool knows_all_dependencies = true;

  Enabled enabled = Enabled::kYes;
  /// With dbt's default for the kind of node. Empty for a source or an exposure.
  Name materialized;
  TablePath path;

  /// Why a `generate_*_name` macro failed. `Manifest::diagnostics` reports it.
  std::optional<Diagnostic> naming_error;
  std::vector<UnsetVariable> unset_variables;
  bool has_read_clock = false;
  std::int64_t now = 0;  ///< The first of `clock_readings` on which the template parses.
  /// Of what a reference to the node gives, and of who may make one.
  Fingerprint appearance = 0;
  /// Of all that a manifest takes from the node: its appearance, its config and its dependencies.
  Fingerprint fingerprint = 0;

  /// dbt runs no node whose file has nothing in it.
  bool is_blank() const { return sql.file && trim(sql.text()).empty(); }
  bool is_ephemeral() const { return materialized == "ephemeral"; }

  // Parsed templates would be a fifth of a project's memory. So each is only kept from the discovery until
  // its first real rendering, and is parsed again for any other. Any thread may take it.
  void keep_template(jinja::Template parsed) { parsed_ = std::move(parsed); }
  jinja::Template take_template() const;

 private:
  mutable std::mutex mutex_;
  mutable std::optional<jinja::Template> parsed_;
};

using DiscoveryPtr = std::shared_ptr<const Discovery>;

/// Renders `sql` with `execute` false, then names the node's table. It takes a node of any kind; `sql` is
/// `node.sql`, or a newer version of it. Any number of threads may call it at once.
DiscoveryPtr discover(const Library& library, const Node& node, const Location& sql, engine::Reader& reader);

}  // namespace headwater::dbt
