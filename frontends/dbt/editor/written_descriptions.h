#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "ide/analysis.h"
#include "project/yaml/document.h"

namespace headwater::dbt {

/// The descriptions of columns as their YAML has them, so with `doc()` and not with its text. It also keeps
/// the files that it has parsed.
class WrittenDescriptions {
 public:
  explicit WrittenDescriptions(ide::Analysis& analysis) : analysis_(analysis) {}

  /// Null if it does not parse.
  const project::YamlDocument* document_of(const SourceFilePtr& file);

  /// The column's own, or else that of the columns upstream which it is a copy of, if those agree. It may be
  /// empty.
  std::string_view of(Name relation, Name column);

 private:
  struct Parsed {
    project::YamlDocumentPtr document;
    /// Each mapping that has a name, by where that is written.
    std::unordered_map<std::uint32_t, const project::YamlNode*> by_name;
  };

  const Parsed& parse(const SourceFilePtr& file);
  std::string_view own(Name relation, Name column);
  std::string_view inherited(const lineage::Relation& relation, Name column);

  ide::Analysis& analysis_;
  std::map<SourceFilePtr, Parsed> parsed_;
  std::unordered_map<Fingerprint, std::string_view> known_;
  int depth_ = 0;
};

}  // namespace headwater::dbt
