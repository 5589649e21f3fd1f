#pragma once

#include <string_view>

namespace headwater::dbt {

// These go by words alone, for text that we cannot follow: a vendor's command, a script, or a template.

/// Whether the statement's first ALTER TABLE starts by adding, dropping or renaming columns.
bool alters_columns(std::string_view statement);

/// Whether anything in the text, its strings included, may do so.
bool may_alter_columns(std::string_view text);

/// Whether it may do that, or replace a table or a view.
bool may_change_columns(std::string_view text);

/// Whether a template calls one of the macros or adapter methods by which dbt changes a table's columns.
bool calls_column_change(std::string_view source);

}  // namespace headwater::dbt
