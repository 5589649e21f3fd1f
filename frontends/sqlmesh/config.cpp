#include "frontends/sqlmesh/config.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"
#include "frontends/sqlmesh/python.h"
#include "jinja/object.h"
#include "jinja/renderer.h"
#include "project/settings_file.h"
#include "project/yaml/values.h"
#include "semantic/dialect.h"

namespace headwater::sqlmesh {
namespace {

using project::Json;

/// What config.yaml may call.
class ConfigFunctions final : public jinja::Host {
 public:
  explicit ConfigFunctions(const project::Environment& environment) : environment_(environment) {}

  jinja::Value global(Name name, const jinja::Macro* /*within*/) override {
    const jinja::Value unknown = jinja::Value::unknown(UnknownReason::kUnsetVariable);
    if (name != "env_var") return name == "user" ? unknown : jinja::Value();
    return jinja::make_function("env_var", [this, unknown](const jinja::Call& call) {
      const auto found = environment_.find(call.string(0, "name"));
      return found == environment_.end() ? call.get_or(1, "default", unknown) : jinja::Value(found->second);
    });
  }

 private:
  const project::Environment& environment_;
};

std::expected<Json, Diagnostic> read_values(const SourceFilePtr& file,
                                            const project::Environment& environment) {
  if (file->path().ends_with(".py")) {
    const PythonFile module(*file);
    const Json* const config = module.value_of("config");
    return config != nullptr && config->is_object() ? *config : Json::object();
  }
  ConfigFunctions host(environment);
  jinja::Renderer renderer(host);
  const jinja::Rendering rendered = renderer.render(jinja::Template({file, file->whole()}));
  if (rendered.error) return std::unexpected(rendered.error->to_diagnostic());
  const auto document = project::parse_yaml(make_source_file(file->path(), rendered.text));
  if (document) return project::yaml_to_json((*document)->root);
  // The rendered text may hold the values of environment variables.
  Diagnostic fault = document.error();
  fault.location = rendered.map.origin_of(fault.location.span).location;
  return std::unexpected(std::move(fault));
}

const Json& member(const Json& object, std::string_view key) {
  const Json* const found = project::find_member(object, key);
  return found == nullptr ? *project::empty_object() : *found;
}

/// Empty unless it is known.
std::string known_text(const Json& object, std::string_view key) {
  const std::string text = project::text_member(object, key).value_or("");
  return has_hole(text) ? "" : text;
}

Name catalog_of(const Json& connection) {
  const std::string type = known_text(connection, "type");
  if (const Json& catalogs = member(connection, "catalogs"); catalogs.is_object() && !catalogs.empty())
    return Name(catalogs.begin().key());
  if (type == "duckdb")
    return Name(connection.contains("database") ? file_stem(known_text(connection, "database")) : "memory");
  for (const std::string_view key : {"catalog", "project", "database"}) {
    if (connection.contains(key)) return Name(known_text(connection, key));
  }
  return {};
}

/// The one that is asked for, or else the default, or else the first.
std::expected<std::string, Diagnostic> choose_gateway(const Json& values, const std::string& asked) {
  const Json& gateways = member(values, "gateways");
  std::string wanted = asked.empty() ? known_text(values, "default_gateway") : asked;
  for (const auto& [name, gateway] : gateways.items()) {
    if (gateways.is_object() && (wanted.empty() || equals_ignoring_case(name, wanted))) return name;
  }
  if (asked.empty()) return wanted;
  return std::unexpected(Diagnostic{.rule = rules::kInvalidProject,
                                    .message = formatted("the config has no gateway `{}`", asked)});
}

}  // namespace

const semantic::Dialect* dialect_named(std::string_view name) {
  const std::string lower = to_lower(trim(name.substr(0, name.find(','))));
  const bool is_older_spark = lower == "hive" || lower == "spark2";
  const std::string_view own =
      lower == "motherduck" ? "duckdb" : std::string_view(lower).substr(lower == "gcp_postgres" ? 4 : 0);
  const semantic::Dialect* const dialect = semantic::find_dialect(is_older_spark ? "databricks" : own);
  return dialect == nullptr ? nullptr : &dialect->transpiled();
}

std::expected<Config, Diagnostic> read_config(project::Project& project, project::FileCache& files,
                                              const project::LoadOptions& options, const Json& vars) {
  const auto path =
      std::ranges::find_if(kConfigFiles, [&](std::string_view name) { return files.source().exists(name); });
  const auto values = files.read(*path).and_then(
      [&](const SourceFilePtr& file) { return read_values(file, project.environment); });
  if (!values) return std::unexpected(values.error());
  const auto gateway_name =
      choose_gateway(*values, options.target.empty() ? project.settings.target : options.target);
  if (!gateway_name) return std::unexpected(gateway_name.error());
  const Json& gateway = member(member(*values, "gateways"), *gateway_name);
  const Json& connection =
      gateway.contains("connection") ? member(gateway, "connection") : member(*values, "default_connection");
  const Json& defaults = member(*values, "model_defaults");

  Json variables = Json::object();
  for (const Json* const layer : {&member(*values, "variables"), &member(gateway, "variables"), &vars}) {
    for (const auto& [name, value] : layer->items()) variables[to_lower(name)] = value;
  }
  std::string dialect = options.dialect.empty() ? project.settings.dialect : options.dialect;
  if (dialect.empty()) project.dialect_file = *path;
  if (dialect.empty()) dialect = known_text(member(gateway, "model_defaults"), "dialect");
  if (dialect.empty()) dialect = known_text(defaults, "dialect");
  if (dialect.empty())
    return std::unexpected(
        project::missing_dialect(formatted("{} does not give `model_defaults.dialect` as a literal", *path)));
  project.dialect = dialect_named(dialect);
  if (project.dialect == nullptr) return std::unexpected(project::unknown_dialect(dialect, {}));

  return Config{
      .dialect = project.dialect,
      .engine = known_text(connection, "type"),
      .gateway = to_lower(*gateway_name),
      .catalog = catalog_of(connection),
      .variables = project::share(std::move(variables)),
      .default_kind = known_text(defaults, "kind"),
      .infers_names = project::flag_member(member(*values, "model_naming"), "infer_names").value_or(false),
      .ignored = project::text_list_member(*values, "ignore_patterns")};
}

}  // namespace headwater::sqlmesh
