#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/lexeme.h"
#include "base/source_file.h"
#include "project/json.h"

namespace headwater::sqlmesh {

/// What can be told of a Python file from its literals, without running it.
class PythonFile {
 public:
  /// A call is an object of its keyword arguments, with the others in a list under this key.
  static constexpr std::string_view kPositional = "*";

  struct Decorated {
    project::JsonPtr arguments;  ///< Of the decorator.
    Span span;                   ///< Of the decorator's name.
    std::string_view function;
  };

  explicit PythonFile(const SourceFile& file);

  /// What the top level last assigns to the name, or null. Any part that is no literal is a hole.
  const project::Json* value_of(std::string_view name) const;
  std::vector<Decorated> decorated_with(std::string_view decorator) const;
  /// The first argument of each call of a function or method of that name, where that is a known string.
  std::vector<std::pair<std::string, Span>> strings_passed_to(std::string_view function) const;

 private:
  class Reader;

  std::vector<Lexeme> tokens_;
  std::map<std::string_view, project::JsonPtr> names_;
};

}  // namespace headwater::sqlmesh
