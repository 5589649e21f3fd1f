#include "frontends/plain/setups.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "project/parallel.h"
#include "project/wordings.h"

namespace headwater::plain {
namespace {

using lineage::Aspect;
using semantic::Effect;

Location code_of(const Step& step) { return step.file->place_of(step.statement().span); }

void add_creation(lineage::Setup& setup, const Step& step, const ast::CreateTable& create,
                  const project::Wordings& wordings) {
  static constexpr auto kForms = std::to_array<std::string_view>({"table", "view", "materialized view"});
  const std::string_view form = kForms.at(static_cast<std::size_t>(create.form));
  setup.aspects.push_back({std::string(Aspect::kMaterialized), std::string(form), fingerprint_of(form)});

  // The syntax tree leaves out defaults, generated columns and storage options.
  Span head{create.name.back().span.end, step.statement().span.end};
  if (create.query != nullptr) {
    const ast::List<ast::Cte> ctes = create.query->with.ctes;
    head.end = std::min(create.query->span.begin, ctes.empty() ? head.end : ctes.front().span.begin);
    head.end = head.begin + static_cast<std::uint32_t>(step.file->text_of(head).find_last_of(")'") + 1);
  }
  if (head.begin < head.end)
    setup.aspects.push_back(
        {"definition", "", wordings.own(step.file->place_of(head)), Aspect::Effect::kCatchAll});
}

lineage::Setup setup_of(const Directory& directory, const PlainRelation& relation,
                        const project::Wordings& wordings) {
  lineage::Setup setup;
  for (const StepIndex index : relation.steps) {
    const Step& step = directory.steps()[index];
    if (const auto* const create = step.statement().as<ast::CreateTable>())
      add_creation(setup, step, *create, wordings);
    if (step.summary().effect == Effect::kAlter)
      setup.aspects.push_back({"alteration", "", wordings.own(code_of(step)), Aspect::Effect::kCatchAll});
    for (const semantic::ObjectName& function : step.summary().functions) {
      const Name name = function.parts.back().lower();
      if (const Fingerprint body = wordings.of_name(name); body != 0)
        setup.aspects.push_back({formatted("body of {}()", name.text()), "", body, Aspect::Effect::kRows});
    }
  }
  return setup;
}

}  // namespace

lineage::Setups list_setups(const Directory& directory, project::SqlLanguage language) {
  project::Wordings wordings(language);
  for (const Step& step : directory.steps()) {
    if (step.summary().effect == Effect::kFunction)
      wordings.define(step.summary().target->parts.back(), code_of(step));
  }

  std::vector<lineage::Setup> of_relations(directory.relations().size());
  project::for_each_in_parallel(of_relations.size(), [&](std::size_t index) {
    of_relations[index] = setup_of(directory, directory.relations()[index], wordings);
  });
  lineage::Setups setups;
  for (std::size_t index = 0; index < of_relations.size(); ++index)
    setups.emplace(directory.relations()[index].id, std::move(of_relations[index]));

  for (const Step& step : directory.steps()) {
    if (step.relation) continue;
    const bool is_function = step.summary().effect == Effect::kFunction;
    const Name id(is_function ? "function." + step.summary().target->parts.back().lower().str()
                              : "file." + step.file->source->path());
    setups[id].aspects.push_back(
        {is_function ? "definition" : "statements that make no table", "", wordings.own(code_of(step))});
  }
  return setups;
}

}  // namespace headwater::plain
