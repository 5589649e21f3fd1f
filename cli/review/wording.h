#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lineage/diff/diff.h"

namespace headwater::cli {

/// Puts changes into words, for any format.
class Wording {
 public:
  /// How a format shows a project's own text.
  struct Markup {
    std::string (*code)(std::string_view);
    std::string (*prose)(std::string_view);  ///< For a sentence that has names in backticks.
  };

  Wording(const lineage::Diff& diff, Markup markup);

  /// `orders`, or `package dbt_utils`.
  std::string owner(const lineage::Change& change) const;
  /// The same, or `orders.total`.
  std::string subject(const lineage::Change& change) const;
  /// "`INTEGER` to `BIGINT`". Empty unless it is a retyping.
  std::string types(const lineage::Change& change) const;
  /// "filter added in paid: `status = 'paid'`".
  std::string difference(const lineage::Difference& difference) const;
  /// The changes that follow from the one at that position.
  std::span<const lineage::Change* const> followers(std::size_t cause) const { return followers_[cause]; }
  /// Of a column or a whole relation.
  std::string name(const lineage::Version& version, lineage::ColumnId id) const;

 private:
  std::string bare_name(const lineage::Version& version, lineage::ColumnId id) const;

  lineage::Versions versions_;
  Markup markup_;
  std::vector<std::string> head_names_;
  mutable std::vector<std::string> base_names_;  ///< Only a removal needs them.
  std::vector<std::vector<const lineage::Change*>> followers_;
};

/// The first few, and how many more there are.
std::string first_few(std::vector<std::string> names, std::size_t most);

}  // namespace headwater::cli
