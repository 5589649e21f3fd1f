#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "frontends/dbt/consumers/consumer.h"
#include "frontends/dbt/consumers/test_use.h"
#include "jinja/object.h"

namespace headwater::dbt {

/// A generic test as a node. As in dbt, its template is one call of the test's macro.
class DataTest final : public Consumer {
 public:
  /// The function that gives that call its arguments.
  static constexpr std::string_view kArgumentsFunction = "_dbt_generic_test_kwargs";

  /// `arguments` are all that the macro gets, `model` included, before any Jinja in them is rendered.
  DataTest(const TestUse& use, const Reference& subject, Json arguments);

  TestUse use() const { return {test_, column_ ? &*column_ : nullptr}; }
  /// The members that `graph` shows of a generic test alone.
  const JsonPtr& details() const { return details_; }
  const Json& metadata() const;
  const Json& arguments() const;
  /// `dbt_utils` and `equality` of `dbt_utils.equality`. The first may be empty.
  std::string_view package() const;
  std::string_view name() const;

  void settle(const Node& node, Discovery& discovery) const override;
  std::optional<engine::Variant> expand(const Linked& self, std::size_t variant,
                                        std::int64_t now) const override;
  std::vector<lineage::ColumnName> named_columns(const Linked& self) const override;
  void restate(const Linked& self, std::vector<engine::Finding>& findings) const override;

 private:
  std::optional<Diagnostic> find_bad_call(const Linked& self) const;
  /// Moves a place out of the made-up template, to the argument that holds `word` or else to the test's name.
  void relocate(const Node& node, Location& place, std::string_view word = "") const;
  void relocate(const Node& node, Diagnostic& diagnostic) const;

  GenericTest test_;
  std::optional<DocumentedColumn> column_;
  JsonPtr details_;
  std::vector<Span> texts_;
};

/// Renders the arguments of the test that is being run.
jinja::Value test_arguments(const jinja::Call& call);

/// The columns of `tested`, or of the test's target, that the test names.
std::vector<lineage::ColumnName> tested_columns(const TestUse& use, const Node& tested,
                                                const ManifestNode* target);

}  // namespace headwater::dbt
