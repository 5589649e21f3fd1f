#pragma once

#include <span>
#include <string_view>

namespace headwater::project {

/// What the rest of the program needs to know about one kind of project. Code asks these, and never which
/// kind it is.
struct Kind {
  /// Each of these makes its folder such a project. The first is the one that should be there. Empty for the
  /// kind that any other folder is.
  std::span<const std::string_view> root_files;

  /// Other tools have files of such a name too, so one only counts if it holds one of these words, in any
  /// letter case, and lies beside the folder `root_folder`. Empty where the name is enough.
  std::span<const std::string_view> root_words;
  std::string_view root_folder;

  /// SQL names the relations that it reads. Else templates do, and the order is known before any SQL is
  /// parsed.
  bool finds_tables_by_name = false;
  /// A model is one query, and its file or its header names it. Else statements name and declare the
  /// relations.
  bool names_models_by_file = false;
  /// Its SQL files are Jinja templates.
  bool has_jinja = false;
  /// It has a command that builds what a selector picks.
  bool builds_selection = false;

  /// Where a bare query is read as a model, for `check -`. Empty if that is wherever the other models are.
  std::string_view snippet_path;
  std::string_view contents;               ///< What an empty project has none of: "SQL files".
  std::string_view how_to_declare_tables;  ///< A sentence of advice, for those who cannot import them.

  std::string_view root_file() const { return root_files.empty() ? "" : root_files.front(); }
};

}  // namespace headwater::project
