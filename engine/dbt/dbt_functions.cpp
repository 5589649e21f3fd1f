#include "engine/dbt/dbt_functions.h"

#include <nlohmann/json.hpp>

#include "semantic/types/type_names.h"

namespace headwater::engine {
namespace {

semantic::Type declared_type(const semantic::Dialect& dialect, const project::Json* entry) {
  const std::optional<std::string> name =
      entry == nullptr ? std::nullopt : project::text_member(*entry, "data_type");
  return name ? semantic::parse_type(dialect, *name)
              : semantic::Type::unknown(UnknownReason::kUnknownFunction);
}

semantic::UserFunction declared_function(const semantic::Dialect& dialect,
                                         const project::ManifestNode& node) {
  const project::Json& details = *node.node->details;
  semantic::UserFunction function;
  if (project::text_member(*node.discovery->config, "type") == "aggregate")
    function.kind = semantic::FunctionKind::kAggregate;
  function.signature.result.type = declared_type(dialect, project::find_member(details, "returns"));
  if (const project::Json* const arguments = project::find_member(details, "arguments")) {
    for (const project::Json& argument : *arguments) {
      function.signature.parameters.push_back(
          {.name = Name(project::text_member(argument, "name").value_or("")),
           .type = declared_type(dialect, &argument),
           .optional = argument.contains("default_value")});
    }
  }
  return function;
}

}  // namespace

void declare_dbt_functions(const project::Manifest& manifest, UserFunctions& functions) {
  const semantic::Dialect& dialect = *manifest.library().project().dialect;
  for (const project::ManifestNode& node : manifest.nodes()) {
    // With no YAML entry its signature is not known, and a call of it is taken on trust.
    if (node.node->kind != project::NodeKind::kFunction || !node.node->properties.file) continue;
    const project::TablePath& path = node.discovery->path;
    functions.add(dialect, {Name(path.schema).lower(), Name(path.identifier).lower()}, Name(),
                  declared_function(dialect, node), combine(node.node->fingerprint, node.discovery->outline));
  }
}

}  // namespace headwater::engine
