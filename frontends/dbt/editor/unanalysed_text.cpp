#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "frontends/dbt/editor/loose_text.h"
#include "frontends/dbt/editor/templates.h"
#include "jinja/macro_file.h"

// The search for a renamed column's old name in text that no analysis reaches. It reads the project after the
// edits, so whatever it finds has been left behind.

namespace headwater::dbt {
namespace {

using namespace ide;

/// Finds the texts of a dbt project that may see the column. One does if it mentions a relation that has the
/// column, or may have it, and so does what such a text calls.
class Search {
 public:
  Search(const Manifest& manifest, const Usages& usages, Name name, Analysis& analysis)
      : manifest_(manifest), usages_(usages), name_(name), analysis_(analysis) {}

  void find(Obstacles& obstacles) && {
    add_using_files();
    if (!usages_.stored.empty()) {
      add_other_nodes();
      add_macros();
      add_yaml_and_fixtures();
      add_configs();
      spread();
    }
    for (const Text& text : texts_) {
      if (!text.sees_column) continue;
      for (const Location& use : text.loose.uses) {
        // A name that a macro printed into the SQL is analysed, and has been found to mean another column.
        if (!printed_.contains({use.file->path(), use.span.begin}))
          obstacles.push_back(left_behind(use, text.where));
      }
    }
  }

 private:
  struct Text {
    LooseText loose;
    std::string_view where;
    bool sees_column = false;
  };

  static constexpr std::string_view kInTemplate =
      "in a string of the template, or in a branch that is not rendered here";

  void add_using_files() {
    for (const engine::Inspection* const before : usages_.files) {
      const SourceFilePtr file = analysis_.file(before->file->path());
      const engine::Inspection& inspection = analysis_.inspect(file);
      using_files_.insert(file->path());
      if (is_yaml_path(file->path())) continue;
      const bool is_partial = inspection.statements.empty() ||
                              std::ranges::any_of(inspection.statements, [](const InspectedStatement& each) {
                                return each.bound->gap.has_value();
                              });
      LooseText loose =
          read_template({file, file->whole()}, language_, name_, is_partial ? nullptr : &inspection);
      if (is_partial || has_unrendered_star(inspection)) loose.relation = to_lower(file_stem(file->path()));
      if (!is_partial)
        std::erase_if(loose.uses,
                      [&](const Location& use) { return is_printed_by_its_tag(inspection, use); });
      texts_.push_back(
          {std::move(loose), is_partial ? "in a model that is only partly analysed" : kInTemplate, true});
      if (is_partial) continue;
      for (const std::shared_ptr<const engine::Rendering>& rendering : inspection.renderings) {
        for (const Span word : find_word(rendering->text, name_.text())) {
          const Location in_macro = rendering->map.origin_of(word).in_macro;
          if (in_macro.file) printed_.emplace(in_macro.file->path(), in_macro.span.begin);
        }
      }
    }
  }

  /// As the argument of `{{ cents_to_dollars('total') }}` is. The analysis has then seen what it means.
  bool is_printed_by_its_tag(const engine::Inspection& inspection, const Location& string) const {
    return std::ranges::any_of(inspection.renderings, [&](const auto& rendering) {
      const std::optional<Span> printed = rendering->map.printed_by(string.span.begin);
      return printed && !find_word(rendering->text, *printed, name_.text()).empty();
    });
  }

  /// Under another target, it may hand the column on.
  bool has_unrendered_star(const engine::Inspection& inspection) const {
    const project::ScannedSql scanned = analysis_.scan(inspection.file);
    return std::ranges::any_of(scanned.sql, [&](const Lexeme& token) {
      return token.is("*") && std::ranges::none_of(inspection.renderings, [&](const auto& rendering) {
               return rendering->map.rendered_offset(token.span.begin).has_value();
             });
    });
  }

  void add_other_nodes() {
    for (const NodePtr& node : analysis_.project().nodes) {
      const SourceFilePtr file = node->sql.file ? analysis_.file(node->path) : nullptr;
      if (!file || project::is_yaml_path(file->path()) || using_files_.contains(node->path)) continue;
      const Location whole{file, file->whole()};
      const bool is_sql = node->language == Language::kSql;
      LooseText loose = is_sql ? read_template(whole, language_, name_, nullptr) : read_words(whole, name_);
      loose.relation = node->name.lower().str();
      const bool is_enabled = manifest_.find(*node) != nullptr;
      texts_.push_back({std::move(loose), is_enabled
                                              ? "in a model that may read the column under another target, "
                                                "or in a hook or a query of its template"
                                              : "in a model that is disabled here, and may read the column"});
    }
  }

  void add_macros() {
    for (const SourceFilePtr& listed : manifest_.library().project().root().macro_files) {
      const SourceFilePtr file = analysis_.file(listed->path());
      for (const jinja::Block& block :
           file ? jinja::split_blocks(file).blocks : std::vector<jinja::Block>()) {
        // `adapter.dispatch` calls `snowflake__name` as `name`, and YAML the macro `test_name`.
        std::string_view callable = block.name.lower().text();
        if (const std::size_t gap = callable.find("__"); gap != std::string_view::npos)
          callable.remove_prefix(gap + 2);
        LooseText loose = read_template(block.body, language_, name_, nullptr);
        for (const std::string_view name :
             {callable, callable.substr(callable.starts_with("test_") ? 5 : 0)}) {
          loose.callable = name;
          texts_.push_back({loose, "in a macro or a generic test that may be about the column"});
        }
      }
    }
  }

  /// The unit tests and semantic models of the file that are enabled, and whose subject is.
  Words analysed_entries(const std::string& path) const {
    Words names;
    for (const NodePosition position : analysis_.project().nodes_in(path)) {
      const Node& node = *analysis_.project().nodes[position];
      const bool is_about_model = node.kind == NodeKind::kUnitTest || node.kind == NodeKind::kSemanticModel;
      if (is_about_model && manifest_.find(node) != nullptr &&
          manifest_.resolve(node.references.front(), node.package) != nullptr)
        names.insert(node.name.lower().str());
    }
    return names;
  }

  void add_yaml_and_fixtures() {
    std::set<std::string> paths = {std::string(kDbtProjectFile)};
    for (const std::string& folder : manifest_.library().project().root().resource_folders)
      std::ranges::move(analysis_.files()->list_files(folder), std::inserter(paths, paths.end()));
    for (const std::string& path : paths) {
      const bool is_fixture = path.contains("/fixtures/");
      const bool may_be_yaml = is_yaml_path(path);
      const SourceFilePtr file = is_fixture || may_be_yaml ? analysis_.file(path) : nullptr;
      if (!file) continue;
      if (may_be_yaml) {
        for (LooseText& loose : read_yaml(file, name_, analysed_entries(path)))
          texts_.push_back({std::move(loose),
                            "in YAML that is not analysed, such as a hook, a unit test or a semantic model"});
      } else {
        texts_.push_back(
            {{.callable = to_lower(file_stem(path)), .uses = read_words({file, file->whole()}, name_).uses},
             "in the fixture of a unit test"});
      }
    }
  }

  /// Config may also come from `dbt_project.yml`, or from a macro.
  void add_configs() {
    for (const lineage::ColumnName& column : usages_.stored) {
      if (const ManifestNode* const entry = manifest_.find(column.relation)) {
        texts_.push_back({read_config(*entry->discovery->config, entry->node->definition, name_),
                          "in a hook or other config that this node inherits", true});
      }
    }
  }

  void spread() {
    using Index = std::multimap<std::string_view, Text*>;
    Index by_mention;
    Index by_call;
    Index by_callable;
    std::vector<Text*> readers;
    for (Text& text : texts_) {
      for (const std::string& name : text.loose.mentions) by_mention.emplace(name, &text);
      for (const std::string& name : text.loose.calls) by_call.emplace(name, &text);
      by_callable.emplace(text.loose.callable, &text);
      if (text.sees_column) readers.push_back(&text);
    }
    const auto reach = [&](const Index& index, std::string_view name) {
      if (name.empty()) return;
      for (auto [each, end] = index.equal_range(name); each != end; ++each) {
        if (!std::exchange(each->second->sees_column, true)) readers.push_back(each->second);
      }
    };
    for (const std::string& name : relation_names(usages_, analysis_)) reach(by_mention, name);
    // Both loops add to the list that they walk.
    for (std::size_t next = 0; next < readers.size();) {
      const LooseText& reader = readers[next++]->loose;
      reach(by_mention, reader.relation);
      reach(by_call, reader.callable);
    }
    for (std::size_t next = 0; next < readers.size();) {
      for (const std::string& name : readers[next++]->loose.calls) reach(by_callable, name);
    }
  }

  const Manifest& manifest_;
  const Usages& usages_;
  Name name_;
  Analysis& analysis_;
  SqlLanguage language_ = sql_language_of(analysis_.project());
  std::vector<Text> texts_;
  Words using_files_;
  std::set<std::pair<std::string, std::uint32_t>> printed_;
};

}  // namespace

void Templates::find_unanalysed_uses(const Usages& usages, Name old_name, Analysis& after,
                                     Obstacles& obstacles) const {
  Search(manifest_, usages, old_name, after).find(obstacles);
}

}  // namespace headwater::dbt
