#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "frontends/dbt/vocabulary.h"

namespace headwater::dbt {

/// How a dbt adapter behaves: its entry in macros/adapters.json, over its parent's.
struct Adapter {
  /// What `dispatch` tries: the adapter, its ancestors, then `default`.
  std::vector<std::string> prefixes;
  std::string relation_class;
  char quote = '"';
  bool quotes_relations = true;
  bool includes_database = true;
  bool lowers_relations = false;
  bool information_schema_per_schema = false;
  std::string now;

  /// For `Column.translate_type`, by the label in upper case.
  StringMap<std::string> type_labels;
  bool lowers_types = false;
  /// A column's `dtype` keeps its parameters, as in `DECIMAL(18,3)`.
  bool reports_whole_types = false;
  /// A column's `data_type` is its `dtype`.
  bool prints_whole_types = false;
  // In lower case.
  StringSet string_types;
  StringSet integer_types;
  StringSet numeric_types;
  StringSet float_types;
  /// The string types that `data_type` leaves as they are when they have no length.
  StringSet unsized_strings;
  /// The length of any other string type that has none.
  std::int64_t string_size = 0;
  std::string sized_string;
  /// What `Column.numeric_type` calls any numeric type; empty to keep the name given.
  std::string numeric_name;
  bool sizes_numerics = true;

  /// The adapter's own words for keys of a profile or a config, as `dataset` is BigQuery's for `schema`.
  std::map<std::string, std::string, std::less<>> aliases;
  /// What else `target` shows of the connection, each with its default. No other key of a profile is read.
  JsonPtr target_keys = empty_object();
  /// For a profile that leaves the database or the schema out.
  bool names_database_after_path = false;
  std::string default_schema;

  /// The flags of `adapter.behavior`, each with its default.
  JsonPtr behavior_flags = empty_object();
  /// What the adapter's `Relation` and `Column` have beyond what we give to all. Most of it is unknown.
  StringSet relation_members;
  StringSet column_members;
  std::int64_t max_name_length = 0;
  /// A source with an `external_location` prints as that.
  bool reads_external_locations = false;

  bool quotes_seed_columns = true;  ///< Unless `quote_columns` is set.
  bool copies_seeds = false;        ///< The engine reads the file itself, unless `fast` is off.
  bool refuses_text_in_seed_numbers = true;
  bool sizes_seed_text = false;  ///< A column of text is as wide as its longest value.
  /// Of a snapshot's times, where no `updated_at` gives it. Empty if it depends on the table format.
  std::string snapshot_time_type;

  /// The types of constraint that it writes into the statements that make a table.
  StringSet constraints;
  // To enforce a contract, dbt compares what the adapter calls the declared type and the query's type.
  bool contract_sees_case = false;  ///< That of the columns' names.
  bool contract_sees_precision = false;
  bool contract_sees_float_width = true;
  int contract_narrowest_integer = 0;  ///< In bits without the sign. Narrower ones have the same name.

  /// How the adapter's macros run a model's text, and the SQL around it.
  struct Scripts {
    /// The materializations that end their statement with the text. All others put it in brackets.
    StringSet bare_materializations;
    bool takes_several_statements = true;
    bool runs_header = true;  ///< `sql_header` is run whenever the model is built.
    bool header_may_declare_variables = false;
    bool runs_hooks_outside_transaction = true;
    /// What an incremental model may call the newest partition of its table; empty for nothing.
    std::string max_partition_variable;
    bool partitions_by_ingestion_time = false;
  };
  Scripts scripts;

  std::string quoted(std::string_view identifier) const;
  /// The config with the meaning of each alias for its key. Of two keys that mean the same, the later counts.
  JsonPtr without_aliases(JsonPtr config) const;
};

/// By its `type` in a profile, in lower case; null if there is none. It is never freed. Each name and alias
/// of a dialect has one, and so has the `type` of every `Target`.
const Adapter* find_adapter(std::string_view type);

}  // namespace headwater::dbt
