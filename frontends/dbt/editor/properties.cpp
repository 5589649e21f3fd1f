// Finds each model's entry in YAML, or the place for a new one.

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "frontends/dbt/editor/model_entry.h"
#include "frontends/dbt/editor/templates.h"
#include "ide/navigation.h"

namespace headwater::dbt {
namespace {

using project::NewYaml;
using project::YamlEditor;

constexpr std::string_view kNewFileName = "_models.yml";

class PropertyUpdater {
 public:
  PropertyUpdater(const Manifest& manifest, ide::Analysis& analysis, const ide::PropertyRequest& request)
      : manifest_(manifest), analysis_(analysis), request_(request), descriptions_(analysis) {}

  ide::PropertyUpdate update() && {
    for (const ManifestNode& entry : manifest_.nodes()) {
      if (!is_own_model(*entry.node)) continue;
      const lineage::Relation* const model = analysis_.snapshot().find_relation(entry.id());
      if (model == nullptr || !model->schema || !request_.is_selected(*model)) continue;
      if (model->status == lineage::Status::kFailed && model->schema->open) {
        leave(*model, "an error hides its columns");
      } else if (!entry.node->version.empty()) {
        leave(*model, "its versions share one entry");
      } else {
        entry.node->properties.file ? update_entry(entry, *model) : add_entry(entry, *model);
      }
    }
    for (auto& [path, entries] : new_entries_) write_entries(path, std::move(entries));
    for (const auto& [file, editor] : editors_) {
      for (const YamlEditor::Edit& edit : editor.edits())
        result_.changes.edits.push_back({{file, edit.span}, edit.text});
    }
    ide::sort_edits(result_.changes.edits);
    return std::move(result_);
  }

 private:
  bool is_own_model(const Node& node) const {
    return node.kind == NodeKind::kModel && node.package == manifest_.library().project().root().name;
  }

  void leave(const lineage::Relation& model, std::string_view why) {
    result_.remainders.push_back(
        {ide::declaration_of(model),
         formatted("the YAML of `{}` is left as it is, since {}", model.name.text(), why)});
  }

  /// The analysed version of the file at that path, or the one that was read first. Null if there is none.
  SourceFilePtr file_at(const std::string& path, const SourceFilePtr& analysed = nullptr) {
    SourceFilePtr& file = files_[path];
    if (!file) file = analysed ? analysed : analysis_.file(path);
    return file;
  }

  const YamlDocument* document_at(const std::string& path) {
    const SourceFilePtr file = file_at(path);
    return file ? descriptions_.document_of(file) : nullptr;
  }

  YamlEditor& editor_of(const YamlDocument& document) {
    return editors_.try_emplace(document.file, document).first->second;
  }

  void update_entry(const ManifestNode& entry, const lineage::Relation& model) {
    const Location& name = entry.node->properties;
    const YamlDocument* const document = descriptions_.document_of(file_at(name.file->path(), name.file));
    const SourceFilePtr newest = analysis_.file(name.file->path());
    if (document == nullptr || !newest || newest->text() != name.file->text())
      return leave(model, "its file has just changed");
    const YamlNode& list = document->root["models"];
    const auto item =
        std::ranges::find(list.items(), name.span, [](const YamlNode& each) { return each["name"].span(); });
    if (item == list.items().end() || (*item)["name"].text() != entry.node->name.text())
      return leave(model, "a template names its entry");
    YamlEditor& editor = editor_of(*document);
    if (editor.is_shared(document->root, "models") ||
        editor.is_shared(list, static_cast<std::size_t>(item - list.items().begin())))
      return leave(model, "an anchor shares its entry");
    const std::size_t earlier = editor.edits().size();
    ModelEntry(context_, entry, model).update(editor, *item);
    if (editor.edits().size() > earlier) result_.models.emplace_back(entry.id(), name.file->path());
  }

  /// The models of each folder that have an entry.
  const std::vector<const Node*>& described_in(std::string_view folder) {
    if (!std::exchange(has_neighbours_, true)) {
      for (const ManifestNode& entry : manifest_.nodes()) {
        if (is_own_model(*entry.node) && entry.node->properties.file)
          neighbours_[parent_path(entry.node->path)].push_back(entry.node);
      }
    }
    return neighbours_[folder];
  }

  /// Where most of its neighbours have theirs: in one file, or each in a file that is named after it.
  std::string path_for(const Node& node) {
    const std::string_view folder = parent_path(node.path);
    std::map<std::string, std::size_t> votes;
    for (const Node* const other : described_in(folder)) {
      std::string path = other->properties.file->path();
      const std::string_view stem = file_stem(path);
      const std::size_t start = stem.find_first_not_of('_');
      if (start != std::string_view::npos && stem.substr(start) == other->name.text())
        path.replace(path.rfind('.') - other->name.text().size(), other->name.text().size(),
                     node.name.text());
      ++votes[path];
    }
    if (votes.empty()) return join_paths(folder, kNewFileName);
    return std::ranges::max_element(votes, {}, &decltype(votes)::value_type::second)->first;
  }

  void add_entry(const ManifestNode& entry, const lineage::Relation& model) {
    const auto may_describe_it = [&](const SourceFilePtr& file) {
      return !find_word(file->text(), model.name.text()).empty();
    };
    if (std::ranges::any_of(analysis_.project().broken_files, may_describe_it))
      return leave(model, "a file that may describe it has an error");
    const std::string path = path_for(*entry.node);
    if (analysis_.files()->exists(path)) {
      const YamlDocument* const document = document_at(path);
      const bool is_editable = document != nullptr && document->root.is_map() &&
                               !editor_of(*document).is_shared(document->root, "models") &&
                               (document->root["models"].items().empty() ||
                                editor_of(*document).can_edit(document->root["models"]));
      if (!is_editable) return leave(model, formatted("{} cannot be edited safely", path));
    }
    new_entries_[path].push_back(ModelEntry(context_, entry, model).whole());
    result_.models.emplace_back(entry.id(), path);
  }

  void write_entries(const std::string& path, std::vector<NewYaml> entries) {
    const auto name_of = [](const NewYaml& entry) -> std::string_view { return entry.children.front().text; };
    std::ranges::sort(entries, {}, name_of);
    const NewYaml section{.key = "models", .children = entries, .is_list = true};
    const YamlDocument* const document = document_at(path);
    if (document == nullptr) {
      result_.changes.new_files.push_back(path);
      result_.changes.edits.push_back(
          {{make_source_file(path, "")},
           project::yaml_text({.children = {{.key = "version", .text = "2", .is_literal = true}, section}})});
      return;
    }
    const YamlNode& list = document->root["models"];
    if (list.items().empty()) return editor_of(*document).set_member(document->root, section);

    // A list that is in alphabetical order stays so.
    const auto written_name = [](const YamlNode& item) { return item["name"].text(); };
    const std::span<const YamlNode> items = list.items();
    const bool is_sorted = items.size() > 1 && std::ranges::is_sorted(items, {}, written_name);
    for (const NewYaml& entry : entries) {
      const auto count = static_cast<std::size_t>(
          (is_sorted ? std::ranges::lower_bound(items, name_of(entry), {}, written_name) : items.end()) -
          items.begin());
      editor_of(*document).insert_items(list, count == 0 ? std::nullopt : std::optional(count - 1),
                                        {&entry, 1});
    }
  }

  const Manifest& manifest_;
  ide::Analysis& analysis_;
  const ide::PropertyRequest& request_;
  WrittenDescriptions descriptions_;
  ide::PropertyUpdate result_;
  const ModelEntry::Context context_{analysis_, request_, descriptions_, result_.remainders};
  std::map<std::string, SourceFilePtr> files_;
  std::map<SourceFilePtr, YamlEditor> editors_;
  std::map<std::string, std::vector<NewYaml>> new_entries_;  ///< By the path of their file.
  std::map<std::string_view, std::vector<const Node*>> neighbours_;
  bool has_neighbours_ = false;
};

}  // namespace

ide::PropertyUpdate Templates::update_properties(ide::Analysis& analysis,
                                                 const ide::PropertyRequest& request) const {
  return PropertyUpdater(manifest_, analysis, request).update();
}

}  // namespace headwater::dbt
