#include "frontends/dbt/shape/shapes.h"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <set>
#include <span>
#include <stdexcept>

#include "base/embedded_file.h"
#include "base/format.h"
#include "base/text.h"
#include "frontends/kinds.h"

namespace headwater::dbt::shape {
namespace {

/// Each may use the names of those before it.
constexpr auto kFiles = std::to_array<std::string_view>(
    {"common", "config", "config_columns", "semantic_layer", "properties", "project"});

/// The files are part of the program, so a mistake in one is a bug.
[[noreturn]] void fail(std::string_view text) {
  throw std::logic_error(formatted("the shapes of dbt's YAML have a mistake at `{}`", text));
}

template <typename T>
void append(std::vector<T>& items, const std::vector<T>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::vector<std::string_view> split_alternatives(std::string_view text) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '[') ++depth;
    if (text[at] == ']') --depth;
    if (text[at] != '|' || depth > 0) continue;
    pieces.push_back(trim(text.substr(start, at - start)));
    start = at + 1;
  }
  pieces.push_back(trim(text.substr(start)));
  return pieces;
}

Shape of_kinds(std::initializer_list<Kind> kinds) {
  Shape shape;
  for (const Kind kind : kinds) shape.kinds.add(kind);
  return shape;
}

void unite(Shape& shape, const Shape& other) {
  shape.kinds.add(other.kinds);
  append(shape.words, other.words);
  append(shape.formats, other.formats);
  append(shape.records, other.records);
  shape.ignores_case = shape.ignores_case || other.ignores_case;
  shape.is_nothing = shape.is_nothing || other.is_nothing;
  if (other.items != nullptr) shape.items = other.items;
}

Test read_test(std::string_view text) {
  Test test{.is_negated = take_prefix(text, "!")};
  if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
    test.words = split(text.substr(equals + 1), ',');
    text = text.substr(0, equals);
    test.is_negated = take_suffix(text, "!");
  }
  test.path = split(text, '.');
  return test;
}

void put(Record& record, const Field& field) {
  const auto same = std::ranges::find(record.fields, field.key, &Field::key);
  (same == record.fields.end() ? record.fields.emplace_back() : *same) = field;
}

class Catalog {
 public:
  Catalog() {
    using enum Kind;
    named_ = {{"text", of_kinds({kText})},
              {"bool", of_kinds({kBool})},
              {"integer", of_kinds({kInteger})},
              {"number", of_kinds({kInteger, kFloat})},
              {"list", of_kinds({kList})},
              {"map", of_kinds({kMap})},
              {"any", of_kinds({kNull, kBool, kInteger, kFloat, kText, kList, kMap})},
              {"nothing", {.is_nothing = true}}};
    for (const std::string_view name : kFiles)
      read_file(find_embedded(frontends::embedded_files(), formatted("dbt/shape/{}.txt", name)).value());
    for (const auto& [name, record] : records_) {
      if (!defined_.contains(name)) fail(name);
    }
  }

  const Record* find(std::string_view name) const {
    const auto found = records_.find(name);
    return found == records_.end() ? nullptr : &found->second;
  }

 private:
  static std::size_t indent_of(std::string_view line) { return line.find_first_not_of(' '); }

  void read_file(std::string_view written) {
    std::string& text = texts_.emplace_back(written);
    for (std::size_t at = text.find("\\\n"); at != std::string::npos; at = text.find("\\\n", at))
      text.erase(at, 2);
    std::vector<std::string_view> lines = split(text, '\n');
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty() || trim(line)[0] == '#'; });
    for (rest_ = lines; !rest_.empty();) read_definition(next_line());
  }

  std::string_view next_line() {
    const std::string_view line = rest_.front();
    rest_ = rest_.subspan(1);
    return line;
  }

  void read_definition(std::string_view line) {
    static constexpr auto kOthers = std::to_array<std::string_view>({"closed", "open", "free", "single"});
    const std::vector<std::string_view> words = split_words(line);
    if (words.size() > 2 && words[1] == "=") {
      named_[words[0]] = read_shape(line.substr(line.find('=') + 1));
      return;
    }
    const auto* const others = std::ranges::find(kOthers, words.back());
    if (words.size() != 3 || words[0] != "record" || others == kOthers.end()) fail(line);
    if (named_.contains(words[1]) || !defined_.insert(words[1]).second) fail(line);
    Record& record = records_[words[1]];
    record.others = static_cast<Record::Others>(others - kOthers.begin());
    read_body(record, 0);
  }

  void read_body(Record& record, std::size_t indent) {
    while (!rest_.empty() && indent_of(rest_.front()) > indent) {
      const std::string_view written = next_line();
      std::string_view line = trim(written);
      if (take_prefix(line, "if ")) {
        read_body(record.cases.emplace_back(read_case(line)), indent_of(written));
      } else if (take_prefix(line, "like ")) {
        copy_lines(record, line);
      } else if (take_prefix(line, "once ")) {
        for (const std::string_view key : split_words(line)) record.cases.push_back(once(key));
      } else if (const std::size_t arrow = line.find(" -> "); arrow != std::string_view::npos) {
        for (const std::string_view slip : split_words(line.substr(0, arrow)))
          record.slips.emplace_back(slip, line.substr(arrow + 4));
      } else {
        read_fields(record, line);
      }
    }
  }

  static Record read_case(std::string_view line) {
    Record read;
    if (take_suffix(line, "\"")) {
      read.phrase = line.substr(line.find('"') + 1);
      line = line.substr(0, line.find('"'));
    }
    for (const std::string_view word : split_words(line)) {
      if (word == "@build") {
        read.is_for_build = true;
      } else {
        read.tests.push_back(read_test(word));
      }
    }
    return read;
  }

  Record once(std::string_view key) const {
    return {.fields = {{.key = key, .shape = &named_.at("nothing")}},
            .tests = {{.path = {"config", key}}},
            .phrase = "both here and in `config`"};
  }

  void copy_lines(Record& record, std::string_view name) const {
    if (!defined_.contains(name)) fail(name);
    const Record& other = records_.at(name);
    for (const Field& field : other.fields) put(record, field);
    append(record.slips, other.slips);
    append(record.cases, other.cases);
  }

  void read_fields(Record& record, std::string_view line) {
    const std::size_t colon = line.find(": ");
    if (colon == std::string_view::npos) fail(line);
    std::string_view text = line.substr(colon + 2);
    const bool is_lenient = take_prefix(text, "~");
    const Shape& shape = shapes_.emplace_back(read_shape(text));
    for (std::string_view key : split_words(line.substr(0, colon))) {
      const bool is_required = take_suffix(key, "!");
      put(record, {key, &shape, is_required, is_lenient});
    }
  }

  Shape read_shape(std::string_view text) {
    Shape shape;
    if (take_suffix(text, "?")) shape.kinds.add(Kind::kNull);
    for (const std::string_view alternative : split_alternatives(text)) add_alternative(shape, alternative);
    return shape;
  }

  void add_alternative(Shape& shape, std::string_view text) {
    if (take_suffix(text, "}")) {
      shape.ignores_case = shape.ignores_case || text.starts_with('i');
      append(shape.words, split_words(text.substr(text.find('{') + 1)));
    } else if (take_suffix(text, ">")) {
      if (shape.formats.emplace_back(find_format(text.substr(1))) == nullptr) fail(text);
    } else if (take_suffix(text, "]")) {
      shape.items = &shapes_.emplace_back(read_shape(text.substr(1)));
    } else if (take_prefix(text, "keys(") && take_suffix(text, ")")) {
      shape.records.push_back(&records_[text]);
      shape.judges_only_keys = true;
    } else if (const auto named = named_.find(text); named != named_.end()) {
      unite(shape, named->second);
    } else {
      shape.records.push_back(&records_[text]);
    }
  }

  std::deque<std::string> texts_;
  std::deque<Shape> shapes_;
  std::map<std::string_view, Shape> named_;
  std::map<std::string_view, Record> records_;
  std::set<std::string_view> defined_;
  std::span<const std::string_view> rest_;  ///< The lines of the current file that are still to be read.
};

}  // namespace

const Field* Record::find(std::string_view key) const {
  const auto found = std::ranges::find(fields, key, &Field::key);
  return found == fields.end() ? nullptr : &*found;
}

const Record* find_record(std::string_view name) {
  static const Catalog catalog;
  return catalog.find(name);
}

}  // namespace headwater::dbt::shape
