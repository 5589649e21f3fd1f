#include "frontends/dbt/render/library.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/constant_macros.h"
#include "frontends/dbt/render/invocation.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/render/materializations.h"
#include "frontends/dbt/render/shared_values.h"
#include "semantic/dialect.h"

namespace headwater::dbt {
namespace {

Fingerprint settings_fingerprint(const Project& project, const Materializations& materializations) {
  Fingerprint result = combine(fingerprint_of(project.dialect->name()), materializations.fingerprint());
  const auto add = [&result](std::string_view text) { result = combine(result, fingerprint_of(text)); };
  for (const JsonPtr& json : {project.target.values, project.quoting, project.flags, project.flag_vars}) {
    result = combine(result, json_fingerprint(*json));
  }
  result = combine(combine(result, json_fingerprint(metadata_variables(project))),
                   std::to_underlying(project.target.choice));
  add(project.release.version);
  for (const Package& package : project.packages) add(package.name.text());
  for (const std::string& package : project.missing_packages) add(package);
  for (const Name other : project.mesh_projects) result = combine(result, other.hash());
  for (const Name package : project.restricted_packages) result = combine(result, ~package.hash());
  for (const auto& [space, order] : project.dispatch) {
    result = combine(result, order.size());
    add(space);
    for (const std::string& package : order) add(package);
  }
  return result;
}

}  // namespace

Library::Library(ProjectPtr project, const Library* previous)
    : project_(std::move(project)),
      adapter_(find_adapter(project_->target.type)),
      macros_(std::make_shared<const Macros>(*project_, *adapter_,
                                             previous == nullptr ? nullptr : &previous->macros())),
      materializations_(std::make_shared<const Materializations>(*project_, *adapter_, *macros_)),
      constant_macros_(std::make_shared<const ConstantMacros>()),
      values_(std::make_shared<const SharedValues>(*project_)),
      settings_(settings_fingerprint(*project_, *materializations_)) {}

Library::Library(const Library& earlier, ProjectPtr revised)
    : project_(std::move(revised)),
      adapter_(earlier.adapter_),
      macros_(earlier.macros_),
      materializations_(earlier.materializations_),
      constant_macros_(earlier.constant_macros_),
      values_(earlier.values_),
      settings_(earlier.settings_) {
  if (std::ranges::equal(project_->packages, earlier.project().packages, {}, &Package::macro_files,
                         &Package::macro_files))
    return;
  macros_ = std::make_shared<const Macros>(*project_, *adapter_, earlier.macros_.get());
  materializations_ = std::make_shared<const Materializations>(*project_, *adapter_, *macros_);
  settings_ = settings_fingerprint(*project_, *materializations_);
  constant_macros_ = std::make_shared<const ConstantMacros>();
}

Library::~Library() = default;

const std::vector<Diagnostic>& Library::diagnostics() const { return macros_->diagnostics(); }

}  // namespace headwater::dbt
