#include "frontends/dbt/branches/untaken_arms.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "frontends/dbt/branches/setting_tests.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/shared_values.h"
#include "jinja/syntax/extent.h"

namespace headwater::dbt {
namespace {

using jinja::Expr;
using jinja::Statement;
using jinja::Value;
using Settings = std::vector<Setting>;

/// Warehouses that a project may choose between, and that headwater has no adapter for.
constexpr auto kOtherWarehouses =
    std::to_array<std::string_view>({"clickhouse", "fabric", "motherduck", "mysql", "oracle", "postgresql",
                                     "sqlserver", "synapse", "teradata"});

/// Aliases can double the size of a condition at every step.
constexpr std::size_t kMaxSolvingSteps = 2000;

/// What it takes to give a condition some answer, from the least to the most.
enum class Effort : std::uint8_t {
  kNone,     ///< It has that answer already.
  kSetting,  ///< Some settings have been changed.
  kOther,    ///< It hangs on something else, such as `is_incremental()`.
  kImpossible,
};

bool may_have_setting_tests(std::string_view text) {
  return (text.contains("var(") || text.contains("target") || text.contains("flags.")) &&
         text.contains("endif");
}

/// Whether the arm prints anything, or sets what may be printed.
bool has_effect(jinja::Body body, std::string_view text) {
  return std::ranges::any_of(body, [&](const Statement* statement) {
    switch (statement->kind) {
      case Statement::Kind::kText: return !trim(statement->span.in(text)).empty();
      case Statement::Kind::kPrint: return statement->expr->kind != Expr::Kind::kReturn;
      case Statement::Kind::kSet: return statement->expr->kind == Expr::Kind::kCapture;
      case Statement::Kind::kFor: return has_effect(statement->as<jinja::ForStatement>().body, text);
      default: return false;
    }
  });
}

bool is_same(const Setting& left, const Setting& right) {
  return left.owner == right.owner && left.key == right.key && left.value.repr() == right.value.repr();
}

class ArmFinder {
 public:
  explicit ArmFinder(Context& context) : context_(context) {}

  void search(const jinja::Template& source, bool is_macro) {
    if (source.error() != nullptr) return;
    file_ = source.source().file;
    is_macro_ = is_macro;
    aliases_.clear();
    walk((is_macro ? jinja::function_of(source.tree()) : *source.tree().root).body, {});
  }

  std::vector<UntakenArm> take() { return std::move(arms_); }

 private:
  /// `settings` are those that it takes to get to the body.
  void walk(jinja::Body body, const Settings& settings) {
    for (const Statement* const statement : body) {
      switch (statement->kind) {
        case Statement::Kind::kIf: walk_if(statement->as<jinja::IfStatement>(), settings); break;
        case Statement::Kind::kFor: walk(statement->as<jinja::ForStatement>().body, settings); break;
        case Statement::Kind::kScope: walk(statement->as<jinja::ScopeStatement>().body, settings); break;
        case Statement::Kind::kSet: walk_set(statement->as<jinja::SetStatement>(), settings); break;
        default: break;
      }
    }
  }

  void walk_set(const jinja::SetStatement& statement, const Settings& settings) {
    if (statement.expr->kind == Expr::Kind::kCapture)
      walk(statement.expr->as<jinja::CaptureExpr>().body, settings);
    if (statement.target.kind == jinja::Target::Kind::kVariable)
      aliases_.emplace_back(statement.target.name, statement.expr);
  }

  /// `passing` are the settings that get past the branches so far.
  void walk_if(const jinja::IfStatement& statement, Settings passing) {
    const Expr* last = nullptr;
    for (const auto& [condition, body] : statement.branches) {
      Settings taking = passing;
      if (condition != nullptr) last = condition;
      if (condition == nullptr || solve(*condition, true, taking) != Effort::kImpossible) {
        add(body, {taking, {file_, last->span}, condition != nullptr, jinja::extent_of(body)});
        walk(body, taking);
      }
      if (condition == nullptr || solve(*condition, false, passing) == Effort::kImpossible) return;
    }
  }

  void add(jinja::Body body, UntakenArm arm) {
    // A macro that many models call may choose a schema or a tag by the target, which is not worth a
    // rendering.
    if (arm.settings.empty() || arms_.size() == kMaxOtherSettings || body.empty() ||
        (is_macro_ && !has_effect(body, file_->text())))
      return;
    const auto is_repeat = [&](const UntakenArm& other) {
      return std::ranges::is_permutation(other.settings, arm.settings, is_same);
    };
    if (std::ranges::none_of(arms_, is_repeat)) arms_.push_back(std::move(arm));
  }

  Effort solve(const Expr& written, bool answer, Settings& settings) {
    if (++steps_ > kMaxSolvingSteps) return Effort::kImpossible;
    const Expr& condition = resolve_alias(written, aliases_);
    if (condition.kind == Expr::Kind::kNot) return solve(condition.operand(), !answer, settings);
    if (condition.kind == Expr::Kind::kAnd || condition.kind == Expr::Kind::kOr) {
      return (condition.kind == Expr::Kind::kAnd) == answer ? solve_all(condition, answer, settings)
                                                            : solve_any(condition, answer, settings);
    }
    const std::optional<SettingTest> test = as_setting_test(condition, aliases_);
    return test ? solve_test(*test, answer, settings) : Effort::kOther;
  }

  Effort solve_all(const Expr& chain, bool answer, Settings& settings) {
    Effort most = Effort::kNone;
    for (const Expr* const operand : chain.operands) most = std::max(most, solve(*operand, answer, settings));
    return most;
  }

  Effort solve_any(const Expr& chain, bool answer, Settings& settings) {
    Effort least = Effort::kImpossible;
    Settings best = settings;
    for (const Expr* const operand : chain.operands) {
      Settings tried = settings;
      const Effort effort = solve(*operand, answer, tried);
      if (effort >= least) continue;
      least = effort;
      best = std::move(tried);
    }
    settings = std::move(best);
    return least;
  }

  Effort solve_test(const SettingTest& test, bool answer, Settings& settings) {
    const auto changed = std::ranges::find_if(settings, [&](const Setting& setting) {
      return setting.owner == test.owner && setting.key == test.key;
    });
    const Value current = changed != settings.end() ? changed->value : value_now(test);
    const std::optional<bool> holds = test.holds_for(current);
    if (holds == answer) return Effort::kNone;
    if (!holds) return Effort::kOther;
    Value value = test.value_for(answer, current);
    if (value.is_undefined() || may_change_adapter(test, value)) return Effort::kImpossible;
    if (changed != settings.end()) settings.erase(changed);
    settings.push_back({test.owner, test.key, std::move(value)});
    return Effort::kSetting;
  }

  /// Undefined where it cannot be told without running a template.
  Value value_now(const SettingTest& test) {
    const Name key(test.key);
    if (test.owner == "var") {
      context_.log.add(ReadKind::kVar, context_.package, key);
      const auto* const variable = context_.library.values().find_variable(context_.package, key);
      if (variable == nullptr) return test.fallback;
      return variable->source ? Value() : variable->value;
    }
    if (test.owner != "env_var") return jinja::get_item(context_.lookup(test.owner), test.key);
    context_.log.add(ReadKind::kEnvironment, {}, key);
    const Environment& environment = context_.project().environment;
    const auto found = environment.find(test.key);
    return found == environment.end() ? test.fallback : environment_value(found->second);
  }

  /// What is written for another warehouse cannot be judged in this dialect.
  bool may_change_adapter(const SettingTest& test, const Value& value) const {
    if (test.owner == "flags") return test.key != "FULL_REFRESH";
    const auto& others = context_.project().target.other_adapters;
    if (test.owner == "target") {
      if (test.key == "type") return true;
      if (!others.empty() && (test.key != "name" || value.unknown_reason() || others.contains(value.str())))
        return true;
    }
    return std::ranges::any_of(test.named_values(), names_warehouse);
  }

  static bool names_warehouse(const Value& value) {
    if (!value.is_string()) return false;
    std::string text = to_lower(value.as_string());
    std::ranges::replace(text, '-', '_');
    return std::ranges::any_of(split(text, '_'), [](std::string_view word) {
      return (word != "default" && find_adapter(word) != nullptr) ||
             std::ranges::contains(kOtherWarehouses, word);
    });
  }

  Context& context_;
  SourceFilePtr file_;
  bool is_macro_ = false;
  Aliases aliases_;
  std::size_t steps_ = 0;
  std::vector<UntakenArm> arms_;
};

}  // namespace

std::vector<UntakenArm> find_untaken_arms(const jinja::Template& source, Context& context) {
  ArmFinder finder(context);
  if (may_have_setting_tests(source.source().text())) finder.search(source, false);
  // A macro may be called `target` too, so the search may add to the list.
  for (const jinja::Macro* const macro : std::exchange(context.own_macros, {})) {
    if (may_have_setting_tests(macro->block().body.text())) finder.search(macro->parsed(), true);
  }
  return finder.take();
}

}  // namespace headwater::dbt
