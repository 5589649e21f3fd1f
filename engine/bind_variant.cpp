#include "engine/bind_variant.h"

#include <algorithm>

#include "analysis/roots.h"
#include "analysis/schema.h"
#include "lint/levels.h"
#include "lint/statement.h"
#include "parser/parse.h"
#include "semantic/dialect.h"

namespace headwater::engine {
namespace {

/// `{%- if` after a `--` comment strips the line break, and what it prints brings its own. A hole has none,
/// so it would seem to be part of the comment. So such a comment is blanked out up to the hole.
parser::Script parse_rendered(const Rendering& rendered, const parser::Syntax& syntax) {
  parser::Script script = parser::parse(rendered.text, syntax);
  const auto line_at = [&](std::size_t offset) {
    const Origin origin = rendered.map.origin_of(span_at(offset, 1));
    return std::pair(origin.location.start().line, origin.in_macro.file ? origin.in_macro.start().line : 0);
  };
  std::string mended;
  for (const Span comment : script.comments) {
    const std::string_view text = comment.in(rendered.text);
    for (std::size_t hole = find_hole(text); hole != std::string_view::npos && !text.starts_with("/*");
         hole = find_hole(text, hole + kHoleBytes)) {
      if (line_at(comment.begin + hole) == line_at(comment.begin)) continue;
      if (mended.empty()) mended = rendered.text;
      mended.replace(comment.begin, hole, hole, ' ');
      break;
    }
  }
  return mended.empty() ? std::move(script) : parser::parse(mended, syntax);
}

/// The first hole that may stand for syntax. One in quotes only counts if the script does not parse around
/// it.
std::optional<Span> telling_hole(const parser::Script& script, std::string_view text) {
  std::optional<Span> quoted;
  for (std::size_t at = find_hole(text); at != std::string_view::npos;
       at = find_hole(text, at + kHoleBytes)) {
    const Span hole = span_at(at, kHoleBytes);
    if (std::ranges::any_of(script.comments, [&](Span comment) { return comment.contains(hole); })) continue;
    if (at == 0 || !std::string_view("\"`'").contains(text[at - 1])) return hole;
    if (!quoted) quoted = hole;
  }
  return script.unparsed_hole ? quoted : std::nullopt;
}

/// A hole makes all of a clause unknown, but only the hole is the cause.
Span gap_span(const semantic::Gap& gap, std::string_view text) {
  if (!gap.description.empty()) return gap.span;
  const std::size_t hole = (gap.span.empty() ? text : gap.span.in(text)).find(hole_text(gap.reason));
  return hole == std::string_view::npos ? gap.span
                                        : span_at((gap.span.empty() ? 0 : gap.span.begin) + hole, kHoleBytes);
}

analysis::TagOptions tag_options(const project::LintSettings& settings, Name own_table) {
  analysis::TagOptions options{.own_table = own_table};
  for (const project::TagPolicy& policy : settings.tags) {
    for (const Name function : policy.cleared_by) options.clearing.push_back({policy.tag, function});
  }
  return options;
}

class RecordingEnvironment final : public semantic::Environment {
 public:
  RecordingEnvironment(semantic::Environment& real, std::vector<TableLookup>& lookups)
      : real_(real), lookups_(lookups) {}

  semantic::TableAnswer find_table(const semantic::ObjectName& name) override {
    return lookups_.emplace_back(name, real_.find_table(name)).answer;
  }
  const semantic::Function* find_function(const semantic::ObjectName& name) override {
    return real_.find_function(name);
  }
  bool stands_for_table(Span path) override { return real_.stands_for_table(path); }
  const semantic::CsvHeader* find_csv(std::string_view path) override { return real_.find_csv(path); }
  std::optional<semantic::Type> find_variable(Name name) override { return real_.find_variable(name); }
  std::optional<UnknownReason> hidden_variables() override { return real_.hidden_variables(); }

 private:
  semantic::Environment& real_;
  std::vector<TableLookup>& lookups_;
};

class VariantBinder {
 public:
  VariantBinder(const Binding& binding, const Unit& unit, const Variant& variant,
                semantic::Environment& environment)
      : binding_(binding),
        unit_(unit),
        variant_(variant),
        text_(*variant.rendering),
        environment_(environment) {}

  BoundVariant bind() && {
    if (variant_.stop) {
      result_.give_up(variant_, *variant_.stop);
    } else if (unit_.role == Role::kStatement) {
      bind_statement(*variant_.statement, variant_.statement->span, variant_.syntax_errors);
    } else if (const parser::Script script = parse_rendered(text_, unit_.dialect->syntax());
               unit_.role == Role::kHook) {
      bind_script(script);
    } else {
      bind_query(script);
    }
    report(variant_.syntax_errors);
    append(result_.findings, variant_.diagnostics);
    std::ranges::copy(variant_.session_findings, std::back_inserter(result_.findings));
    return std::move(result_);
  }

 private:
  void bind_statement(const ast::Statement& statement, Span span, std::span<const Problem> syntax_errors) {
    BoundSql& sql = result_.statements.emplace_back(variant_.rendering, span);
    RecordingEnvironment recorder(environment_, sql.lookups);
    semantic::BindOptions options = variant_.options;
    options.syntax_errors = syntax_errors;
    options.derives = binding_.derives;
    const bool has_syntax_errors = !syntax_errors.empty();
    semantic::BoundStatement bound = semantic::bind(statement, text_.text, *unit_.dialect, recorder, options);
    const project::Project& project = binding_.project;
    const project::LintSettings& settings = *project.settings.lint;
    bound.schema =
        analysis::with_keys_and_tags(bound, has_syntax_errors, tag_options(settings, variant_.own_table));
    bound.joined_columns = analysis::joined_columns(*bound.tree);
    const auto macro_files =
        project.packages.empty() ? std::span<const SourceFilePtr>() : project.packages.front().macro_files;
    if (!has_syntax_errors) {
      lint::run_rules(settings, lint::Statement{bound, *bound.tree, settings, text_.text, text_.map,
                                                macro_files, *unit_.dialect, variant_.own_table,
                                                variant_.promised_keys, result_.findings});
    }
    if (!binding_.keeps_trees) bound.tree = nullptr;
    sql.lookups.shrink_to_fit();
    report(bound.problems);
    if (bound.gap) sql.gap = place_of(gap_span(*bound.gap, text_.text));
    sql.statement = std::make_shared<const semantic::BoundStatement>(std::move(bound));
  }

  void bind_script(const parser::Script& script) {
    if (script.unparsed_hole && stops_at_hole(script)) return;
    for (const ast::Statement* const statement : script.statements)
      bind_statement(*statement, statement->span, script.problems);
    if (script.statements.empty()) result_.give_up(variant_, {UnknownReason::kUnsupported});
    report(script.problems);
  }

  void bind_query(const parser::Script& script) {
    const bool is_one_query =
        script.statements.size() == 1 && script.statements.front()->kind == ast::StatementKind::kQuery;
    // Around a hole, what does not read as one query may still be one.
    if ((script.unparsed_hole || (!is_one_query && script.problems.empty())) && stops_at_hole(script)) return;
    if (!script.problems.empty() && !variant_.if_not_a_query.empty()) {
      result_.give_up(variant_, {UnknownReason::kUnsupported, place_of(script.problems.front().span),
                                 variant_.if_not_a_query});
      return;
    }

    if (is_one_query) {
      bind_statement(*script.statements.front(), span_at(0, text_.text.size()), script.problems);
    } else {
      result_.give_up(variant_, why_no_query(script));
    }
    report(script.problems);
    if (script.statements.empty() && script.problems.empty() && !variant_.if_empty.empty()) {
      report({{{.rule = rules::kSyntaxError,
                .message = "expected a query, but the file renders to none",
                .help = std::string(variant_.if_empty)}}});
    }
  }

  bool stops_at_hole(const parser::Script& script) {
    const std::optional<Span> hole = telling_hole(script, text_.text);
    if (hole) result_.give_up(variant_, {*hole_at(hole->in(text_.text)), place_of(*hole)});
    return hole.has_value();
  }

  Variant::Stop why_no_query(const parser::Script& script) const {
    if (!script.problems.empty()) return {UnknownReason::kEarlierError};
    const std::span<const ast::Statement* const> statements = script.statements;
    if (statements.empty()) return {UnknownReason::kUnsupported, place_of({}), "there is no query"};
    const bool is_second = statements.front()->kind == ast::StatementKind::kQuery;
    return {UnknownReason::kUnsupported, place_of(statements[is_second ? 1 : 0]->span),
            is_second ? "a model of several statements is not analysed" : ""};
  }

  void report(std::span<const Problem> problems) {
    for (const Problem& problem : problems) result_.findings.push_back(locate(problem, text_.map));
  }

  Location place_of(Span span) const { return text_.map.origin_of(span).location; }

  const Binding& binding_;
  const Unit& unit_;
  const Variant& variant_;
  const Rendering& text_;
  semantic::Environment& environment_;
  BoundVariant result_;
};

}  // namespace

void BoundVariant::give_up(const Variant& variant, Variant::Stop stop) {
  statements = {
      {.rendering = variant.rendering,
       .statement = std::make_shared<const semantic::BoundStatement>(semantic::BoundStatement{
           .schema = semantic::open_schema(stop.reason),
           .gap = semantic::Gap{.reason = stop.reason, .description = std::move(stop.description)}}),
       .gap = std::move(stop.location)}};
}

BoundVariant bind_variant(const Binding& binding, const Unit& unit, const Variant& variant,
                          semantic::Environment& environment) {
  return VariantBinder(binding, unit, variant, environment).bind();
}

}  // namespace headwater::engine
