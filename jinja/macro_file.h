#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "base/hash.h"
#include "base/name.h"
#include "base/source_file.h"
#include "jinja/error.h"
#include "jinja/template.h"

namespace headwater::jinja {

enum class BlockKind : std::uint8_t { kMacro, kTest, kMaterialization, kSnapshot, kDocs };

/// A top-level `{% macro %}`, `{% test %}`, `{% materialization %}`, `{% snapshot %}` or `{% docs %}`.
struct Block {
  BlockKind kind = BlockKind::kMacro;
  Name name;  ///< As written.
  Span name_span;
  Location whole;  ///< With both tags.
  Location body;   ///< Between the tags, less the white space that they strip.
};

struct BlockFile {
  std::vector<Block> blocks;
  std::optional<Error> error;  ///< The first fault. The blocks that could be told apart are still listed.
};

/// Finds the blocks without parsing them. What lies between them is ignored, and need not be valid.
BlockFile split_blocks(const SourceFilePtr& file);

/// A macro, test or materialization that templates can call, as `Value(macro)`. It is parsed on first use,
/// and any thread may use it. It cannot be moved: keep it in a deque or behind a pointer.
class Macro {
 public:
  /// `package` means nothing here: it is for `Host::global`.
  Macro(Block block, Name package);

  /// What it is called by: `test_NAME` for a test, `materialization_NAME_ADAPTER` for a materialization.
  Name name() const { return name_; }
  Name package() const { return package_; }
  const Block& block() const { return block_; }
  /// Of its text, wherever that stands.
  Fingerprint fingerprint() const { return fingerprint_; }

  /// Null when the macro parses. Calling one that does not gives this error.
  const Error* error() const { return parsed().error(); }
  /// The names of its parameters, in order.
  std::vector<Name> parameters() const;

  const Template& parsed() const;

 private:
  Block block_;
  Name name_;
  Name package_;
  Fingerprint fingerprint_;
  mutable std::once_flag once_;
  mutable std::optional<Template> parsed_;
};

}  // namespace headwater::jinja
