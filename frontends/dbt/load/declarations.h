#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/source_file.h"
#include "frontends/dbt/load/entries.h"
#include "frontends/dbt/vocabulary.h"
#include "project/findings.h"
#include "project/node.h"

namespace headwater::dbt {

/// A YAML entry about a node that another file defines.
struct Description {
  NodeKind kind = NodeKind::kModel;
  Name package;
  Name name;
  Location location;
  JsonPtr config = empty_object();
  std::vector<WrittenSetting> written_config;
  std::string text;
  std::vector<DocumentedColumn> columns;
  std::vector<Constraint> constraints;
  std::vector<GenericTest> tests;
  JsonPtr details = empty_object();
  std::vector<Reference> references;  ///< Those of its foreign keys.
  std::vector<Diagnostic> refusals;

  // One of a model's `versions` has these too.
  std::string version;
  std::string latest_version;
  Name defined_in;
};

/// A source entry with `overrides`, which moves or describes the source of a package.
struct SourceOverride {
  struct Table {
    std::optional<std::string> identifier;
    Description description;
  };

  Name package;
  Name source_name;
  std::optional<std::string> database;
  std::optional<std::string> schema;
  JsonPtr config = empty_object();
  std::vector<Table> tables;
};

struct DocsBlock {
  Name name;
  Span name_span;
  Location body;
};

/// What one file adds to the project. A node's `config` holds only what that file says.
struct Declarations {
  std::vector<Node> nodes;
  std::vector<Description> descriptions;
  std::vector<SourceOverride> source_overrides;
  std::vector<DocsBlock> docs;
  bool may_lack_docs = false;  ///< The file may have more blocks than could be read.
  Entries entries;
  SourceFilePtr macro_file;
  Findings findings;
};

}  // namespace headwater::dbt
