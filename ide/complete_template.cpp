#include <algorithm>
#include <nlohmann/json.hpp>

#include "ide/completion.h"
#include "ide/describe.h"
#include "project/render/macros.h"
#include "project/render/manifest.h"

namespace headwater::ide {
namespace {

using Items = std::vector<Completion>;
using Kind = Completion::Kind;
using project::NodeKind;

/// For the argument of `ref`, `source` or `var` at that position.
Items complete_argument(Analysis& analysis, const Cursor& cursor, const Call& call, std::size_t position) {
  Items items;
  if (call.is("var") && position == 0) {
    for (const auto& [name, value] : analysis.package_of(*cursor.file)->vars->items())
      items.push_back({Kind::kVariable, name, project::scalar_text(value).value_or("")});
  }
  const std::string_view first = call.arguments.front().value.in(cursor.file->text());
  for (const project::ManifestNode& entry : analysis.inspector().manifest()->nodes()) {
    const project::Node& node = *entry.node;
    const bool is_table =
        node.kind == NodeKind::kModel || node.kind == NodeKind::kSeed || node.kind == NodeKind::kSnapshot;
    if (call.is("source") && node.source && position == 0) {
      items.push_back({Kind::kPackage, node.source->source_name.str(), "source"});
    } else if (call.is("source") && node.source && node.source->source_name == first) {
      items.push_back({Kind::kRelation, node.name.str(), "source table"});
    } else if (call.is("ref") && is_table && node.path != cursor.file->path() &&
               (position == 0 || node.package == first)) {
      items.push_back({Kind::kRelation, node.name.str(), std::string(project::kind_name(node.kind))});
    }
  }
  return items;
}

Items complete_macros(Analysis& analysis, const Cursor& cursor) {
  const project::Macros& macros = analysis.inspector().manifest()->library().macros();
  const std::string_view text = cursor.file->text();
  const std::uint32_t start = word_at(text, cursor.offset).begin;
  Items items;
  const auto add_macro = [&](const jinja::Macro& macro) {
    // `default__x` and `postgres__x` are for dispatch to call.
    if (macro.block().kind == jinja::BlockKind::kMacro && !macro.name().text().contains("__"))
      items.push_back({Kind::kMacro, macro.name().str(), describe_macro(macro)});
  };
  if (start > 0 && text[start - 1] == '.') {
    if (const project::Macros::Table* const table =
            macros.table_of(Name(word_at(text, start - 1).in(text)))) {
      for (const auto& [name, macro] : *table) add_macro(*macro);
    }
    std::ranges::sort(items, {}, &Completion::text);
    return items;
  }
  for (const char* const name : {"ref", "source", "config", "var", "env_var", "this", "target"})
    items.push_back({Kind::kVariable, name, "dbt"});
  const Name package = analysis.package_of(*cursor.file)->name;
  for (const Name name : macros.global_names(package)) {
    const project::Macros::Meaning meaning = macros.find_global(package, name);
    if (meaning.macro != nullptr) add_macro(*meaning.macro);
    if (meaning.kind == project::Macros::Meaning::Kind::kPackage)
      items.push_back({Kind::kPackage, name.str(), "package"});
  }
  return items;
}

}  // namespace

std::vector<Completion> complete_template(Analysis& analysis, const Cursor& cursor,
                                          const ScannedText& scanned) {
  if (!analysis.project().is_dbt) return {};
  const std::vector<Call> calls = find_template_calls(*cursor.file);
  if (const Call* const call = call_around(calls, cursor.offset);
      call != nullptr && (call->is("ref") || call->is("source") || call->is("var"))) {
    const std::size_t position = call->argument_at(cursor.offset);
    const Call::Argument& argument = call->arguments[position];
    if (argument.is_string && touches(argument.value, cursor.offset))
      return complete_argument(analysis, cursor, *call, position);
    if (argument.value.empty()) {
      Items items = complete_argument(analysis, cursor, *call, position);
      for (Completion& item : items) item.text = "'" + item.text + "'";
      return items;
    }
  }
  const bool is_in_string = std::ranges::any_of(scanned.template_tokens, [&](const Token& token) {
    return token.kind == Token::Kind::kString && touches(token.content, cursor.offset);
  });
  return is_in_string || !scanned.tag_at(cursor.offset) ? Items() : complete_macros(analysis, cursor);
}

}  // namespace headwater::ide
