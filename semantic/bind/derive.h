#pragma once

#include <span>

#include "semantic/bind/context.h"

// Records the statement's `Derivation`. Unless the options ask for one, these do nothing and give no step.
namespace headwater::semantic::binder {

/// The step by which a column called `name` gets the value. One that only passes a column on under the same
/// name shares that column's step.
StepId derive(Context& context, Name name, const Value& value);
/// The same, for a step that is no plain expression.
StepId derive(Context& context, Derivation::Step step, const Value& value);
/// The step of a column that is each of these in some rows.
StepId derive_from_arms(Context& context, Name name, std::span<const StepId> arms);

void note_clauses(Context& context, const ast::Query& query);

}  // namespace headwater::semantic::binder
