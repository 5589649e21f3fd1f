#include "frontends/actions/action.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/keys.h"
#include "base/format.h"
#include "engine/session.h"
#include "frontends/plain/plain_file.h"
#include "parser/scan.h"
#include "semantic/dialect.h"
#include "semantic/types/type_names.h"

namespace headwater::actions {
namespace {

/// `declare a, b int64 default 0`, which the binder does not follow.
struct Declaration {
  std::vector<Name> names;
  Span type;
  Span head;  ///< Up to and with DEFAULT. Empty if it has no value.
};

/// `tokens` start at DECLARE.
Declaration read_declaration(std::span<const Lexeme> tokens) {
  Declaration declaration;
  std::size_t at = 0;
  do {
    if (++at < tokens.size()) declaration.names.push_back(Name(tokens[at++].text).lower());
  } while (at < tokens.size() && tokens[at].is(","));
  const std::span<const Lexeme> rest = tokens.subspan(std::min(at, tokens.size()));
  const auto end =
      std::ranges::find_if(rest, [](const Lexeme& token) { return token.is("default") || token.is(";"); });
  if (end != rest.begin()) declaration.type = rest.front().span.to((end - 1)->span);
  if (end != rest.end() && end->is("default")) declaration.head = tokens.front().span.to(end->span);
  return declaration;
}

/// Gives the text with a SELECT in the place of each declaration's head, so that its value is checked.
engine::RenderingPtr declare_variables(const engine::RenderingPtr& script, const semantic::Dialect& dialect,
                                       engine::Session& session) {
  const std::string& text = script->text;
  std::vector<Lexeme> tokens = parser::scan(text, span_at(0, text.size()), dialect.syntax());
  std::erase_if(tokens, [](const Lexeme& token) { return token.kind == Lexeme::Kind::kComment; });
  engine::Rendering checked = *script;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].is("declare")) continue;
    const auto [names, type, head] = read_declaration(std::span(tokens).subspan(at));
    for (const Name name : names)
      session.variables[name] = type.empty() ? semantic::Type::unknown(UnknownReason::kUnsupported)
                                             : semantic::parse_type(dialect, type.in(text));
    if (!head.empty())
      checked.text.replace(head.begin, head.size(), formatted("{:{}}", "select", head.size()));
  }
  return checked.text == text ? script : std::make_shared<const engine::Rendering>(std::move(checked));
}

void follow(const plain::PlainFile& file, Action& action, engine::Session& session) {
  // Statements that are not known may declare anything.
  if (file.script.unparsed_hole) session.hidden_variables = file.script.unparsed_hole;
  for (const auto& [position, function] : file.functions) {
    session.functions.add(*action.dialect, project::qualified_name(file.summaries[position].target->parts),
                          {}, *function, 0);
  }
  for (std::size_t position = 0; position < file.summaries.size(); ++position) {
    const semantic::StatementSummary& summary = file.summaries[position];
    for (const semantic::ObjectName& table : summary.tables)
      action.script_reads.push_back(project::qualified_name(table.parts));
    if (!summary.target || summary.effect == semantic::Effect::kFunction) continue;
    const project::QualifiedName target = project::qualified_name(summary.target->parts);
    const bool creates =
        summary.effect == semantic::Effect::kDefine || summary.effect == semantic::Effect::kDeclare;
    if (creates && action.has_statements && target == action.address &&
        file.rendering == action.queries.front())
      action.creation = file.statements[position]->span;
    (summary.effect == semantic::Effect::kAlter ? action.altered_tables : action.script_reads)
        .push_back(target);
  }
}

}  // namespace

void Action::add_key(std::vector<Name> names) {
  if (names.empty()) return;
  for (Name& each : names) each = each.lower();
  analysis::add_key(keys, {std::move(names)});
}

lineage::ColumnNote& Action::note_for(Name column) {
  const auto found = std::ranges::find(notes, column.lower(),
                                       [](const lineage::ColumnNote& note) { return note.column.lower(); });
  return found == notes.end() ? notes.emplace_back(column) : *found;
}

void Action::set_config(std::string_view materialized, std::vector<std::string> tags) {
  config = project::share({{"materialized", materialized}, {"tags", std::move(tags)}});
  aspects.push_back(
      {std::string(lineage::Aspect::kMaterialized), std::string(materialized), fingerprint_of(materialized)});
}

void Action::fail(Diagnostic error) {
  if (!stop) stop = {UnknownReason::kEarlierError, error.location};
  diagnostics.push_back(std::move(error));
}

TextBuilder& ColumnCheck::next_item() {
  text_.print(count_ == 0 ? "select (" : formatted("\n) as headwater_{}, (", count_), cause_);
  ++count_;
  return text_;
}

void ColumnCheck::add_to(Action& action, std::string_view purpose, bool is_fatal) && {
  if (count_ == 0) return;
  text_.print(formatted("\n) as headwater_0 from {}", kOwnTable), cause_);
  action.scripts.push_back({std::move(text_).finish(), purpose, is_fatal});
}

void follow_statements(Action& action) {
  std::erase_if(action.scripts, [](const Script& script) { return trim(script.text->text).empty(); });
  std::vector<engine::RenderingPtr*> texts;
  if (action.has_statements) texts.push_back(action.queries.data());
  Fingerprint meaning = 0;
  for (Script& script : action.scripts) {
    if (!script.purpose.empty()) continue;
    texts.push_back(&script.text);
    if (script.only_reads) continue;
    for (const std::string_view word : split_words(script.text->text))
      meaning = combine(meaning, fingerprint_of(word));
  }
  if (texts.empty()) return;
  if (meaning != 0)
    action.aspects.push_back({"statements that run with it", "", meaning, lineage::Aspect::Effect::kUnknown});
  const auto session = std::make_shared<engine::Session>();
  for (engine::RenderingPtr* const text : texts) {
    *text = declare_variables(*text, *action.dialect, *session);
    follow(*plain::parse_statements(*text, *action.dialect), action, *session);
  }
  action.session = session;
}

}  // namespace headwater::actions
