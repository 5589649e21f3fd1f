#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontends/dbt/consumers/consumer.h"
#include "frontends/dbt/load/package_layout.h"
#include "project/file_cache.h"
#include "project/yaml/reader.h"

namespace headwater::dbt {

/// The rows that a unit test gives for an input, or expects of its model.
struct Fixture {
  enum class Format : std::uint8_t {
    kUnknown,  ///< It has a fault that has been reported, or is computed.
    kColumns,  ///< Mappings or CSV.
    kSql,
    kSeed,  ///< It has no rows of its own, and takes those of the seed that is its input.
  };
  struct Column {
    Name name;
    Location place;
  };

  Format format = Format::kUnknown;
  /// Of an input: what it stands for, unless that is computed. `this` is the test's own subject.
  std::optional<Reference> input;
  bool is_this = false;
  std::vector<Column> columns;  ///< Each name once.
  std::vector<Column> repeats;  ///< Where later rows name them again.
  std::string sql;
  Location written_sql;
};

struct UnitTest final : Consumer {
  std::vector<lineage::ColumnName> named_columns(const Linked& self) const override;
  void check(const Linked& self, std::vector<engine::Finding>& findings) const override;

  std::vector<Fixture> given;
  Fixture expected;
  std::optional<bool> is_incremental;  ///< As its `overrides` say.
  /// It overrides another macro or a variable, or is for versions that we cannot list, so the model may run
  /// other SQL than it does otherwise.
  bool changes_model = false;
  std::string overrides;  ///< As JSON.
};

/// Reads an entry of `unit_tests`, and the fixture files that it names. Nothing if it names no model.
std::optional<Node> read_unit_test(YamlReader& reader, const YamlReader::NamedEntry& entry,
                                   const ResourceFile& resource, FileCache& files, Findings& findings);

}  // namespace headwater::dbt
