#include "frontends/dbt/load/packages.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "base/format.h"
#include "base/text.h"
#include "project/yaml/reader.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

constexpr auto kRemoteKeys = std::to_array<std::string_view>({"package", "git", "private", "tarball"});

/// An entry of `packages.yml`.
struct Request {
  std::string label;  ///< `dbt-labs/dbt_utils`, or a folder.
  bool from_hub = false;
  Location location;
  bool is_outside = false;  ///< It is a folder that may only be read once it is installed.
};

/// `https://token@host/org/repo.git` gives `org/repo`, which is safe to print.
std::string repository_of(std::string_view url) {
  url = url.substr(0, url.find('?'));
  if (url.ends_with('/')) url.remove_suffix(1);
  if (url.ends_with(".git")) url.remove_suffix(4);
  const std::size_t last_slash = url.rfind('/');
  if (last_slash == std::string_view::npos || last_slash == 0) return std::string(url);
  return std::string(url.substr(url.find_last_of("/:@", last_slash - 1) + 1));
}

/// What a repository's name and its project's name usually share: `org/dbt-audit-helper` gives `audithelper`.
std::string essence_of(std::string_view name) {
  std::string essence = to_lower(name.substr(name.rfind('/') + 1));
  std::erase_if(essence, [](char c) { return c == '-' || c == '_'; });
  return essence.starts_with("dbt") ? essence.substr(3) : essence;
}

class PackageFinder {
 public:
  PackageFinder(PackageLayout root, const TemplateScope& scope, FileCache& files, Findings& findings)
      : scope_(scope), files_(files), findings_(findings) {
    found_.layouts.push_back(std::move(root));
  }

  FoundPackages find() && {
    // An installed copy of a local package is passed over, so that findings point at the files that are
    // edited.
    const std::vector<std::string> installed = admit_installed();
    read_new_requests();
    const std::size_t first_installed = found_.layouts.size();
    for (const std::string& folder : installed) add_package(folder);
    for (std::size_t i = first_installed; i < found_.layouts.size(); ++i)
      unclaimed_.insert(found_.layouts[i].name);
    read_new_requests();
    warn_of_missing();
    std::ranges::sort(found_.layouts.begin() + 1, found_.layouts.end(), std::less<>(), &PackageLayout::name);
    return std::move(found_);
  }

 private:
  bool has_project(std::string_view folder) const {
    return files_.source().exists(join_paths(folder, kDbtProjectFile));
  }

  /// Gives their folders. `dbt deps` installs a local package as a link, which admits the folder behind it.
  std::vector<std::string> admit_installed() const {
    std::vector<std::string> folders =
        files_.source().list_folders(join_paths("", found_.layouts.front().install_path));
    std::erase_if(folders, [&](const std::string& folder) { return !has_project(folder); });
    for (const std::string& folder : folders) files_.source().admit(folder, Admission::kInstalledPackage);
    return folders;
  }

  void add_local_package(const std::string& folder, Request request) {
    if (!has_project(folder)) return requests_.push_back(std::move(request));
    files_.source().admit(folder, Admission::kSetting);
    const std::expected<SourceFilePtr, Diagnostic> file = files_.read(join_paths(folder, kDbtProjectFile));
    if (file || file.error().rule != rules::kOutsideRepository) return add_package(folder);
    request.is_outside = true;
    requests_.push_back(std::move(request));
  }

  void add_package(const std::string& folder) {
    Findings own;
    // dbt renders the project file of a package without any variables.
    TemplateScope scope = scope_;
    scope.vars = empty_object();
    std::expected<PackageLayout, Diagnostic> layout = read_package_layout(folder, scope, files_, own);
    if (!layout) {
      findings_.diagnostics.push_back(std::move(layout.error()));
      found_.missing.push_back(folder);
    } else if (!std::ranges::contains(found_.layouts, layout->name, &PackageLayout::name)) {
      findings_.take(std::move(own));
      found_.layouts.push_back(std::move(*layout));
    }
  }

  void read_new_requests() {
    while (packages_read_ < found_.layouts.size()) {
      const std::string folder = found_.layouts[packages_read_++].folder;
      bool has_list = false;
      // A repository may keep its list of packages private, and commit only the lock.
      for (const std::string_view name : {"packages.yml", "dependencies.yml", "package-lock.yml"}) {
        const std::string path = join_paths(folder, name);
        if (!files_.source().exists(path)) continue;
        if (folder.empty()) read_versions(path);
        if (name == "package-lock.yml" && (has_list || !folder.empty())) continue;
        read_requests(folder, path);
        has_list = true;
      }
    }
  }

  void read_versions(const std::string& path) {
    const std::expected<YamlDocumentPtr, Diagnostic> document = files_.read_yaml(path);
    if (!document) return;
    for (const YamlNode& entry : (*document)->root["packages"].items()) {
      std::vector<std::string> version = scalar_texts(yaml_to_json(entry["version"]));
      if (entry["revision"].is_scalar()) version.emplace_back(entry["revision"].text());
      for (const std::string_view key : kRemoteKeys) {
        if (entry[key].is_scalar())
          found_.versions.emplace_back(repository_of(entry[key].text()),
                                       version.empty() ? "any" : join(version, " "));
      }
    }
  }

  void read_requests(const std::string& folder, const std::string& path) {
    const std::expected<YamlDocumentPtr, Diagnostic> document = files_.read_yaml(path);
    if (!document) {
      findings_.diagnostics.push_back(document.error());
      found_.missing.push_back(path);
      return;
    }
    YamlReader reader(**document, std::cref(scope_), findings_);
    for (const YamlNode& entry : reader.list(reader.root(), "packages")) {
      if (const std::optional<std::string> local = reader.text(entry, "local")) {
        add_local_package(join_paths(folder, *local),
                          {with_visible_holes(*local), false, reader.locate(entry["local"])});
      }
      // These are not rendered: a token in a URL is no business of ours.
      for (const std::string_view key : kRemoteKeys) {
        if (entry[key].is_scalar())
          requests_.push_back(
              {repository_of(entry[key].text()), key == "package", reader.locate(entry[key])});
      }
    }
    for (const YamlReader::NamedEntry& other : reader.named_entries(reader.root(), "projects")) {
      found_.mesh_projects.emplace_back(other.name);
    }
  }

  /// Whether a package has the name that the request suggests. That package then answers no other request.
  bool claim(const Request& request) {
    const std::string essence = essence_of(request.label);
    const auto found = std::ranges::find(
        found_.layouts, essence, [](const PackageLayout& layout) { return essence_of(layout.name.text()); });
    if (found != found_.layouts.end()) unclaimed_.erase(found->name);
    return found != found_.layouts.end();
  }

  void warn_of_missing() {
    StringSet seen;
    std::erase_if(requests_, [&](const Request& request) {
      return claim(request) || !seen.insert(essence_of(request.label)).second;
    });
    // A repository need not be named after its project, so a package that nothing else asks for may be its.
    std::ranges::stable_sort(requests_, {}, &Request::from_hub);
    for (std::size_t i = unclaimed_.size(); i < requests_.size(); ++i) {
      found_.missing.push_back(requests_[i].label);
      findings_.diagnostics.push_back(
          {.rule = rules::kMissingPackage,
           .location = requests_[i].location,
           .message = formatted("the package `{}` {}is not installed, so what uses it is not checked",
                                requests_[i].label,
                                requests_[i].is_outside ? "lies outside the repository and " : ""),
           .help = "run `dbt deps`"});
    }
  }

  const TemplateScope& scope_;
  FileCache& files_;
  Findings& findings_;
  FoundPackages found_;
  std::size_t packages_read_ = 0;
  std::vector<Request> requests_;
  std::set<Name> unclaimed_;
};

}  // namespace

FoundPackages find_packages(PackageLayout root, const TemplateScope& scope, FileCache& files,
                            Findings& findings) {
  return PackageFinder(std::move(root), scope, files, findings).find();
}

JsonPtr vars_in_package(const PackageLayout& package, const PackageLayout& root, const Json& flag_vars) {
  Json vars = Json::object();
  const auto add_project = [&](const PackageLayout& project) {
    vars.update(*project.vars);
    const Json* const scoped = find_member(*project.vars, package.name.text());
    if (scoped != nullptr && scoped->is_object()) vars.update(*scoped);
  };
  if (&package != &root) add_project(package);
  add_project(root);
  vars.update(flag_vars);
  return share(std::move(vars));
}

}  // namespace headwater::dbt
