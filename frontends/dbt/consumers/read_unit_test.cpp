#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/file_source.h"
#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/consumers/unit_test.h"
#include "frontends/dbt/load/descriptions.h"
#include "frontends/dbt/load/python_calls.h"
#include "jinja/template.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

using Format = Fixture::Format;

void add_column(Fixture& fixture, std::string_view name, Location place) {
  if (std::ranges::contains(fixture.columns, Name(name), &Fixture::Column::name))
    fixture.repeats.push_back({Name(name), place});
  if (!std::ranges::contains(fixture.columns, Name(name), &Fixture::Column::name) &&
      !jinja::has_template_syntax(name))
    fixture.columns.push_back({Name(name), std::move(place)});
}

/// dbt looks at the header only if there is a row, and takes its cells as they are, white space included.
void read_csv(Fixture& fixture, std::string_view text, const Location& written) {
  fixture.format = Format::kColumns;
  const std::vector<std::string_view> lines = split(trim(text), '\n');
  if (lines.size() < 2) return;
  for (std::string_view cell : split(lines.front(), ',')) {
    if (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"'))
      cell = cell.substr(1, cell.size() - 2);
    if (cell.contains('"')) continue;
    const std::vector<Span> words = find_word(written.file->text(), written.span, trim(cell));
    add_column(fixture, cell, {written.file, words.empty() ? span_at(written.span.begin, 0) : words.front()});
  }
}

class FixtureReader {
 public:
  FixtureReader(YamlReader& reader, const PackageLayout& package, FileCache& files, Findings& findings)
      : reader_(reader), package_(package), files_(files), findings_(findings) {}

  Fixture read_input(const YamlNode& entry) {
    Fixture fixture = read_rows(entry, true);
    const std::optional<std::string> input = reader_.text(entry, "input");
    if (!input || has_hole(*input)) return fixture;
    fixture.is_this = trim(*input) == "this";
    fixture.input = parse_reference(*input, reader_.locate(entry["input"]));
    if (fixture.input || fixture.is_this) return fixture;
    if (!input->contains('(')) {
      report(entry["input"], "an input is a `ref`, a `source` or `this`",
             formatted("write `ref('{}')`", *input));
    } else if (std::optional<Diagnostic> refusal = refuse_call(*input, reader_.locate(entry["input"]))) {
      findings_.diagnostics.push_back(std::move(*refusal));
    } else if (!trim(*input).starts_with("ref") && !trim(*input).starts_with("source") &&
               !input->contains('{')) {
      report(entry["input"], "an input is a `ref`, a `source` or `this`", "");
    }
    return fixture;
  }

  Fixture read_expected(const YamlNode& entry) {
    Fixture fixture = read_rows(entry, false);
    const std::span<const YamlNode> rows = entry["rows"].items();
    // The rows become the arms of a UNION, with no column filled in.
    const auto odd = std::ranges::find_if(rows, [&](const YamlNode& row) {
      return row.is_map() && rows.front().is_map() && row.entries().size() != rows.front().entries().size();
    });
    if (odd != rows.end()) {
      report(*odd,
             formatted("this expected row has {}, but the first has {}",
                       counted(odd->entries().size(), "column"), rows.front().entries().size()),
             "list the same columns in each, with `null` for no value");
    }
    return fixture;
  }

  /// Of the files that were read.
  Fingerprint fingerprint() const { return fingerprint_; }

 private:
  Fixture read_rows(const YamlNode& entry, bool is_input) {
    Fixture fixture;
    const std::string format = reader_.text(entry, "format").value_or("dict");
    const YamlNode& rows = entry["rows"];
    if (!entry.is_map() || jinja::has_template_syntax(rows.text())) return fixture;
    if (format == "csv" || format == "sql") {
      read_text(fixture, entry, format);
    } else if (format == "dict" && rows.is_list()) {
      fixture.format = Format::kColumns;
      for (const YamlNode& row : rows.items()) {
        for (const YamlEntry& cell : row.entries())
          add_column(fixture, cell.key.text(), reader_.locate(cell.key));
      }
    } else if (format == "dict" && is_input && rows.is_null() && entry["fixture"].is_null()) {
      fixture.format = Format::kSeed;
    } else if (format == "dict") {
      report(rows.is_null() ? entry : rows, "a fixture of the format `dict` needs a list of `rows`",
             "for text or a file, set `format` to `csv` or `sql`");
    }
    return fixture;
  }

  void read_text(Fixture& fixture, const YamlNode& entry, std::string_view format) {
    const YamlNode& rows = entry["rows"];
    Location written{reader_.file(), rows.content()};
    std::string_view text = rows.text();
    if (entry["fixture"].is_scalar()) {
      const SourceFilePtr file = read_file(entry);
      if (!file) return;
      written = {file, file->whole()};
      text = file->text();
    } else if (!rows.is_scalar()) {
      return report(
          rows.is_null() ? entry : rows,
          formatted("a fixture of the format `{}` needs its `rows` as text, or a `fixture` file", format));
    }
    if (format == "csv") return read_csv(fixture, text, written);
    fixture.format = Format::kSql;
    fixture.sql = text;
    fixture.written_sql = std::move(written);
  }

  SourceFilePtr read_file(const YamlNode& entry) {
    const std::string name = reader_.text(entry, "fixture").value_or("");
    if (has_hole(name)) return nullptr;
    SpellingSuggester suggester(name);
    for (const PackageLayout::ResourceFolder& tests : package_.resource_folders) {
      if (tests.role != FileRole::kTest) continue;
      for (const std::string& path :
           files_.source().list_files(join_paths(join_paths(package_.folder, tests.path), "fixtures"))) {
        if (!path.ends_with(".csv") && !path.ends_with(".sql")) continue;
        suggester.offer(file_stem(path));
        if (file_stem(path) != name) continue;
        std::expected<SourceFilePtr, Diagnostic> file = files_.read(path);
        if (!file) findings_.diagnostics.push_back(file.error());
        if (file) fingerprint_ = combine(fingerprint_, fingerprint_of((*file)->text()));
        return file.value_or(nullptr);
      }
    }
    report(entry["fixture"], formatted("there is no fixture `{}`", name),
           suggester.best().empty() ? "it is a file in tests/fixtures, named without its extension"
                                    : suggester.help());
    return nullptr;
  }

  void report(const YamlNode& place, std::string message, std::string help = "") {
    findings_.diagnostics.push_back({.rule = kInvalidTest,
                                     .location = reader_.locate(place),
                                     .message = std::move(message),
                                     .help = std::move(help)});
  }

  YamlReader& reader_;
  const PackageLayout& package_;
  FileCache& files_;
  Findings& findings_;
  Fingerprint fingerprint_ = 0;
};

void read_overrides(YamlReader& reader, const YamlNode& entry, UnitTest& test) {
  const YamlNode& overrides = entry["overrides"];
  const YamlNode& is_incremental = overrides["macros"]["is_incremental"];
  if (const Json value = reader.value(is_incremental); value.is_boolean())
    test.is_incremental = value.get<bool>();
  test.changes_model = overrides["macros"].entries().size() > (test.is_incremental ? 1U : 0U) ||
                       !overrides["vars"].entries().empty() || !overrides["env_vars"].entries().empty() ||
                       !entry["versions"]["exclude"].is_null();
  test.overrides = yaml_to_json(overrides).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::optional<Node> read_unit_test(YamlReader& reader, const YamlReader::NamedEntry& entry,
                                   const ResourceFile& resource, FileCache& files, Findings& findings) {
  const std::string model = reader.text(entry.node, "model").value_or("");
  const std::vector<std::string_view> name_and_version = split_words(model);
  if (name_and_version.empty() || has_hole(model)) return std::nullopt;
  Reference subject{.name = Name(name_and_version.front()), .location = reader.locate(entry.node["model"])};
  if (const std::span<const YamlNode> versions = entry.node["versions"]["include"].items(); !versions.empty())
    subject.version = versions.front().text();
  if (name_and_version.size() == 2) subject.version = name_and_version.back();

  const auto test = std::make_shared<UnitTest>();
  FixtureReader fixtures(reader, *resource.package, files, findings);
  for (const YamlNode& input : entry.node["given"].items()) test->given.push_back(fixtures.read_input(input));
  test->expected = fixtures.read_expected(entry.node["expect"]);
  read_overrides(reader, entry.node, *test);
  test->fingerprint = fixtures.fingerprint();

  Node node = make_node(resource, NodeKind::kUnitTest, entry.name, subject.name.text());
  node.id = Name(formatted("unit_test.{}.{}.{}", node.package.text(), model, entry.name));
  node.definition = reader.locate(entry.name_node());
  node.config = read_entry_config(reader, entry.node);
  node.description = entry.node["description"].text();
  node.references = {std::move(subject)};
  node.declaration = test;
  return node;
}

}  // namespace headwater::dbt
