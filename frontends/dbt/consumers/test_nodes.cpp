#include "frontends/dbt/consumers/test_nodes.h"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/file_source.h"
#include "base/format.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/consumers/data_test.h"
#include "frontends/dbt/load/config_tree.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/md5.h"
#include "frontends/dbt/rules/declared.h"
#include "jinja/json.h"
#include "parser/syntax.h"
#include "semantic/dialect.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

std::string call_of(const Reference& subject) {
  if (subject.is_source()) return formatted("source('{}', '{}')", subject.scope.text(), subject.name.text());
  if (subject.version.empty()) return formatted("ref('{}')", subject.name.text());
  return formatted("ref('{}', version='{}')", subject.name.text(), subject.version);
}

Json all_arguments(const Project& project, const Reference& subject, const TestUse& use) {
  Json arguments = *use.test.arguments;
  if (use.column != nullptr && !arguments.contains("column_name")) {
    const std::string_view name = use.column->name.text();
    arguments["column_name"] =
        use.test.quotes_column ? find_adapter(project.target.type)->quoted(name) : std::string(name);
  }
  arguments["model"] = formatted("{{{{ get_where_subquery({}) }}}}", call_of(subject));
  return arguments;
}

std::map<std::string, const Json*> by_key(const Json& object) {
  std::map<std::string, const Json*> members;
  for (const auto& [key, value] : object.items()) members[key] = &value;
  return members;
}

/// Each run of other characters becomes one underscore.
std::string as_word(std::string_view text) {
  std::string word;
  bool is_in_gap = false;
  for (const char c : text) {
    const bool is_kept = is_letter(c) || is_digit(c) || c == '_';
    if (is_kept || !is_in_gap) word += is_kept ? c : '_';
    is_in_gap = !is_kept;
  }
  return word;
}

/// The name that dbt makes up of the test, its subject and its arguments.
std::string default_name(const DataTest& test, const Reference& subject) {
  std::vector<std::string> values;
  for (const auto& [key, value] : by_key(test.arguments())) {
    if (key == "model") continue;
    // A loop over a scalar gives that scalar.
    for (const Json& item : *value) values.push_back(as_word(jinja::from_json(item).str()));
    if (value->is_null()) values.emplace_back("None");
  }
  std::string name = test.package().empty() ? "" : formatted("{}_", test.package());
  name += subject.is_source() ? formatted("source_{}_{}_", test.name(), subject.scope.text())
                              : formatted("{}_", test.name());
  return formatted("{}{}{}{}_{}", name, subject.name.text(), subject.version.empty() ? "" : "_v",
                   subject.version, join(values, "__"));
}

/// With sorted keys and every scalar as text, which is the form that dbt hashes.
Value hashable(const Json& json) {
  if (json.is_object()) {
    jinja::Dict members;
    for (const auto& [key, value] : by_key(json)) members.set(key, hashable(*value));
    return Value::dict(std::move(members));
  }
  if (!json.is_array()) return jinja::from_json(json).str();
  std::vector<Value> items;
  for (const Json& item : json) items.push_back(hashable(item));
  return Value::list(std::move(items));
}

/// All but its paths and its config.
Node describe_test(const Project& project, Name package, const Reference& subject, const TestUse& use) {
  const auto test = std::make_shared<const DataTest>(use, subject, all_arguments(project, subject, use));
  const std::string name = text_member(*use.test.config, "name")
                               .or_else([&] { return std::optional(default_name(*test, subject)); })
                               .value();
  const std::string hash = md5_hex(name + hashable(test->metadata()).repr());
  const SourceFilePtr call = make_source_file(
      use.test.location.file->path(),
      formatted("{{{{ {}{}test_{}(**{}()) }}}}", test->package(), test->package().empty() ? "" : ".",
                test->name(), DataTest::kArgumentsFunction));
  Node node{.id = Name(formatted("test.{}.{}.{}", package.text(), name, hash.substr(hash.size() - 10))),
            .kind = NodeKind::kTest,
            .language = Language::kSql,
            .name = Name(name),
            .package = package,
            .sql = {call, call->whole()},
            .definition = use.test.location,
            .config = use.test.config,
            .description = text_member(*use.test.config, "description").value_or(""),
            .references = {subject},
            .declaration = test,
            .details = test->details()};
  node.references.front().location = node.definition;
  if (use.column != nullptr && !use.column->tags.empty())
    node.config = merged_config(share({{"tags", use.column->tags}}), node.config);
  return node;
}

/// The package, and the folders of the YAML file below its resource folder.
void place_test(Node& test, const Project& project) {
  const Package& package = *project.find_package(test.package);
  test.path = test.definition.file->path();
  if (!package.folder.empty() && is_below(test.path, package.folder))
    test.package_path_offset = static_cast<std::uint32_t>(package.folder.size() + 1);
  test.resource_path_offset = test.package_path_offset;
  const std::vector<std::string_view> parts = split(test.original_file_path(), '/');
  test.fqn = {test.package.str()};
  for (std::size_t index = 1; index + 1 < parts.size(); ++index) test.fqn.emplace_back(parts[index]);
  test.fqn.push_back(test.name.str());
}

Node make_test_node(const Project& project, Name package, const Reference& subject, const TestUse& use) {
  Node node = describe_test(project, package, subject, use);
  place_test(node, project);
  return node;
}

Reference reference_to(const Node& node) {
  if (!node.source) return {.name = node.name, .version = node.version};
  return {.kind = Reference::Kind::kSource, .scope = node.source->source_name, .name = node.name};
}

bool stores_failures(const Json& config) {
  const std::optional<std::string> form = text_member(config, "store_failures_as");
  return form ? form != "ephemeral" : flag_member(config, "store_failures").value_or(false);
}

class TestDeclarer {
 public:
  TestDeclarer(const Project& project, const PackageLayout& root, const PackageLayout& own,
               Findings& findings)
      : project_(project), root_(root), own_(own), findings_(findings) {}

  /// `tested` is a source's node, or the description of another node.
  void declare(const Reference& subject, auto& tested) {
    seen_.clear();
    for (GenericTest& test : tested.tests) declare(subject, test, nullptr);
    for (DocumentedColumn& column : tested.columns) {
      for (GenericTest& test : column.tests) declare(subject, test, &column);
    }
  }

  std::vector<Node> nodes() && { return std::move(nodes_); }

 private:
  void declare(const Reference& subject, GenericTest& test, const DocumentedColumn* column) {
    const TestUse use{test, column};
    if (test.name.empty() || !is_word_character(test.name.front()) || is_digit(test.name.front()))
      return refuse(test, formatted("`{}` cannot be the name of a test", test.name));
    if (test.arguments->contains("model"))
      return refuse(test, "dbt gives a test its `model`, so YAML cannot");
    const JsonPtr written_config = test.config;
    if (!root_.configs.at(NodeKind::kTest).empty() || !own_.configs.at(NodeKind::kTest).empty())
      inherit(subject, test, use);
    if (!is_enabled(test)) return;
    if (const GenericTest* const twin = find_twin(use)) {
      return refuse(test, formatted("the test `{}` is listed twice with the same arguments", test.name),
                    "remove one of the two, or give it a `name` of its own",
                    {{"the other one", twin->location}});
    }
    test.has_node = needs_rendering(use);
    if (!test.has_node) return;
    // The loader lays the config of a node over that of `dbt_project.yml` once more.
    const JsonPtr whole_config = std::exchange(test.config, written_config);
    nodes_.push_back(make_test_node(project_, own_.name, subject, use));
    test.config = whole_config;
  }

  void inherit(const Reference& subject, GenericTest& test, const TestUse& use) const {
    const Node node = make_test_node(project_, own_.name, subject, use);
    test.config = merged_config(own_.config_for(node), test.config);
    if (&own_ != &root_) test.config = merged_config(test.config, root_.config_for(node));
  }

  /// An earlier test that has the same id, or null. The config is no part of an id.
  const GenericTest* find_twin(const TestUse& use) {
    const GenericTest& test = use.test;
    Fingerprint identity = combine(fingerprint_of(test.name), fingerprint_of(use.column_name()));
    identity = combine(identity, fingerprint_of(text_member(*test.config, "name").value_or("")));
    identity = combine(identity, test.quotes_column ? 1 : 0);
    for (const auto& [key, value] : test.arguments->items())
      identity += key == "column_name" && value.is_string()
                      ? 0
                      : combine(fingerprint_of(key), json_fingerprint(value));
    const auto [first, is_new] = seen_.try_emplace(identity, &test);
    return is_new ? nullptr : first->second;
  }

  bool is_bare_name(std::string_view text) const {
    return !parser::needs_quotes(project_.dialect->syntax(), text);
  }

  static bool is_bare_value(const Json& value, bool is_quoted) {
    if (!value.is_string()) return value.is_number() || value.is_boolean();
    const auto& text = value.get_ref<const std::string&>();
    return is_quoted && text.find_first_of("'\\{(") == std::string::npos;
  }

  bool needs_rendering(const TestUse& use) const {
    const GenericTest& test = use.test;
    const Json& arguments = *test.arguments;
    if (test.quotes_column || !is_bare_name(use.column_name()) ||
        find_member(*test.config, "where") != nullptr || test.config->contains("name"))
      return true;
    const std::size_t others = arguments.size() - arguments.count("column_name");
    if (test.name == "unique" || test.name == "not_null") return others != 0;
    if (test.name == "relationships")
      return others != 2 || !target_of(test) || !is_bare_name(text_member(arguments, "field").value_or(""));
    const Json* const values = find_member(arguments, "values");
    const std::optional<bool> quote = flag_member(arguments, "quote");
    return test.name != "accepted_values" || others != (quote ? 2 : 1) || values == nullptr ||
           !values->is_array() || values->empty() || !std::ranges::all_of(*values, [&](const Json& value) {
             return is_bare_value(value, quote != false);
           });
  }

  /// Nothing more is said of the test.
  void refuse(GenericTest& test, std::string message, std::string help = "",
              std::vector<Diagnostic::Related> related = {}) {
    findings_.diagnostics.push_back(
        {kInvalidTest, test.location, std::move(message), std::move(help), std::move(related)});
    test.config = share({{"enabled", false}});
  }

  const Project& project_;
  const PackageLayout& root_;
  const PackageLayout& own_;
  Findings& findings_;
  std::unordered_map<Fingerprint, const GenericTest*> seen_;
  std::vector<Node> nodes_;
};

}  // namespace

void declare_tests(const Project& project, const PackageLayout& root, const ResourceFile& file,
                   Declarations& declared) {
  TestDeclarer declarer(project, root, *file.package, declared.findings);
  for (Node& node : declared.nodes) {
    if (node.source) declarer.declare(reference_to(node), node);
  }
  for (Description& description : declared.descriptions)
    declarer.declare({.name = description.name, .version = description.version}, description);
  std::ranges::move(std::move(declarer).nodes(), std::back_inserter(declared.nodes));
}

std::vector<Diagnostic> find_clashing_tests(const Manifest& manifest) {
  std::vector<Diagnostic> clashes;
  std::map<std::array<std::string, 3>, const Node*> by_table;
  // The tests come last.
  for (NodeIndex index = manifest.nodes().size(); index > 0 && manifest.directory()[index - 1].is_test();
       --index) {
    const ManifestNode& entry = manifest.nodes()[index - 1];
    const Json& config = *entry.discovery->config;
    if (entry.node->kind != NodeKind::kTest || !config.contains("name") || !stores_failures(config)) continue;
    const auto setting = [&](std::string_view key) { return text_member(config, key).value_or(""); };
    const std::string table = text_member(config, "alias").value_or(setting("name"));
    const auto [later, is_new] =
        by_table.try_emplace({setting("database"), setting("schema"), table}, entry.node);
    if (is_new) continue;
    clashes.push_back({.rule = kInvalidTest,
                       .location = later->second->definition,
                       .message = formatted("two tests would store their failures in the table `{}`", table),
                       .help = "give each a `name` of its own",
                       .related = {{"the other one", entry.node->definition}}});
  }
  return clashes;
}

bool is_plain(const GenericTest& test) { return !test.has_node && is_enabled(test); }

Node plain_test_node(const Project& project, const Node& tested, const TestUse& use) {
  const Package* const installed = project.installed_package_of(use.test.location.file->path());
  return make_test_node(project, installed == nullptr ? project.root().name : installed->name,
                        reference_to(tested), use);
}

}  // namespace headwater::dbt
