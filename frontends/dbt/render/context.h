#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/name.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/render/render.h"
#include "jinja/renderer.h"

namespace headwater::dbt {

/// A node, as far as it is settled.
struct NodeView {
  const Node& node;
  const Json& config;
  const TablePath& path;
  Location sql;
  /// Set once there is a manifest.
  const Manifest* manifest = nullptr;
  const ManifestNode* entry = nullptr;
};

/// What only the real rendering has.
struct Execution {
  const Manifest& manifest;
  const ManifestNode& entry;
  const Discovery& discovery;
  engine::View& upstream;
  Rendered& result;
  std::vector<Diagnostic>& diagnostics;
};

/// What only the discovery has.
struct Parsing {
  Discovery& result;
  Json& config_calls;
};

/// What only the run of a macro for no node has: see `ConstantMacros`.
struct Isolation {
  bool executes = false;
  /// The macro asked about its node after all.
  bool is_broken = false;
};

/// The global names of one rendering, and its state. A value is only made when a template first names it.
class Context final : public jinja::Host {
 public:
  /// `package` decides which macros and variables come first.
  Context(const Library& library, const NodeView& view, Name package, ReadLog& log)
      : library(library), view(view), package(package), log(log) {}

  /// Of the rendering in which a function of dbt's is called.
  static Context& of(const jinja::Call& call) { return static_cast<Context&>(call.renderer.host()); }

  jinja::Value global(Name name, const jinja::Macro* within) override;
  std::string help_for_undefined(Name name, const jinja::Macro* within) override;
  std::string help_for_member_of_none() override;
  std::int64_t now() override;

  /// What `context[name]` gives.
  const jinja::Value& lookup(Name name);
  /// Gives a global name a value of the caller's, before the template is run.
  void define(Name name, jinja::Value value) { globals_[name] = std::move(value); }
  /// What `owner.name` gives.
  jinja::Value lookup_in(Name owner, Name name);

  const Project& project() const { return library.project(); }
  const Adapter& adapter() const { return library.adapter(); }
  /// dbt's `execute`.
  bool executes() const { return isolation != nullptr ? isolation->executes : execution != nullptr; }

  const Library& library;
  const NodeView& view;
  const Name package;
  ReadLog& log;
  /// At most one of the three is set, and none for a `generate_*_name` macro.
  Parsing* parsing = nullptr;
  Execution* execution = nullptr;
  Isolation* isolation = nullptr;

  /// Set for one more rendering of a node, along another branch.
  const Detour* detour = nullptr;
  /// The macros of the root project that the real rendering has named.
  std::vector<const jinja::Macro*> own_macros;

  /// The variables that have been read, since a template may change a list or dict and read it again.
  std::unordered_map<Name, jinja::Value> variables;
  /// What `store_result` was given.
  jinja::Dict results;
  /// If set, it gets each macro that the template names.
  std::vector<const jinja::Macro*>* named_macros = nullptr;

 private:
  jinja::Value value_of(const jinja::Macro& macro);
  jinja::Value value_of(const Macros::Meaning& meaning, Name name);

  std::unordered_map<Name, jinja::Value> globals_;
};

/// False for a built-in macro, and for text that lies in no file.
bool is_in_user_file(const Location& location);
/// The finding for a failure in the template of a node. Lines of the built-in macros are left out.
Diagnostic template_diagnostic(jinja::Error error, const Location& fallback);

}  // namespace headwater::dbt
