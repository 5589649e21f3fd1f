#include "frontends/dbt/load/seed_checks.h"

#include <charconv>
#include <cmath>
#include <unordered_map>

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "frontends/dbt/render/adapter.h"
#include "project/findings.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"
#include "semantic/types/base_type.h"
#include "semantic/types/type_names.h"

namespace headwater::dbt {
namespace {

using semantic::Type;
using semantic::TypeKind;

/// The limits of 64 bits and more are not exact in a `double`, so a value just past them passes.
bool exceeds(std::string_view integer, int bits) {
  constexpr int kExactBits = 53;
  if (bits == 0) return false;  // The dialect's data gives no width.
  double value = 0;
  std::from_chars(integer.data(), integer.data() + integer.size(), value);
  const double limit = std::ldexp(1.0, bits);
  return value > limit || value < -limit || (value == limit && bits < kExactBits);
}

class SeedCheck {
 public:
  SeedCheck(const project::Project& project, const SeedFile& file, const Json& config)
      : dialect_(*project.dialect),
        adapter_(*find_adapter(project.target.type)),
        file_(file),
        types_(find_member(config, "column_types")),
        is_copied_(adapter_.copies_seeds && flag_member(config, "fast").value_or(true)) {}

  std::vector<Diagnostic> run(const semantic::Schema& schema) && {
    std::unordered_map<Name, std::size_t> seen;
    for (std::size_t index = 0; index < schema.columns.size(); ++index) {
      const semantic::Column& stored = schema.columns[index];
      const SeedColumn& column = file_.columns[index];
      const auto [first, is_new] = seen.try_emplace(dialect_.names().comparable(stored.name), index);
      if (!is_new && !stored.any_case) {
        found_.push_back({rules::kInvalidSeed, in_header(column),
                          formatted("{} takes `{}` and `{}` for the same column", dialect_.name(),
                                    file_.columns[first->second].name, column.name),
                          "rename one of them"});
      }
      check_type_name(column, stored.type);
      check_values(column, stored.type);
    }
    if (is_copied_ && file_.first_short_row)
      report(*file_.first_short_row, "a row has fewer values than the header has columns",
             "end it with delimiters");
    return std::move(found_);
  }

 private:
  Location in_header(const SeedColumn& column) const {
    const std::string_view text = file_.header->text();
    const std::size_t at = text.substr(0, text.find('\n')).find(column.name);
    return {file_.header, at == std::string_view::npos ? Span() : span_at(at, column.name.size())};
  }

  void report(const SeedWitness& witness, std::string message, std::string help) {
    const std::string_view text = file_.header->text();
    Span place;
    if (witness.offset < text.size()) {
      const std::string_view row =
          text.substr(witness.offset, text.find('\n', witness.offset) - witness.offset);
      const std::size_t at = witness.value.empty() ? std::string_view::npos : row.find(witness.value);
      place = at == std::string_view::npos ? span_at(witness.offset, row.size())
                                           : span_at(witness.offset + at, witness.value.size());
    } else {
      help = formatted("it is on line {}; {}", witness.line, help);
    }
    found_.push_back({rules::kInvalidSeed, {file_.header, place}, std::move(message), std::move(help)});
  }

  void check_type_name(const SeedColumn& column, Type type) {
    if (type.is_known() || types_ == nullptr) return;
    std::optional<semantic::MisspeltType> slip =
        semantic::find_misspelt_type(dialect_, text_member(*types_, column.name).value_or(""));
    if (!slip) return;
    found_.push_back({slip->is_certain ? rules::kInvalidSeed : as_warning(rules::kInvalidSeed),
                      in_header(column),
                      formatted("{}, which `column_types` gives to `{}`", slip->message, column.name),
                      std::move(slip->help)});
  }

  void check_values(const SeedColumn& column, Type type) {
    if (type.is_unknown() || !adapter_.refuses_text_in_seed_numbers ||
        (type.kind() != TypeKind::kInteger && type.kind() != TypeKind::kDecimal &&
         type.kind() != TypeKind::kFloat))
      return;
    const auto misfit = [&](const SeedWitness& witness, std::string help) {
      report(witness,
             formatted("`{}` does not fit the column `{}`, which is {}", witness.value, column.name,
                       type.spelling()),
             std::move(help));
    };
    if (column.first_text) return misfit(*column.first_text, "mend the value, or change `column_types`");
    if (column.first_decorated && is_copied_)
      return misfit(*column.first_decorated,
                    "write the bare number, or make the column text in `column_types`");
    if (column.widest_integer && type.kind() == TypeKind::kInteger &&
        exceeds(column.widest_integer->value, type.base()->bits))
      misfit(*column.widest_integer, "give the column a wider type in `column_types`");
  }

  const semantic::Dialect& dialect_;
  const Adapter& adapter_;
  const SeedFile& file_;
  const Json* types_;
  bool is_copied_;
  std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> check_seed(const project::Project& project, const SeedFile& file,
                                   const semantic::Schema& schema, const Json& config) {
  return SeedCheck(project, file, config).run(schema);
}

}  // namespace headwater::dbt
