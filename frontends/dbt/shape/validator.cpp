#include "frontends/dbt/shape/validator.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/format.h"
#include "base/text.h"
#include "base/unknown.h"
#include "frontends/dbt/shape/wording.h"
#include "jinja/template.h"
#include "project/findings.h"
#include "project/yaml/values.h"

namespace headwater::dbt::shape {
namespace {

Kind kind_of(const YamlNode& node) {
  if (!node.is_scalar()) return node.is_map() ? Kind::kMap : node.is_list() ? Kind::kList : Kind::kNull;
  const std::string_view text = node.text();
  // No word of more than five letters is anything but text.
  if (node.kind() == YamlNode::Kind::kString || (text.size() > 5 && is_letter(text[0]))) return Kind::kText;
  const Json value = plain_scalar_value(text);
  if (value.is_number()) return value.is_number_float() ? Kind::kFloat : Kind::kInteger;
  return value.is_boolean() ? Kind::kBool : value.is_null() ? Kind::kNull : Kind::kText;
}

/// Whether Python takes it for true.
bool has_value(const YamlNode& node) {
  if (!node.is_scalar()) return !node.items().empty() || !node.entries().empty();
  if (kind_of(node) == Kind::kText) return !node.text().empty();
  const Json value = plain_scalar_value(node.text());
  return value != false && value != 0 && !value.is_null();
}

/// Zero is a value too.
bool is_given(const YamlNode& node) { return has_value(node) || kind_of(node) == Kind::kInteger; }

/// As the shapes spell the value in a test.
std::string_view word_of(const YamlNode& node) {
  if (node.is_null()) return "unset";
  if (kind_of(node) != Kind::kBool) return node.text();
  return has_value(node) ? "true" : "false";
}

const Record& choose_record(const Shape& shape, const YamlNode& mapping) {
  for (const Record* const record : std::span(shape.records).first(shape.records.size() - 1)) {
    const auto mark = std::ranges::find_if(record->fields, &Field::is_required);
    if (mark != record->fields.end() && find_entry(mapping, mark->key) != nullptr) return *record;
  }
  return *shape.records.back();
}

bool belongs_in_config(const Record& record, std::string_view key) {
  const Field* const config = record.find("config");
  if (config == nullptr || config->shape->records.empty()) return false;
  const Field* const setting = config->shape->records.front()->find(key);
  return setting != nullptr && !setting->shape->is_nothing;
}

/// Where a value stands, and what follows from that for its faults.
struct Place {
  const YamlNode* key = nullptr;  ///< Null for the outermost mapping.
  bool is_item = false;
  std::string_view setting;
  std::string_view phrase;
  bool is_lenient = false;
  bool is_for_build = false;
  bool is_rendered = false;

  std::string subject() const {
    if (key == nullptr) return "the file";
    if (key->text() == "@table") return "the name of a table";
    return formatted("{}`{}`", is_item ? "an item of " : "", key->text());
  }

  Place below(const YamlEntry& entry, bool is_lenient_field) const {
    Place inner = *this;
    inner.key = &entry.key;
    inner.is_item = false;
    inner.is_lenient = is_lenient || is_lenient_field;
    if (key == nullptr) inner.setting = entry.key.text();
    return inner;
  }
};

class Validator {
 public:
  explicit Validator(const Host& host) : host_(host) {}

  std::vector<Fault> take_faults() { return std::move(faults_); }

  void check_record(const YamlNode& mapping, const Record& record, const Place& place) {
    if (record.others == Record::Others::kSingle) return check_single(mapping, record, place);
    for (const YamlEntry& entry : mapping.entries()) {
      if (const Field* const field = record.find(entry.key.text())) {
        check_field(entry, *field, place);
      } else {
        check_unknown_key(entry, mapping, record, place);
      }
    }
    for (const Field& field : record.fields) {
      if (field.is_required && find_entry(mapping, field.key) == nullptr)
        report_missing(mapping, record, field, place);
    }
    check_cases(mapping, record, record, place);
  }

  void check_keys(const YamlNode& mapping, const Record& record, const Place& place) {
    for (const YamlEntry& entry : mapping.entries()) {
      const Field* const field = record.find(entry.key.text());
      if (field == nullptr) check_unknown_key(entry, mapping, record, place);
      if (field != nullptr && field->shape->is_nothing) check_field(entry, *field, place);
    }
  }

 private:
  bool is_template(const YamlNode& node, const Place& place) const {
    return host_.render && !place.is_rendered && jinja::has_template_syntax(node.text());
  }

  /// A later fault of the same value counts only if it is worse.
  void report(const void* culprit, const Place& place, Fault fault) {
    fault.is_error = fault.is_error && !place.is_lenient;
    fault.is_for_build = place.is_for_build;
    if (!place.setting.empty()) fault.setting = place.setting;
    if (!place.phrase.empty() && fault.kind != Fault::Kind::kUnknownKey)
      fault.message.append(" ").append(place.phrase);
    const auto [known, is_new] = positions_.try_emplace(culprit, faults_.size());
    if (is_new || culprit == nullptr) {
      faults_.push_back(std::move(fault));
    } else if (fault.is_error && !faults_[known->second].is_error) {
      faults_[known->second] = std::move(fault);
    }
  }

  void check_field(const YamlEntry& entry, const Field& field, const Place& outer) {
    const Place place = outer.below(entry, field.is_lenient);
    if (!field.shape->is_nothing) return check_value(entry.value, *field.shape, place);
    if (!has_value(entry.value) || has_hole(entry.value.text())) return;
    Fault fault{.span = entry.key.span(), .text = std::string(entry.key.text())};
    fault.kind = place.phrase.empty() ? Fault::Kind::kUnknownKey : Fault::Kind::kBadValue;
    fault.message = place.subject() + (place.phrase.empty() ? " has no effect here" : " cannot be set");
    if (place.phrase.empty()) fault.help = "move it out of the config";
    report(&entry.value, place, std::move(fault));
  }

  void check_value(const YamlNode& value, const Shape& shape, Place place) {
    const Kind kind = kind_of(value);
    if (kind == Kind::kText) return check_text(value, shape, place);
    if (kind == Kind::kList && shape.items != nullptr) {
      place.is_item = true;
      for (const YamlNode& item : value.items()) check_value(item, *shape.items, place);
    } else if (kind == Kind::kMap && shape.judges_only_keys) {
      check_keys(value, *shape.records.front(), place);
    } else if (kind == Kind::kMap && !shape.records.empty()) {
      check_record(value, choose_record(shape, value), place);
    } else if (!shape.kinds.has(kind)) {
      report_kind(value, kind, shape, place);
    }
  }

  void check_text(const YamlNode& value, const Shape& shape, Place place) {
    const std::string_view text = value.text();
    if ((shape.kinds.has(Kind::kText) && !shape.limits_text()) || has_hole(text)) return;
    if (is_template(value, place)) {
      place.is_rendered = true;
      return check_value(rendered(value), shape, place);
    }
    if (!shape.limits_text()) return report_kind(value, Kind::kText, shape, place);
    const auto is_word = [&](std::string_view word) {
      return shape.ignores_case ? equals_ignoring_case(word, text) : word == text;
    };
    const auto has_format = [&](const Format* format) {
      if (format->accepts != nullptr) return format->accepts(text);
      return !host_.accepts || host_.accepts(*format, text);
    };
    if (std::ranges::any_of(shape.words, is_word) || std::ranges::any_of(shape.formats, has_format)) return;
    report(&value, place,
           {.span = value.span(),
            .text = std::string(text),
            .message = text.empty() ? place.subject() + " cannot be empty"
                                    : formatted("{} cannot be `{}`", place.subject(), text),
            .help = help_for_text(shape, text)});
  }

  const YamlNode& rendered(const YamlNode& scalar) {
    const auto [known, is_new] = rendered_.try_emplace(&scalar);
    auto& [value, node] = known->second;
    if (is_new) {
      value = host_.render(scalar);
      node = to_yaml(value, scalar.span(), arena_ ? *arena_ : arena_.emplace());
    }
    return node;
  }

  void report_kind(const YamlNode& value, Kind kind, const Shape& shape, const Place& place) {
    Fault fault{.span = value.span(), .text = std::string(value.text())};
    fault.help = help_for_kind(shape, kind, value.text());
    if (kind == Kind::kNull) {
      fault.message = place.subject() + " has no value";
      // The place of a value that is left out is that of whatever follows.
      if (place.key != nullptr) fault.span = place.key->span();
    } else {
      fault.message = formatted("{} must be {}, not {}", place.subject(), describe(shape), describe(kind));
    }
    report(&value, place, std::move(fault));
  }

  void check_single(const YamlNode& mapping, const Record& record, const Place& place) {
    const std::span<const YamlEntry> entries = mapping.entries();
    if (entries.size() == 1) return check_field(entries.front(), record.fields.front(), place);
    Fault fault{.span = mapping.span(), .message = place.subject() + " must have just one key"};
    if (!entries.empty()) {
      fault.span = entries[1].key.span();
      fault.help = formatted("indent `{}` further if it belongs to `{}`", entries[1].key.text(),
                             entries[0].key.text());
    }
    report(&mapping, place, std::move(fault));
  }

  void check_unknown_key(const YamlEntry& entry, const YamlNode& mapping, const Record& record,
                         const Place& outer) {
    const std::string_view key = entry.key.text();
    if (record.others == Record::Others::kFree || key.starts_with('@')) return;
    const bool is_refused = record.others == Record::Others::kClosed;
    Fault fault{.kind = Fault::Kind::kUnknownKey, .is_error = is_refused, .span = entry.key.span()};
    if (belongs_in_config(record, key)) {
      fault.help = "move it into `config`";
    } else if (const std::string_view meant = likely_key(record, key); !meant.empty()) {
      const bool is_there = !host_.is_merged && find_entry(mapping, meant) != nullptr;
      // The key that is missing speaks for this one. Beside the key that it resembles, it is likely a custom
      // one.
      if (is_there ? !is_refused : record.find(meant)->is_required) return;
      fault.help = formatted("did you mean `{}`?", meant);
    } else if (!is_refused) {
      return;
    }
    fault.text = key;
    if (!is_refused && outer.key != nullptr && outer.is_item) fault.ignored = &entry.value;
    fault.message = formatted("dbt {} the key `{}` here", is_refused ? "does not take" : "ignores", key);
    report(&entry.value, outer.below(entry, false), std::move(fault));
  }

  void report_missing(const YamlNode& mapping, const Record& record, const Field& field, Place place) {
    const Span first = mapping.entries().empty() ? mapping.span() : mapping.entries().front().key.span();
    Fault fault{.kind = Fault::Kind::kMissingKey, .span = first, .mapping = first};
    fault.setting = field.key;
    fault.message = place.phrase.empty() ? formatted("{} has no `{}`", place.subject(), field.key)
                                         : formatted("`{}` is required", field.key);
    if (field.shape->limits_text()) fault.help = help_for_text(*field.shape, "");
    for (const YamlEntry& entry : mapping.entries()) {
      const std::string_view key = entry.key.text();
      if (record.find(key) != nullptr || likely_key(record, key) != field.key) continue;
      fault.span = entry.key.span();
      fault.text = key;
      fault.help = formatted("is `{}` meant to be `{}`?", key, field.key);
    }
    report(nullptr, place, std::move(fault));
  }

  bool holds(const Test& test, const YamlNode& mapping) const {
    const YamlNode* value = &mapping;
    for (const std::string_view key : test.path) {
      value = &(*value)[key];
      if (has_hole(value->text()) || (host_.render && value->text().starts_with('{'))) return false;
    }
    const bool matches =
        test.words.empty() ? has_value(*value) : std::ranges::contains(test.words, word_of(*value));
    return matches != test.is_negated;
  }

  /// `owner` is `record`, or one of its cases.
  void check_cases(const YamlNode& mapping, const Record& record, const Record& owner, const Place& outer) {
    for (const Record& each : owner.cases) {
      if (!std::ranges::all_of(each.tests, [&](const Test& test) { return holds(test, mapping); })) continue;
      Place place = outer;
      place.is_for_build = outer.is_for_build || each.is_for_build;
      if (!each.phrase.empty()) place.phrase = each.phrase;
      for (const Field& field : each.fields) {
        const YamlEntry* const entry = find_entry(mapping, field.key);
        if (field.is_required && (entry == nullptr || !is_given(entry->value))) {
          report_missing(mapping, record, field, place);
        } else if (entry != nullptr) {
          check_field(*entry, field, place);
        }
      }
      check_cases(mapping, record, each, place);
    }
  }

  const Host& host_;
  std::vector<Fault> faults_;
  std::unordered_map<const void*, std::size_t> positions_;  ///< In `faults_`, by the value at fault.
  std::unordered_map<const YamlNode*, std::pair<Json, YamlNode>> rendered_;
  std::optional<Arena> arena_;
};

}  // namespace

std::vector<Fault> validate(const YamlNode& mapping, const Record& record, const Host& host) {
  Validator validator(host);
  validator.check_record(mapping, record, {});
  return validator.take_faults();
}

std::vector<Fault> validate_keys(const YamlNode& mapping, const Record& record) {
  const Host host;
  Validator validator(host);
  validator.check_keys(mapping, record, {});
  return validator.take_faults();
}

const YamlEntry* find_entry(const YamlNode& mapping, std::string_view key) {
  const auto found =
      std::ranges::find(mapping.entries(), key, [](const YamlEntry& entry) { return entry.key.text(); });
  return found == mapping.entries().end() ? nullptr : &*found;
}

Diagnostic to_diagnostic(Fault fault, Rule rule, Location location) {
  if (!fault.is_error) rule = fault.kind == Fault::Kind::kUnknownKey ? kUnknownKey : as_warning(rule);
  return {rule, std::move(location), std::move(fault.message), std::move(fault.help)};
}

YamlNode to_yaml(const Json& value, Span span, Arena& arena) {
  const auto scalar = [&](YamlNode::Kind kind, std::string_view text) { return YamlNode(kind, text, span); };
  if (value.is_null()) return YamlNode(span);
  if (value.is_string()) return scalar(YamlNode::Kind::kString, value.get_ref<const std::string&>());
  if (value.is_boolean()) return scalar(YamlNode::Kind::kPlain, value.get<bool>() ? "true" : "false");
  if (value.is_number()) return scalar(YamlNode::Kind::kPlain, arena.copy(std::string_view(value.dump())));
  if (value.is_array()) {
    const std::span items(arena.allocate<YamlNode>(value.size()), value.size());
    for (std::size_t at = 0; at < items.size(); ++at)
      std::construct_at(&items[at], to_yaml(value[at], span, arena));
    return {std::span<const YamlNode>(items), span};
  }
  if (!value.is_object()) {
    static const std::string unknown = hole_text(UnknownReason::kUnsupported);
    return scalar(YamlNode::Kind::kString, unknown);
  }
  const std::span entries(arena.allocate<YamlEntry>(value.size()), value.size());
  for (std::size_t at = 0; const auto& [key, member] : value.get_ref<const Json::object_t&>())
    std::construct_at(&entries[at++], scalar(YamlNode::Kind::kString, key), to_yaml(member, span, arena));
  return {std::span<const YamlEntry>(entries), span};
}

}  // namespace headwater::dbt::shape
