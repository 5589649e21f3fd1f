#include "frontends/dataform/action_texts.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "frontends/dataform/javascript_text.h"

namespace headwater::dataform {
namespace {

using actions::TextBuilder;
using project::Json;
using Kind = Sqlx::Part::Kind;
using Section = Sqlx::Section;

/// The line break ends a comment that the statement may end in.
constexpr std::string_view kBetweenStatements = "\n;\n";

ActionTexts of_sqlx(const SourceFilePtr& file, const Sqlx& sqlx, const Json& printed, bool is_operation) {
  ActionTexts texts;
  const Location whole{file, file->whole()};
  TextBuilder query(whole);
  TextBuilder block(whole);
  std::size_t calls = 0;
  for (const Sqlx::Part& part : sqlx.parts) {
    TextBuilder& out = part.section == Section::kQuery ? query : block;
    if (part.kind == Kind::kSql) {
      out.copy(part.span);
    } else if (part.kind == Kind::kCall) {
      write_output(printed.at(calls++).get_ref<const std::string&>(), file->text(),
                   literal_runs(file->text(), {part.span.begin + 2, part.span.end}), part.span, out);
    } else if (part.kind == Kind::kSeparator && part.section == Section::kQuery) {
      is_operation ? out.print(kBetweenStatements, part.span) : out.copy(part.span);
    } else if (part.kind == Kind::kSeparator) {
      engine::RenderingPtr text = std::exchange(block, TextBuilder(whole)).finish();
      if (part.section == Section::kIncrementalWhere) texts.where = text;
      if (part.section == Section::kPreOperations || part.section == Section::kPostOperations)
        texts.operations.push_back(std::move(text));
    }
  }
  texts.query = std::move(query).finish();
  return texts;
}

}  // namespace

ActionTexts texts_of(const CompiledFile& compiled, const Json& state, Span place, std::span<const Span> runs,
                     bool is_operation) {
  const SourceFilePtr& file = compiled.file;
  const Location whole{file, file->whole()};
  const auto rendering_of = [&](const Json& statements) {
    TextBuilder text(whole);
    for (const Json& statement : statements) {
      if (!text.text().empty()) text.print(kBetweenStatements, place);
      write_output(statement.get_ref<const std::string&>(), file->text(), runs, place, text);
    }
    return std::move(text).finish();
  };
  ActionTexts texts = compiled.sqlx ? of_sqlx(file, *compiled.sqlx, state.at("printed"), is_operation)
                                    : ActionTexts{rendering_of(state.at("query"))};
  if (file->path().ends_with(".sql"))
    texts.query =
        std::make_shared<const engine::Rendering>(std::string(file->text()), SourceMap::identity(whole));
  for (const char* const moment : {"before", "after"}) {
    for (const Json& statement : state.at(moment))
      texts.operations.push_back(rendering_of(Json::array({statement})));
  }
  if (!state.at("where").empty()) texts.where = rendering_of(state.at("where"));
  return texts;
}

}  // namespace headwater::dataform
