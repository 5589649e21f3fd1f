#pragma once

#include <array>
#include <mutex>

#include "base/hash.h"
#include "frontends/dbt/vocabulary.h"
#include "jinja/value.h"

namespace headwater::dbt {

class Library;
class Manifest;
class ReadLog;
struct NodeView;

/// `model`: a dict whose entries are made as they are read. `view` has to outlive it.
jinja::Value node_value(const Library& library, const NodeView& view);
/// The same as `config.model` and the `node` of a naming macro, which are Python objects and have more
/// members.
jinja::Value node_instance(const Library& library, const NodeView& view);

/// What templates see of a whole manifest. Each part is made on first use, by any thread.
class GraphValues {
 public:
  explicit GraphValues(const Manifest& manifest) : manifest_(manifest) {}

  /// `graph`, for one rendering. It only counts as read once the template looks into it.
  jinja::Value value(ReadLog& log) const;
  /// `selected_resources`, for one rendering.
  jinja::Value ids() const;
  /// A copy of `graph.nodes`, `graph.sources` or the like, by its position among the graph's keys.
  jinja::Value section(std::size_t index) const;
  /// See `ReadKind::kGraph`.
  Fingerprint fingerprint() const;

 private:
  struct Section {
    std::once_flag made;
    jinja::Value nodes;
  };

  const Manifest& manifest_;
  mutable std::array<Section, 9> sections_;
  mutable std::once_flag fingerprinted_;
  mutable Fingerprint fingerprint_ = 0;
};

}  // namespace headwater::dbt
