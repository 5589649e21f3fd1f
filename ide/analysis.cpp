#include "ide/analysis.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "ide/template_support.h"
#include "parser/syntax.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"

namespace headwater::ide {

SourceFilePtr Analysis::file(const std::string& path) {
  const auto [entry, is_new] = read_.try_emplace(path);
  if (is_new) entry->second = files_->read(path).value_or(nullptr);
  return entry->second;
}

const engine::Inspection& Analysis::inspect(const SourceFilePtr& file) {
  const auto known = inspections_.find(file);
  return known != inspections_.end() ? known->second : inspections_[file] = inspector().inspect(file);
}

std::vector<const engine::Inspection*> Analysis::inspect_users_of(Name relation) {
  std::vector<const engine::Inspection*> inspections;
  for (const std::string& path : inspector().files_using(relation)) {
    if (const SourceFilePtr user = file(path)) inspections.push_back(&inspect(user));
  }
  return inspections;
}

const InspectedStatement* Analysis::defining_statement(const lineage::Relation& relation) {
  if (relation.feeds.empty() || !relation.location.file) return nullptr;
  const SourceFilePtr newest = file(relation.location.file->path());
  if (!newest) return nullptr;
  for (const InspectedStatement& statement : inspect(newest).statements) {
    if (statement.relation == relation.id && statement.names_columns) return &statement;
  }
  return nullptr;
}

const TemplateSupport* Analysis::templates() const {
  return dynamic_cast<const TemplateSupport*>(inspector().editor_support());
}

std::vector<CallSite> Analysis::template_calls(const SourceFile& file) const {
  return templates() == nullptr ? std::vector<CallSite>() : templates()->calls_in(file);
}

const project::Node* Analysis::node(Name id) const {
  return templates() == nullptr ? nullptr : templates()->node(id);
}

const project::Node* Analysis::node_described_at(const std::string& path, std::uint32_t offset) const {
  const project::Node* nearest = nullptr;
  for (const project::Node& node : project().nodes_described_in(path)) {
    const std::uint32_t start = node.properties.span.begin;
    if (start <= offset && (nearest == nullptr || start > nearest->properties.span.begin)) nearest = &node;
  }
  return nearest;
}

std::vector<Location> Analysis::mentions_outside_sql(const lineage::ColumnName& column) {
  return templates() == nullptr ? std::vector<Location>() : templates()->mentions_of(*this, column);
}

const std::vector<DocsSymbol>& Analysis::docs_blocks() {
  if (!docs_blocks_)
    docs_blocks_ = templates() == nullptr ? std::vector<DocsSymbol>() : templates()->docs_blocks(*this);
  return *docs_blocks_;
}

std::vector<SourceFilePtr> Analysis::template_files() {
  if (templates() == nullptr) return {};
  std::vector<SourceFilePtr> files;
  for (const project::NodePtr& node : project().nodes) {
    if (node->properties.file) files.push_back(file(node->properties.file->path()));
    if (node->sql.file || node->declaration || node->kind == project::NodeKind::kExposure)
      files.push_back(file(node->path));
  }
  for (const project::Package& package : project().packages) {
    for (const SourceFilePtr& macros : package.macro_files) files.push_back(file(macros->path()));
  }
  files.push_back(file(std::string(project().kind->root_file())));
  std::erase(files, nullptr);
  std::ranges::sort(files, {}, &SourceFile::path);
  files.erase(std::ranges::unique(files).begin(), files.end());
  return files;
}

std::optional<std::uint32_t> rendered_offset(const InspectedStatement& statement, std::uint32_t offset) {
  const SourceMap& map = statement.rendering->map;
  std::optional<std::uint32_t> rendered = map.rendered_offset(offset);
  if (!rendered && offset > 0)
    rendered = map.rendered_offset(offset - 1).transform([](std::uint32_t before) { return before + 1; });
  return rendered && touches(statement.span, *rendered) ? rendered : std::nullopt;
}

std::string as_identifier(const semantic::Dialect& dialect, Name stored) {
  const semantic::NameRules& rules = dialect.names();
  const Name plain = rules.stored(stored.lower(), false) == stored ? stored.lower() : stored;
  const bool keeps_case =
      !rules.is_case_sensitive() || plain == stored.lower() || rules.stored(plain, false) == stored;
  if (keeps_case && !parser::needs_quotes(dialect.syntax(), plain.text())) return plain.str();
  const char quote = parser::name_quote(dialect.syntax());
  std::string quoted(1, quote);
  for (const char c : stored.text()) quoted.append(c == quote ? 2 : 1, c);
  return quoted + quote;
}

Location without_quotes(Location location) {
  const std::string_view text = location.text();
  if (text.size() >= 2 && text.front() == text.back() && std::string_view("'\"`").contains(text.front()))
    location.span = {location.span.begin + 1, location.span.end - 1};
  return location;
}

void sort_locations(std::vector<Location>& locations) {
  const auto key = [](const Location& location) { return std::tie(location.file->path(), location.span); };
  std::ranges::sort(locations, {}, key);
  locations.erase(std::ranges::unique(locations, {}, key).begin(), locations.end());
}

}  // namespace headwater::ide
