#pragma once

#include "frontends/sqlmesh/expander.h"
#include "frontends/sqlmesh/header.h"

namespace headwater::sqlmesh {

/// The `AUDIT` blocks among the statements, each with the query after it. Those are taken from the list. A
/// block that cannot be understood is reported.
Audits take_audits(std::vector<Statement>& statements, const parser::Syntax& syntax,
                   std::vector<Diagnostic>& diagnostics);

/// Adds the checks and the keys that a model's `audits` give. `own` are those of its own file.
void add_audits(actions::Action& model, TokenSpan list, const Audits& own, Expander& expander);

/// Nothing unless it stands alone, and so runs without a model.
std::optional<actions::Action> standalone_audit(const std::string& name, const Audit& audit,
                                                const LibraryPtr& library);

/// Has each item of the list checked against the model's table. Gives their names if all are bare columns.
std::vector<Name> check_list(actions::Action& model, TokenSpan list, std::string_view purpose, bool is_fatal);

/// Takes over what the expander has found, and lists the tables that the action's query reads.
void finish_action(actions::Action& action, Expander& expander);

}  // namespace headwater::sqlmesh
