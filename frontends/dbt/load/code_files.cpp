#include "frontends/dbt/load/code_files.h"

#include <algorithm>
#include "base/text.h"
#include "frontends/dbt/load/python_calls.h"
#include "jinja/macro_file.h"
#include "jinja/renderer.h"

namespace headwater::dbt {
namespace {

/// A node that is a whole file. It exists even if that cannot be read, so that no `ref` to it is an error
/// too.
void add_file_node(const ResourceFile& resource, NodeKind kind, const SourceFilePtr& file,
                   Declarations& declared) {
  Node node = make_node(resource, kind, file_stem(resource.path));
  node.definition = {file ? file : make_source_file(resource.path, "")};
  if (kind != NodeKind::kSeed && !ends_with_ignoring_case(resource.path, ".js")) {
    node.language = ends_with_ignoring_case(resource.path, ".py") ? Language::kPython : Language::kSql;
  }
  if (file && node.language != Language::kNone) node.sql = {file, file->whole()};
  if (file && node.language == Language::kPython) {
    PythonCalls calls = find_python_calls(file);
    node.references = std::move(calls.references);
    node.config = std::move(calls.config);
    if (std::optional<Diagnostic> refusal =
            kind == NodeKind::kModel ? refuse_python_model(file) : std::nullopt)
      declared.findings.diagnostics.push_back(std::move(*refusal));
  }
  declared.nodes.push_back(std::move(node));
}

void add_snapshots(const ResourceFile& resource, const SourceFilePtr& file, Declarations& declared) {
  const jinja::BlockFile blocks = jinja::split_blocks(file);
  if (blocks.error) declared.findings.add_broken(blocks.error->to_diagnostic());
  for (const jinja::Block& block : blocks.blocks) {
    if (block.kind != jinja::BlockKind::kSnapshot) continue;
    Node node = make_node(resource, NodeKind::kSnapshot, block.name.text(), file_stem(resource.path));
    node.language = Language::kSql;
    node.sql = block.body;
    node.definition = {file, block.name_span};
    declared.nodes.push_back(std::move(node));
  }
}

/// dbt gives a docs block no names at all.
class EmptyHost final : public jinja::Host {
 public:
  jinja::Value global(Name /*name*/, const jinja::Macro* /*within*/) override { return {}; }
  std::string help_for_undefined(Name /*name*/, const jinja::Macro* /*within*/) override {
    return "a docs block can call nothing; to show Jinja, put it between `{% raw %}` and `{% endraw %}`";
  }
};

/// To dbt, the other kinds of block are plain text in a Markdown file, and so is a `docs` tag without a name.
bool is_refused_in_docs(const jinja::BlockFile& file) {
  const auto is_docs = [](const jinja::Block& block) { return block.kind == jinja::BlockKind::kDocs; };
  return file.error && std::ranges::all_of(file.blocks, is_docs) &&
         (file.error->message.starts_with("this `docs` is never closed") ||
          file.error->message.starts_with("this `{"));
}

void add_docs(const SourceFilePtr& file, Declarations& declared) {
  const jinja::BlockFile found = jinja::split_blocks(file);
  if (is_refused_in_docs(found)) declared.findings.diagnostics.push_back(found.error->to_diagnostic());
  declared.may_lack_docs =
      found.error && (file->text().contains("enddocs") || !declared.findings.diagnostics.empty());
  for (const jinja::Block& block : found.blocks) {
    if (block.kind != jinja::BlockKind::kDocs) continue;
    declared.docs.push_back({block.name, block.name_span, block.body});
    if (!jinja::has_template_syntax(block.body.text())) continue;
    EmptyHost host;
    const jinja::Rendering text =
        jinja::Renderer(host, {.source_map = false}).render(jinja::Template(block.body));
    if (text.error && !text.error->unknown)
      declared.findings.diagnostics.push_back(text.error->to_diagnostic());
  }
}

}  // namespace

Declarations read_code_file(const ResourceFile& resource, FileCache& files) {
  if (resource.role == FileRole::kSeed) return declare_code(resource, nullptr);
  std::expected<SourceFilePtr, Diagnostic> file = files.read(resource.path);
  Declarations declared = declare_code(resource, file.value_or(nullptr));
  if (!file && resource.role == FileRole::kDocs) declared.may_lack_docs = true;
  if (file || (resource.role == FileRole::kDocs && file.error().rule != rules::kOutsideRepository))
    return declared;
  if (resource.role == FileRole::kSnapshot) {
    declared.findings.add_unreadable(std::move(file.error()));
  } else {
    declared.findings.diagnostics.push_back(std::move(file.error()));
  }
  return declared;
}

Declarations declare_code(const ResourceFile& resource, const SourceFilePtr& file) {
  Declarations declared;
  switch (resource.role) {
    case FileRole::kModel: add_file_node(resource, NodeKind::kModel, file, declared); break;
    case FileRole::kSeed: add_file_node(resource, NodeKind::kSeed, file, declared); break;
    case FileRole::kTest: add_file_node(resource, NodeKind::kTest, file, declared); break;
    case FileRole::kAnalysis: add_file_node(resource, NodeKind::kAnalysis, file, declared); break;
    case FileRole::kFunction: add_file_node(resource, NodeKind::kFunction, file, declared); break;
    case FileRole::kMacros: declared.macro_file = file; break;
    case FileRole::kSnapshot:
      if (file) add_snapshots(resource, file, declared);
      break;
    case FileRole::kDocs:
      if (file) add_docs(file, declared);
      break;
    case FileRole::kOperations:
    case FileRole::kProperties: break;
  }
  return declared;
}

}  // namespace headwater::dbt
