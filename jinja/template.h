#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/source_file.h"
#include "jinja/error.h"

namespace headwater::jinja {

struct Tree;

/// A parsed template. It is immutable, cheap to copy and safe to share between threads.
class Template {
 public:
  /// Parses a file, or a part of one. Rendering a template that did not parse gives its `error`.
  /// A macro that the text defines gets `macro_prefix` before its name.
  explicit Template(Location source, std::string_view macro_prefix = "");
  /// For text that lies in no file as it stands, such as a YAML string. Its locations have an empty path.
  static Template from_text(std::string text);

  /// Null when the template parsed.
  const Error* error() const;
  const Location& source() const;

  const Tree& tree() const { return *tree_; }

 private:
  std::shared_ptr<const Tree> tree_;
};

/// Whether `text` holds `{{`, `{%` or `{#`.
bool has_template_syntax(std::string_view text);

}  // namespace headwater::jinja
