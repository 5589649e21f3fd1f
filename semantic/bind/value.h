#pragma once

#include <cstdint>

#include "base/hash.h"
#include "base/name.h"
#include "base/span.h"
#include "semantic/bind/flow.h"
#include "semantic/catalog/function.h"
#include "semantic/derivation.h"
#include "semantic/resolved/tree.h"
#include "semantic/types/operand.h"

namespace headwater::semantic::binder {

using resolved::DefinitionId;
using resolved::ExpressionId;
using resolved::QueryId;
using resolved::SourceId;

/// Two summaries of an expression's structure, which spare us from comparing trees.
struct Fingerprints {
  /// Equal for what the engine may take for one expression within a select, as GROUP BY needs.
  Fingerprint identity = 0;
  /// Equal for the same computation in any statement: see `OutputColumn::meaning`.
  Fingerprint meaning = 0;

  void add(Fingerprints other) {
    *this = {combine(identity, other.identity), combine(meaning, other.meaning)};
  }
  void add(Fingerprint part) { add(Fingerprints{part, part}); }
};

/// Where a column is defined: in a table, or else in the text.
struct Place {
  Span span;
  Name relation;
  Name column;

  bool empty() const { return span.empty() && relation.empty(); }
};

/// A bound expression.
struct Value {
  Operand operand;
  Span span;
  FlowId flow = FlowId::kNone;
  ExpressionId node;  ///< In the resolved tree, once it is recorded there.
  Fingerprints fingerprints;
  Link link;    ///< How it feeds the expression that it is a part of.
  Place place;  ///< Of the column that it is, if it is one.
  StepId step;  ///< That column's.
  Name name;    ///< The column or field that it reads, as the result would be named.
  Name meant;   ///< What a misspelt column was probably meant to be called.
  /// Of a plain column, the ordinal of its source. Zero if that may be any.
  std::uint32_t source = 0;
  bool may_be_key = false;
  bool constant = false;
  CallResult::Shape shape = CallResult::Shape::kValue;
  bool spreads_fields = false;  ///< Of a table: its columns are the fields of an argument.

  Type type() const { return operand.type; }

  Value linked(Link to_parent) const {
    Value copy = *this;
    copy.link = to_parent;
    return copy;
  }
};

}  // namespace headwater::semantic::binder
