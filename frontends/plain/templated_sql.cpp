#include "frontends/plain/templated_sql.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "jinja/builtins/builtins.h"
#include "jinja/json.h"
#include "jinja/object.h"
#include "jinja/renderer.h"
#include "jinja/scan.h"

namespace headwater::plain {
namespace {

using jinja::Value;

Value unknown() { return Value::unknown(UnknownReason::kUnsetVariable); }

/// A mapping in `vars`, such as `params`, need not list all that the scheduler puts in it.
class OpenMapping final : public jinja::Object {
 public:
  explicit OpenMapping(const project::Json& members) : members_(members) {}

  static Value member(const project::Json& members, std::string_view key) {
    const auto found = members.find(key);
    if (found == members.end()) return unknown();
    return found->is_object() ? Value::make<OpenMapping>(*found) : jinja::from_json(*found);
  }

  std::string_view type_name() const override { return "dict"; }
  bool is_mapping() const override { return true; }
  Value item(const Value& key) const override { return member(members_, key.str()); }
  Value items() const override { return jinja::iterate(jinja::from_json(members_)); }

 private:
  const project::Json& members_;
};

class Variables final : public jinja::Host {
 public:
  explicit Variables(const project::Json& vars) : vars_(vars) {}

  Value global(Name name, const jinja::Macro* /*within*/) override {
    const bool is_builtin = !vars_.contains(name.text()) && !jinja::language_global(name).is_undefined();
    return is_builtin ? Value() : OpenMapping::member(vars_, name.text());
  }

 private:
  const project::Json& vars_;
};

/// No template prints a tuple, and an array's inner lists are not in brackets of their own.
bool is_array_literal(std::string_view text, const jinja::Tag& tag) {
  const std::string_view inside = tag.inside.in(text);
  return tag.keyword.empty() && tag.span.begin > 0 && text[tag.span.begin - 1] == '\'' &&
         !inside.starts_with(' ') &&
         (inside.find_first_of(",{}\"") < inside.find('(') || inside.empty() || !is_letter(inside.front()));
}

/// Schedulers bring filters of their own. Of what an unknown one is given, only that it is unknown is left.
SourceFilePtr without_unknown_filters(const SourceFilePtr& file, const jinja::ScannedTemplate& scanned) {
  std::string text(file->text());
  for (const jinja::Tag& tag : scanned.tags) {
    const std::span<const Lexeme> tokens = lexemes_in(scanned.lexemes, tag.inside);
    const auto is_unknown_filter = [](const Lexeme& bar, const Lexeme& name) {
      return bar.is("|") && name.is_name() && !jinja::filters().find(Name(name.text));
    };
    if (!tag.keyword.empty() || std::ranges::adjacent_find(tokens, is_unknown_filter) == tokens.end())
      continue;
    const Span expression = tokens.front().span.to(tokens.back().span);
    text.replace(expression.begin, expression.size(), expression.size(), '_');
  }
  return text == file->text() ? file : make_source_file(file->path(), std::move(text));
}

}  // namespace

std::optional<std::expected<engine::RenderingPtr, Diagnostic>> render_script(const SourceFilePtr& file,
                                                                             const project::Json& vars) {
  if (!jinja::has_template_syntax(file->text())) return std::nullopt;
  const jinja::ScannedTemplate scanned = jinja::scan(file->text());
  const auto is_no_tag = [&](const jinja::Tag& tag) { return is_array_literal(file->text(), tag); };
  if (std::ranges::all_of(scanned.tags, is_no_tag) && (scanned.comments.empty() || !scanned.tags.empty()))
    return std::nullopt;

  Variables host(vars);
  jinja::Renderer renderer(host);
  jinja::Rendering rendered =
      renderer.render(jinja::Template({without_unknown_filters(file, scanned), file->whole()}));
  if (rendered.error) {
    Diagnostic fault = rendered.error->to_diagnostic();
    fault.location.file = file;
    return std::unexpected(std::move(fault));
  }
  rendered.map.point_into(file);
  return std::make_shared<const engine::Rendering>(std::move(rendered.text), std::move(rendered.map));
}

}  // namespace headwater::plain
