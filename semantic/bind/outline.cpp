// Which objects a statement mentions. Binding it against no schemas tells, so the two can never disagree.

#include <algorithm>
#include <utility>

#include "parser/ast_statement.h"
#include "semantic/bind.h"
#include "semantic/bind/statement.h"

namespace headwater::semantic {
namespace {

using ast::StatementKind;

class Listener final : public Environment {
 public:
  explicit Listener(StatementOutline& outline) : outline_(outline) {}

  TableAnswer find_table(const ObjectName& name) override {
    if (!outline_.target || name.span != outline_.target->span) outline_.tables.push_back(name);
    return {};
  }

  const Function* find_function(const ObjectName& name) override {
    outline_.functions.push_back(name);
    return nullptr;
  }

 private:
  StatementOutline& outline_;
};

StatementOutline effect_of(const ast::Statement& statement, const NameRules& rules) {
  const auto on = [&](Effect effect, ast::Path name) {
    if (name.empty() || name.back().empty()) return StatementOutline();
    return StatementOutline{.effect = effect, .target = binder::object_name(rules, name)};
  };
  switch (statement.kind) {
    case StatementKind::kQuery: return {.effect = Effect::kQuery};
    case StatementKind::kCreateTable: {
      const auto& create = statement.get<ast::CreateTable>();
      StatementOutline outline =
          on(create.query != nullptr ? Effect::kDefine : Effect::kDeclare, create.name);
      outline.temporary = create.temporary;
      return outline;
    }
    case StatementKind::kCreateFunction: {
      const auto& create = statement.get<ast::CreateFunction>();
      StatementOutline outline = on(Effect::kFunction, create.name);
      outline.temporary = create.temporary;
      return outline;
    }
    case StatementKind::kAlterTable: return on(Effect::kAlter, statement.get<ast::AlterTable>().name);
    case StatementKind::kInsert:
    case StatementKind::kUpdate:
    case StatementKind::kDelete:
    case StatementKind::kMerge:
      return on(Effect::kFeed, static_cast<const ast::Change&>(statement).target->name);
    case StatementKind::kMultiInsert: {
      const std::vector<ast::Path> names = binder::distinct_targets(statement.get<ast::MultiInsert>());
      StatementOutline outline = on(Effect::kFeed, names.empty() ? ast::Path() : names.front());
      for (std::size_t index = 1; index < names.size(); ++index)
        outline.more_targets.push_back(binder::object_name(rules, names[index]));
      return outline;
    }
    case StatementKind::kUnfollowed: {
      const auto& unfollowed = statement.get<ast::UnfollowedStatement>();
      return unfollowed.is_query ? StatementOutline{.effect = Effect::kQuery}
                                 : on(Effect::kDefine, unfollowed.target);
    }
    default: return {};
  }
}

}  // namespace

StatementOutline outline(const ast::Statement& statement, std::string_view text, const Dialect& dialect) {
  StatementOutline outline = effect_of(statement, dialect.names());
  Listener listener(outline);
  semantic::bind(statement, text, dialect, listener);
  std::ranges::stable_sort(outline.tables, {}, &ObjectName::span);
  return outline;
}

}  // namespace headwater::semantic
