#pragma once

#include <memory>

#include "engine/bind_variant.h"
#include "engine/plan.h"
#include "engine/view.h"
#include "frontends/dbt/render/manifest.h"
#include "frontends/dbt/render/render.h"

namespace headwater::dbt {

/// One state of a node that has just been bound, with what it takes to look at its other branches.
struct Review {
  const Manifest& manifest;
  const ManifestNode& entry;
  const engine::Variant& variant;
  engine::BoundVariant& bound;
  const engine::BindVariant& bind;
  engine::View& view;

  const Rendered& rendered() const { return static_cast<const Rendered&>(*variant.rendering); }
  /// The same variant, rendered in another way. Its diagnostics are those of that rendering alone.
  engine::Variant detour(jinja::Route* route, std::span<const Setting> settings) const;
};

/// Follows the blocks that the warehouse decides. Where they agree on the columns, it replaces the statement.
void follow_forks(const Review& review);

/// Adds a warning for each mistake that other settings would bring out.
void check_untaken_arms(const Review& review);

/// Turns the warning about a table or a function into an error, where the name was surely meant otherwise.
void sharpen_names(const Review& review);

// These serve the first two.

/// Whether the text that it is about was printed by a macro.
bool comes_from_macro(const Diagnostic& finding);

/// Whether the finding stands in that part of the file, or comes from a macro's line there.
bool lies_in(const Diagnostic& finding, const SourceFilePtr& file, Span part);

/// Whether it says that dbt or the engine would refuse the text, as opposed to being a rule's advice.
bool is_fault(const Diagnostic& finding);

/// Of the diagnostics of a detour, those that are worth telling.
std::vector<lint::Finding> template_faults(const engine::Variant& detour);

/// Adds ", when `x` is true" and the like, and takes away the fix, which only this branch has been seen to
/// bear.
void name_branch(lint::Finding& finding, const Location& condition, std::string_view before,
                 std::string_view after);

}  // namespace headwater::dbt
