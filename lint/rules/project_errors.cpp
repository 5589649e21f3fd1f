// The pages for the findings of loading a project, and of headwater itself. base/rules.h names them, for the
// layers that report them.

#include "lint/registry.h"

namespace headwater::lint {
namespace {

const Registration kUnknownRef({
    .rule = rules::kUnknownRef,
    .page =
        {Topic::kProjects,
         "A `ref`, `source` or `doc` names nothing that it may use.",
         R"(dbt refuses to parse the project. The node may be missing, disabled, private to a group, or not public in a package that restricts
access; or two packages may have the name.)",
         {R"(-- models/fees.sql
select * from {{ ref('rates') }})"},
         {R"(-- models/rates.sql
select 2 as fee)"}},
});

const Registration kDependencyCycle({
    .rule = rules::kDependencyCycle,
    .page = {Topic::kProjects,
             "Models depend on each other in a circle.",
             "An incremental model reads its own table through `this`.",
             {R"(-- models/fees.sql
select fee from {{ ref('fees') }})"},
             {R"(-- models/fees.sql
select 2 as fee)"}},
});

const Registration kDuplicateModel({
    .rule = rules::kDuplicateModel,
    .page =
        {Topic::kProjects,
         "Two enabled nodes have the same name, or build the same table.",
         R"(Folders are no part of a name. Rename or disable one. A seed and a model that share only a name get a warning, unless the
project sets `require_unique_project_resource_names`.)",
         {R"(-- models/fees.sql
select 2 as fee)",
          R"(-- models/old/fees.sql
select 1 as fee)"},
         {R"(-- models/old/fees.sql
{{ config(enabled=false) }} select 1 as fee)"}},
});

const Registration kInvalidYaml({
    .rule = rules::kInvalidYaml,
    .page = {Topic::kProjects,
             "A YAML file does not parse.",
             "It costs only that file, unless it is the project's own.",
             {R"(# models/schema.yml
models: [)"},
             {R"(# models/schema.yml
models: [])"}},
});

const Registration kInvalidProject({
    .rule = rules::kInvalidProject,
    .page = {Topic::kProjects,
             "A value in the project's YAML has the wrong shape.",
             "An unknown key in `headwater.yml` is a warning.",
             {R"(# models/schema.yml
models: fees)"},
             {R"(# models/schema.yml
models: [])"}},
});

const Registration kInvalidSeed({
    .rule = rules::kInvalidSeed,
    .page = {Topic::kProjects,
             "dbt could not load a seed's CSV file.",
             "The seed's columns are then unknown.",
             {R"(# seeds/rates.csv
code
EUR,1)"},
             {R"(# seeds/rates.csv
code,rate
EUR,1)"}},
});

const Registration kMissingPackage({
    .rule = rules::kMissingPackage,
    .page = {Topic::kProjects,
             "A package in `packages.yml` is not installed.",
             "Its macros give unknown text, so their callers are only checked in part. Run `dbt deps`.",
             {R"(# packages.yml
packages: [{package: dbt-labs/dbt_utils, version: 1.3.0}])"},
             {R"(# packages.yml
packages: [])"}},
});

const Registration kStaleCatalog({
    .rule = rules::kStaleCatalog,
    .page =
        {Topic::kProjects,
         "`catalog.json` does not list a column that a model reads, or that a source's YAML lists.",
         "The column is misspelt, or newer than the catalog. It is taken to exist. Run `dbt docs generate`."},
});

const Registration kUnreadableFile({
    .rule = rules::kUnreadableFile,
    .page = {Topic::kProjects, "A file cannot be read, is over 64 MiB, or is not UTF-8.",
             "It costs only that file. Save it as UTF-8, or exclude it. A folder that may not be opened gets "
             "a warning."},
});

const Registration kOutsideRepository({
    .rule = rules::kOutsideRepository,
    .page =
        {Topic::kProjects, "A link or a setting leads to a file that the project may not read.",
         R"(The file is not read, and its text is in no output. [projects.md](projects.md#what-is-read) says what may be. Copy what is needed into
the repository, or leave the link out with `.dbtignore` or `exclude`.)"},
});

const Registration kUnmatchedPattern({
    .rule = rules::kUnmatchedPattern,
    .page =
        {Topic::kProjects,
         "A selector, or a path or pattern in the settings, matches nothing.",
         R"(Less is then checked than was meant. It covers `--select`, `--exclude` and `--selector`; `forbidden_in`, the `paths` of `overrides` and
`complete_sources`; and a folder in `model-paths` or its like that is empty while one of a like name has files. A selector's finding stands
on `dbt_project.yml`, or on a plain project's settings.)",
         {R"(# headwater.yml
dialect: duckdb
overrides: [{paths: [seed/], rules: {unused-cte: error}}])"},
         {R"(# headwater.yml
dialect: duckdb
overrides: [{paths: [seeds/], rules: {unused-cte: error}}])"}},
});

const Registration kLimitExceeded({
    .rule = rules::kLimitExceeded,
    .page = {Topic::kProjects, "A template or statement is too deep, too large or takes too many steps.",
             "The message names the limit. Look for a loop or a macro that does not end."},
});

const Registration kInternalError({
    .rule = rules::kInternalError,
    .page = {Topic::kProjects, "headwater itself failed on this model.",
             "The other models are still checked. Please report it, with the model's text."},
});

}  // namespace
}  // namespace headwater::lint
