#include "ide/rename_checks.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/format.h"
#include "ide/navigation.h"
#include "ide/yaml_mentions.h"
#include "project/render/manifest.h"

namespace headwater::ide {
namespace {

Refusal find_generated_use(const Family& family) {
  for (const Family::Occurrence& occurrence : family.occurrences) {
    if (!occurrence.origin.is_exact)
      return formatted("the template prints the name at {}", describe_place(occurrence.origin.location));
  }
  return std::nullopt;
}

Refusal find_opaque_reader(Analysis& analysis, const Family& family) {
  for (const lineage::RelationPtr& reader : analysis.snapshot().relations) {
    const auto is_read = [&](const lineage::ColumnName& column) {
      return reader->id == column.relation || std::ranges::contains(reader->depends_on, column.relation);
    };
    if (!reader->location.file || std::ranges::none_of(family.stored, is_read)) continue;
    const bool has_gap = std::ranges::any_of(
        reader->feeds, [](const lineage::Feed& feed) { return feed.statement->gap.has_value(); });
    if (reader->status == lineage::Status::kPartial || has_gap) {
      return formatted("`{}` at {} is only partly analysed, and may use the name", reader->name.text(),
                       describe_place(declaration_of(*reader)));
    }
  }
  return std::nullopt;
}

/// The name in SQL that no state of the model prints, or in a string that the template computes with.
Refusal find_unrendered_use(const engine::Inspection& file, Name name, std::span<const TextEdit> edits) {
  const ScannedText scanned = scan(file.file->text(), true);
  const auto is_edited = [&](Span span) {
    return std::ranges::any_of(edits, [&](const TextEdit& edit) {
      return edit.location.file->path() == file.file->path() && edit.location.span.contains(span);
    });
  };
  for (const Token& token : scanned.sql_tokens) {
    const auto prints_it = [&](const auto& rendering) {
      return rendering->map.rendered_offset(token.span.begin).has_value();
    };
    if (token.is_name() && Name(scanned.text_of(token)).lower() == name.lower() &&
        std::ranges::none_of(file.renderings, prints_it)) {
      return formatted("the name stands at {}, in a branch of the template that is not rendered here",
                       describe_place({file.file, token.span}));
    }
  }
  const std::vector<Call> calls = find_template_calls(*file.file);
  for (const Token& token : scanned.template_tokens) {
    if (token.kind != Token::Kind::kString || Name(scanned.text_of(token)).lower() != name.lower()) continue;
    const Call* const call = call_around(calls, token.span.begin);
    const bool names_other =
        call != nullptr && (call->is("ref") || call->is("source") || call->is("var") || call->is("config"));
    if (!names_other && !is_edited(token.content))
      return formatted("the template computes with the name at {}", describe_place({file.file, token.span}));
  }
  return std::nullopt;
}

/// Config that comes from `dbt_project.yml` or from a macro.
Refusal find_inherited_config(Analysis& analysis, const lineage::ColumnName& column) {
  const project::Node* const node = analysis.node(column.relation);
  if (node == nullptr) return std::nullopt;
  const project::Json& config = *analysis.inspector().manifest()->find(node->id)->discovery->config;
  for (const std::string_view key : column_config_keys()) {
    const auto is_column = [&](const std::string& value) {
      return Name(value).lower() == column.column.lower();
    };
    if (std::ranges::any_of(project::text_list_member(config, key), is_column) &&
        config_mentions(analysis, *node, column.column).empty())
      return formatted("`{}` inherits a `{}` that names it, in {}", node->name.text(), key, node->path);
  }
  return std::nullopt;
}

Overlays apply(std::span<const TextEdit> edits) {
  Overlays changed;
  for (const TextEdit& edit : std::views::reverse(edits)) {
    std::string& text =
        *changed.try_emplace(edit.location.file->path(), edit.location.file->text()).first->second;
    text.replace(edit.location.span.begin, edit.location.span.size(), edit.text);
  }
  return changed;
}

}  // namespace

std::string describe_place(const Location& location) {
  return formatted("{}:{}:{}", location.file->path(), location.start().line, location.start().column);
}

Refusal find_unreached_use(Analysis& analysis, const Family& family, Name old_name,
                           std::span<const TextEdit> edits) {
  if (Refusal refusal = find_generated_use(family)) return refusal;
  if (Refusal refusal = find_opaque_reader(analysis, family)) return refusal;
  if (!analysis.project().is_dbt) return std::nullopt;
  for (const engine::Inspection* const file : family.files) {
    if (Refusal refusal = find_unrendered_use(*file, old_name, edits)) return refusal;
  }
  for (const lineage::ColumnName& column : family.stored) {
    if (Refusal refusal = find_inherited_config(analysis, column)) return refusal;
  }
  for (const TextEdit& edit : edits) {
    if (analysis.package_of(*edit.location.file) != &analysis.project().root())
      return formatted("{} belongs to an installed package", describe_place(edit.location));
  }
  return std::nullopt;
}

Refusal find_collision(const Family& family, Name new_name) {
  for (const auto& [statement, has] : family.members) {
    const Detail& detail = detail_of(*statement);
    const auto collides = [&](const auto& group) {
      const auto is_member = [&](Detail::Index index) { return has[index]; };
      const auto is_rival = [&](Detail::Index index) {
        return !has[index] && detail.definitions[index].name.lower() == new_name.lower();
      };
      return std::ranges::any_of(group, is_member) && std::ranges::any_of(group, is_rival);
    };
    std::vector<Detail::Index> tables;
    for (Detail::Index index = 0; index < has.size(); ++index) {
      if (!Local{statement, index}.is_column() &&
          detail.definitions[index].kind != Detail::Definition::Kind::kFunction)
        tables.push_back(index);
    }
    const auto query = std::ranges::find_if(detail.queries, collides, &Detail::Query::columns);
    if (query == detail.queries.end() && !collides(tables)) continue;
    const Span span = query == detail.queries.end() ? statement->span : query->span;
    return formatted("the query at {} already has a `{}`",
                     describe_place(origin_of(*statement, span).location), new_name.text());
  }
  return std::nullopt;
}

Refusal find_new_error(Analysis& analysis, std::span<const TextEdit> edits, const WhatIf& what_if) {
  const engine::SnapshotPtr after = what_if(apply(edits));
  if (!after) return "the project would no longer load";
  // No edit adds or removes a line, so an error that stays keeps its line.
  std::map<std::pair<std::string, std::uint32_t>, int> old_errors;
  for (const Diagnostic& diagnostic : analysis.snapshot().diagnostics) {
    if (diagnostic.is_error())
      ++old_errors[{diagnostic.location.file->path(), diagnostic.location.start().line}];
  }
  for (const Diagnostic& diagnostic : after->diagnostics) {
    if (diagnostic.is_error() &&
        --old_errors[{diagnostic.location.file->path(), diagnostic.location.start().line}] < 0)
      return formatted("it would cause an error at {}: {}", describe_place(diagnostic.location),
                       diagnostic.message);
  }
  return std::nullopt;
}

}  // namespace headwater::ide
