#include "semantic/dialect.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "base/file_source.h"
#include "base/format.h"
#include "base/text.h"
#include "parser/syntax.h"
#include "semantic/catalog/catalog.h"
#include "semantic/name_rules.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {
namespace {

constexpr auto kNames = std::to_array<std::string_view>(
    {"bigquery", "databricks", "duckdb", "postgres", "redshift", "snowflake", "trino"});

using Alias = std::pair<std::string_view, std::string_view>;
constexpr auto kAliases =
    std::to_array<Alias>({{"athena", "trino"}, {"presto", "trino"}, {"spark", "databricks"}});

/// The files directly in a folder of `dialects/`.
struct DataFiles {
  explicit DataFiles(const std::string& folder) {
    for (const EmbeddedFile& file : embedded_files()) {
      if (parent_path(file.path) != folder) continue;
      const std::string_view name = file_name(file.path);
      if (name == "names.txt") {
        names = file.text;
      } else {
        (name == "conversions.txt" || name == "types.txt" ? types : functions).push_back(file.text);
      }
    }
  }

  std::string_view names;
  std::vector<std::string_view> types;
  std::vector<std::string_view> functions;
};

DataFiles own_files(std::string_view dialect) { return DataFiles(formatted("dialects/{}", dialect)); }
DataFiles files_without_ansi(std::string_view dialect) {
  return DataFiles(formatted("dialects/{}/no_ansi", dialect));
}

}  // namespace

Dialect::Dialect(std::string_view name) : name_(name), syntax_(parser::find_syntax(name)) {
  const DataFiles files = own_files(name);
  names_ = std::make_shared<NameRules>(NameRules::parse(files.names));
  types_ = std::make_shared<TypeSystem>(files.types);
  catalog_ = std::make_shared<Catalog>(*types_, files.functions);
  if (files_without_ansi(name).types.empty()) return;
  ansi_mode_ = AnsiMode::kEither;
  with_ansi_.reset(new Dialect(*this, AnsiMode::kOn));
  without_ansi_.reset(new Dialect(*this, AnsiMode::kOff));
}

Dialect::Dialect(const Dialect& either, AnsiMode mode)
    : name_(either.name_),
      syntax_(either.syntax_),
      names_(either.names_),
      types_(either.types_),
      catalog_(either.catalog_),
      ansi_mode_(mode) {
  if (mode == AnsiMode::kOn) return;
  DataFiles changes = files_without_ansi(name_);
  types_ = std::make_shared<TypeSystem>(*types_, changes.types.front());
  // Of two overloads that fit equally well, the first counts.
  std::ranges::copy(own_files(name_).functions, std::back_inserter(changes.functions));
  catalog_ = std::make_shared<Catalog>(*types_, changes.functions);
}

const Dialect& Dialect::with_ansi_mode(std::optional<bool> is_on) const {
  if (!is_on || ansi_mode_ != AnsiMode::kEither) return *this;
  return *is_on ? *with_ansi_ : *without_ansi_;
}

Dialect::Dialect(const Dialect& own, Transpiled /*tag*/)
    : name_(own.name_),
      syntax_(parser::find_transpiled_syntax(name_)),
      types_(own.types_),
      catalog_(own.catalog_),
      ansi_mode_(own.ansi_mode_),
      is_transpiled_(true) {
  NameRules names = *own.names_;
  for (const Clause clause : {Clause::kSelect, Clause::kWhere, Clause::kGroupKey, Clause::kGroupBy,
                              Clause::kHaving, Clause::kQualify, Clause::kOrderBy}) {
    AliasRule& rule = names.aliases[std::to_underlying(clause)];
    if (rule == AliasRule::kHidden) rule = AliasRule::kColumnFirst;
  }
  names_ = std::make_shared<NameRules>(std::move(names));
  if (ansi_mode_ != AnsiMode::kEither) return;
  with_ansi_.reset(new Dialect(*own.with_ansi_, Transpiled()));
  without_ansi_.reset(new Dialect(*own.without_ansi_, Transpiled()));
}

const Dialect& Dialect::transpiled() const {
  std::call_once(transpiled_once_, [this] { transpiled_.reset(new Dialect(*this, Transpiled())); });
  return *transpiled_;
}

Dialect::~Dialect() = default;

bool Dialect::is_system_table(std::span<const Name> parts) const {
  return std::ranges::any_of(names_->system_tables, [&](Name entry) {
    const std::string_view pattern = entry.text();
    const std::size_t dot = pattern.find('.');
    if (dot == std::string_view::npos) return parts.size() == 1 && fits_pattern(parts.back(), pattern);
    return fits_pattern(parts.back(), pattern.substr(dot + 1)) &&
           std::ranges::any_of(parts.first(parts.size() - 1),
                               [&](Name part) { return fits_pattern(part, pattern.substr(0, dot)); });
  });
}

const Dialect* find_dialect(std::string_view name) {
  const std::string lower = to_lower(name);
  const auto alias = std::ranges::find(kAliases, lower, &Alias::first);
  const auto found =
      std::ranges::find(kNames, alias == kAliases.end() ? std::string_view(lower) : alias->second);
  if (found == kNames.end()) return nullptr;

  static std::array<std::once_flag, kNames.size()> loaded;
  static std::array<const Dialect*, kNames.size()> dialects;
  const auto index = static_cast<std::size_t>(found - kNames.begin());
  std::call_once(loaded[index], [&] { dialects[index] = new Dialect(*found); });
  return dialects[index];
}

std::span<const std::string_view> dialect_names() { return kNames; }

}  // namespace headwater::semantic
