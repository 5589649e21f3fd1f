#include "frontends/sqlmesh/model_kind.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "frontends/sqlmesh/audits.h"
#include "project/findings.h"
#include "project/seed_file.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"
#include "semantic/types/type_names.h"

namespace headwater::sqlmesh {
namespace {

constexpr std::string_view kKinds =
    "custom dbt_custom embedded external full incremental_by_partition incremental_by_time_range "
    "incremental_by_unique_key "
    "incremental_unmanaged managed scd_type_2 scd_type_2_by_column scd_type_2_by_time seed view";

/// As pandas reads the file, which takes no text for a date.
semantic::Type seed_type(const project::SeedColumn& column, const semantic::Dialect& dialect) {
  using enum project::SeedValues;
  if (column.values == kBoolean) return semantic::boolean_type(dialect);
  if (column.values == kText || column.values == kDate || column.values == kDateTime)
    return semantic::text_type(dialect);
  // Whole numbers become fractions if a cell is empty.
  return column.values == kFraction ? semantic::parse_type(dialect, "double precision") : semantic::Type();
}

void read_seed(actions::Action& model, const Properties& properties, const Location& kind,
               Expander& expander) {
  model.kind = lineage::RelationKind::kSeed;
  const Tokens written = expander.expand(properties["path"]);
  if (written.empty()) return model.fail(header_error(kind, "a seed needs a `path`"));
  constexpr std::string_view kRoot = "$root/";
  const std::string name = name_of(written);
  const std::string path = name.starts_with(kRoot)
                               ? name.substr(kRoot.size())
                               : join_paths(parent_path(model.location.file->path()), name);
  const FileSource& files = *expander.library().files;
  const std::expected<SourceFilePtr, Diagnostic> file = files.read(path);
  if (!file) {
    // Large seeds are often kept out of the repository.
    const std::string why = files.exists(path) ? file.error().message : "there is no such file";
    return model.diagnostics.push_back({project::as_warning(rules::kInvalidSeed), place_of(written),
                                        formatted("the seed `{}` is not read: {}", path, why)});
  }
  model.aspects.push_back({"rows", "", fingerprint_of((*file)->text()), lineage::Aspect::Effect::kRows});
  if (!model.columns.empty()) return;
  std::string delimiter = ",";
  for (const TokenSpan setting : items_of(properties["csv_settings"])) {
    if (setting.front().is("delimiter"))
      delimiter = setting.back().content() == "\\t" ? "\t" : setting.back().content();
  }
  const project::SeedFile seed = project::scan_seed(*file, delimiter);
  for (const project::SeedColumn& column : seed.columns) {
    const std::size_t offset = seed.header->text().find(column.name);
    model.columns.push_back(
        {{Name(column.name), seed_type(column, *model.dialect), true},
         {seed.header, offset == std::string::npos ? Span() : span_at(offset, column.name.size())}});
  }
}

void add_versions(actions::Action& model, std::vector<Name> key, const Properties& properties,
                  const Location& kind, Expander& expander) {
  const Tokens type = expander.expand(properties["time_data_type"]);
  for (const std::string_view end : {"valid_from", "valid_to"}) {
    const Tokens written = expander.expand(properties[formatted("{}_name", end)]);
    const Name name =
        model.dialect->names().stored(Name(written.empty() ? std::string(end) : name_of(written)), false);
    model.added_columns.push_back(
        {{name, semantic::parse_type(*model.dialect, type.empty() ? "timestamp" : text_of(type))}, kind});
  }
  model.keeps_versions = true;
  if (!key.empty()) key.push_back(model.added_columns.front().column.name);
  model.add_key(std::move(key));
  const bool is_by_column = !properties["columns"].empty();
  const Tokens watched = expander.expand_name(properties[is_by_column ? "columns" : "updated_at_name"]);
  check_list(model, watched.empty() ? expander.print(kind, "updated_at") : watched,
             "to tell when a row has changed", true);
}

}  // namespace

void apply_kind(actions::Action& model, TokenSpan written, std::vector<std::string> tags,
                Expander& expander) {
  const std::string& usual = expander.library().config.default_kind;
  const bool is_computed = !written.empty() && written.front().text.starts_with('@');
  const Tokens kind = is_computed ? expander.expand(written) : Tokens(written.begin(), written.end());
  const std::string name = to_lower(kind.empty() ? usual : kind.front().content());
  const Location place = kind.empty() ? model.location : kind.front().place;
  model.set_config(name.empty() ? "view" : name, std::move(tags));
  const std::vector<std::string_view> known = split_words(kKinds);
  if (!name.empty() && !has_hole(name) && !std::ranges::contains(known, name)) {
    SpellingSuggester suggester(name);
    for (const std::string_view other : known) suggester.offer(other);
    return model.diagnostics.push_back(
        header_error(place, formatted("there is no kind `{}`", name), suggester.help()));
  }
  const std::expected<Properties, Diagnostic> properties = Properties::read(kind);
  if (!properties) return model.fail(properties.error());
  if (kind.size() > 1)
    model.aspects.push_back({"kind", text_of(kind), fingerprint_of(to_lower(text_of(kind))),
                             lineage::Aspect::Effect::kRows, true});
  if (name == "seed") return read_seed(model, *properties, place, expander);

  model.may_lack_columns = name.empty() || name == "view" || name == "embedded";
  model.keeps_old_rows = !model.may_lack_columns && name != "full";
  model.is_stored = name != "embedded";
  const bool is_scd = name.starts_with("scd");
  const std::string_view needed = name == "incremental_by_time_range" ? "time_column" : "unique_key";
  if (!is_scd && name != "incremental_by_unique_key" && needed != "time_column") return;
  const Tokens value = expander.expand((*properties)[needed]);
  const std::vector<TokenSpan> items = items_of(value);
  if (items.empty())
    return model.diagnostics.push_back(
        header_error(place, formatted("a model of this kind needs a `{}`", needed)));
  if (needed == "time_column")
    return void(check_list(model, expander.expand_name(items.front()), "for its `time_column`", true));
  std::vector<Name> key = check_list(model, value, "for its `unique_key`", true);
  is_scd ? add_versions(model, std::move(key), *properties, place, expander) : model.add_key(std::move(key));
}

}  // namespace headwater::sqlmesh
