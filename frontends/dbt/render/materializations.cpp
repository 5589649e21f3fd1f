#include "frontends/dbt/render/materializations.h"

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "base/format.h"
#include "base/words.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/scripts/column_changes.h"
#include "jinja/scan.h"

namespace headwater::dbt {
namespace {

using jinja::Macro;

struct Standard {
  std::string_view name;
  std::string_view macros;  ///< Those that write the statement around the query.
};

constexpr auto kStandard = std::to_array<Standard>({
    {"view", "create_view_as get_create_view_as_sql"},
    {"table", "create_table_as get_create_table_as_sql"},
    {"incremental", "create_table_as get_create_table_as_sql"},
    {"snapshot", "create_table_as build_snapshot_table"},
    {"materialized_view", "get_create_materialized_view_as_sql"},
    {"dynamic_table", "get_create_dynamic_table_as_sql"},
    {"streaming_table", "get_create_streaming_table_as_sql"},
    {"external", ""},
    {"seed", "create_csv_table"},
    {"test", "get_test_sql"},
});

/// Whether the macro has a `select` other than `select * from`, outside its Jinja comments.
bool selects_columns(const Location& body, const jinja::ScannedTemplate& scanned) {
  const std::string_view text = body.file->text();
  return std::ranges::any_of(find_word(text, body.span, "select"), [&](Span word) {
    const auto holds_it = [&](const Lexeme& comment) { return comment.span.contains(word); };
    const std::string_view rest = trim(text.substr(word.end));
    const bool takes_all =
        rest.starts_with('*') && equals_ignoring_case(trim(rest.substr(1)).substr(0, 4), "from");
    return !takes_all && std::ranges::none_of(scanned.comments, holds_it);
  });
}

class Reading {
 public:
  Reading(const Project& project, const Adapter& adapter, const Macros& macros)
      : project_(project), adapter_(adapter), macros_(macros) {
    add_materializations(project.root());
    // A package's are only used when the project's own call them.
    if (materializations_.empty()) return;
    for (const Package& package : std::span(project.packages).subspan(1)) add_materializations(package);
  }

  Override override_of(const Standard& standard) {
    std::vector<const Macro*> overrides;
    for (const std::string& prefix : adapter_.prefixes)
      add_named(project_.name, Name(formatted("materialization_{}_{}", standard.name, prefix)), overrides);
    for (const std::string_view name : split_words(standard.macros)) {
      add_named(project_.name, Name(name), overrides);
      add_dispatched(project_.name, name, overrides);
      if (const auto order = project_.dispatch.find("dbt"); order != project_.dispatch.end()) {
        for (const std::string& package : order->second) add_dispatched(Name(package), name, overrides);
      }
    }
    if (overrides.empty()) return Override::kNone;
    seen_.clear();
    return any_changes_columns(overrides, true) ? Override::kMayChangeColumns : Override::kKeepsColumns;
  }

 private:
  void add_materializations(const Package& package) {
    for (const SourceFilePtr& file : package.macro_files) {
      if (!file->text().contains("endmaterialization")) continue;
      for (jinja::Block& block : jinja::split_blocks(file).blocks) {
        if (block.kind == jinja::BlockKind::kMaterialization)
          materializations_.emplace_back(std::move(block), package.name);
      }
    }
  }

  void add_named(Name package, Name name, std::vector<const Macro*>& found) const {
    if (package == builtin_package()) return;
    for (const Macro& macro : materializations_) {
      if (macro.package() == package && macro.name() == name) return found.push_back(&macro);
    }
    if (const Macro* const macro = macros_.find_in(package, name).macro) found.push_back(macro);
  }

  void add_dispatched(Name package, std::string_view name, std::vector<const Macro*>& found) const {
    for (const std::string& prefix : adapter_.prefixes)
      add_named(package, Name(formatted("{}__{}", prefix, name)), found);
  }

  std::vector<const Macro*> callees(const Macro& caller, const CallSite& call) const {
    std::vector<const Macro*> found;
    if (call.name == "dispatch") {
      const std::string_view name = call.arguments.front().value.in(caller.block().body.file->text());
      for (const Name package : {project_.name, caller.package()}) add_dispatched(package, name, found);
    } else {
      add_named(call.qualifier.empty() ? project_.name : Name(call.qualifier), Name(call.name), found);
    }
    return found;
  }

  bool any_changes_columns(std::span<const Macro* const> macros, bool has_query) {
    return std::ranges::any_of(macros,
                               [&](const Macro* macro) { return changes_columns(*macro, has_query); });
  }

  /// `has_query` tells whether the macro gets hold of the model's query.
  bool changes_columns(const Macro& macro, bool has_query) {
    if (!seen_.emplace(&macro, has_query).second) return false;
    const Location& body = macro.block().body;
    const jinja::ScannedTemplate scanned = jinja::scan(body.file->text(), body.span);
    if (may_alter_columns(body.text()) || calls_column_change(body.text()) ||
        (has_query && selects_columns(body, scanned)))
      return true;
    return std::ranges::any_of(scanned.calls, [&](const CallSite& call) {
      const std::string_view arguments = call.inside.in(body.file->text());
      const bool hands_on = arguments.contains("sql") || arguments.contains("compiled_code") ||
                            call.name == "dispatch" || call.name.starts_with("materialization_");
      return any_changes_columns(callees(macro, call), has_query && hands_on);
    });
  }

  const Project& project_;
  const Adapter& adapter_;
  const Macros& macros_;
  std::deque<Macro> materializations_;
  std::set<std::pair<const Macro*, bool>> seen_;
};

}  // namespace

Materializations::Materializations(const Project& project, const Adapter& adapter, const Macros& macros) {
  Reading reading(project, adapter, macros);
  for (const Standard& standard : kStandard) {
    if (const Override found = reading.override_of(standard); found != Override::kNone)
      overrides_.emplace(standard.name, found);
  }
}

Override Materializations::override_of(std::string_view materialized) const {
  const auto found = overrides_.find(materialized);
  return found == overrides_.end() ? Override::kNone : found->second;
}

Fingerprint Materializations::fingerprint() const {
  Fingerprint all = 0;
  for (const auto& [name, kind] : overrides_)
    all = combine(combine(all, fingerprint_of(name)), std::to_underlying(kind));
  return all;
}

}  // namespace headwater::dbt
