#include "frontends/dbt/render/render.h"

#include <algorithm>
#include <utility>

#include "frontends/dbt/branches/untaken_arms.h"
#include "frontends/dbt/render/context.h"
#include "jinja/renderer.h"
#include "project/clock.h"

namespace headwater::dbt {

const PrintedRelation* Rendered::relation_at(Span name) const {
  const std::vector<SourceMap::Tagged>& tagged = map.tagged();
  const auto tag =
      std::ranges::lower_bound(tagged, name.end, {}, [](const auto& each) { return each.span.end; });
  if (tag != tagged.end() && tag->span.end == name.end && name.contains(tag->span)) {
    const auto found = std::ranges::find(relations, tag->tag, &PrintedRelation::id);
    if (found != relations.end()) return &*found;
  }
  // A relation that went through a string operation has lost its tag, but its text may still tell.
  const PrintedRelation* only = nullptr;
  for (const PrintedRelation& relation : relations) {
    if (relation.text != name.in(text)) continue;
    if (only != nullptr) return nullptr;
    only = &relation;
  }
  return only;
}

engine::Variant render(const Manifest& manifest, const ManifestNode& node, semantic::SchemaPtr own_schema,
                       std::int64_t now, engine::View& view, const Detour* detour) {
  const Library& library = manifest.library();
  const Discovery& discovery = *node.discovery;
  const auto result = std::make_shared<Rendered>();
  result->own_schema = std::move(own_schema);
  result->now = now;
  if (detour != nullptr) {
    result->original = detour->original;
    result->depends_on_state = detour->original->depends_on_state;
  }
  engine::Variant variant{.rendering = result,
                          .diagnostics = manifest.unknown_references(node, view.reader())};
  ReadLog log(view.reader(), now);
  for (const UnsetVariable& variable : discovery.unset_variables) log.add_unset(variable);

  if (discovery.error) {
    variant.diagnostics.push_back(*discovery.error);
    variant.stop = {UnknownReason::kEarlierError};
  } else {
    const jinja::Template parsed = discovery.take_template();
    const NodeView own{*node.node, *discovery.config, discovery.path, discovery.sql, &manifest, &node};
    Execution execution{manifest, node, discovery, view, *result, variant.diagnostics};
    Context context(library, own, node.node->package, log);
    context.execution = &execution;
    context.detour = detour;
    jinja::Rendering rendering =
        jinja::Renderer(context, {.route = detour == nullptr ? nullptr : detour->route}).render(parsed);
    result->forks = std::move(rendering.forks);
    // Only the errors of a package are shown, and these arms give none.
    if (detour == nullptr && node.node->package == library.project().root().name)
      result->untaken_arms = find_untaken_arms(parsed, context);
    result->text = std::move(rendering.text);
    result->text.shrink_to_fit();
    result->map = std::move(rendering.map);
    if (std::optional<jinja::Error>& error = rendering.error) {
      const std::optional<UnknownReason> unknown = error->unknown;
      result->has_raised = error->location.file && error->location.text().starts_with("exceptions.");
      Diagnostic failure = template_diagnostic(std::move(*error), node.node->definition);
      variant.stop = {unknown.value_or(UnknownReason::kEarlierError), failure.location};
      if (!unknown) variant.diagnostics.push_back(std::move(failure));
    } else if (continues_ctes(*result)) {
      variant.stop = {UnknownReason::kUnsupported, discovery.sql,
                      "it goes on from the CTEs of ephemeral models"};
    }
  }

  sort_and_deduplicate(variant.diagnostics);
  variant.unset_variables = log.unset_variables();
  if (log.has_read_clock()) {
    variant.guess = {clock_readings(library.project().environment).size() - 1,
                     "the template takes none of the dates that were tried; set SOURCE_DATE_EPOCH"};
  }
  result->code = log.code();
  return variant;
}

}  // namespace headwater::dbt
