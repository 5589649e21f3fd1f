#include "frontends/dbt/load/docs_blocks.h"

#include <algorithm>

#include <ranges>
#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/load/python_calls.h"

namespace headwater::dbt {

void DocsBlocks::add(Name package, DocsBlock block, Findings& findings) {
  std::vector<Definition>& named = blocks_[block.name];
  if (const auto first = std::ranges::find(named, package, &Definition::package); first != named.end()) {
    return findings.diagnostics.push_back(
        {.rule = rules::kInvalidProject,
         .location = {block.body.file, block.name_span},
         .message = formatted("there is already a docs block named `{}`", block.name.text()),
         .related = {{"the other one", {first->body.file, first->name_span}}}});
  }
  named.push_back({package, block.name_span, std::move(block.body)});
}

std::optional<Diagnostic> DocsBlocks::refusal_of(Name package, Name name) const {
  const auto found = blocks_.find(name);
  const bool exists =
      found != blocks_.end() &&
      (package.empty() || std::ranges::contains(found->second, package, &Definition::package));
  // dbt has an overview of its own.
  if (exists || allows_unknown_names_ || name == "__overview__") return std::nullopt;
  std::call_once(spellings_made_, [&] {
    spellings_ = SpellingIndex(std::views::keys(blocks_) | std::views::transform(&Name::str) |
                               std::ranges::to<std::vector>());
  });
  return Diagnostic{
      .rule = rules::kUnknownRef,
      .message = formatted("there is no docs block `{}`{}", name.text(),
                           package.empty() ? "" : formatted(" in the package `{}`", package.text())),
      .help = spellings_.help_for(name.text())};
}

bool DocsBlocks::is_one_call(std::string_view text, Name package) const {
  text = trim(text);
  if (!text.starts_with("{{") || text.find("}}") != text.size() - 2) return false;
  const std::string_view call = trim(text.substr(2, text.size() - 4));
  return call.find(')') == call.size() - 1 && !call.contains(',') && find(call, package) != nullptr;
}

void DocsBlocks::fill_in(Node& node) const {
  fill_in(node.description, node.package);
  for (DocumentedColumn& column : node.columns) fill_in(column.description, node.package);
}

void DocsBlocks::fill_in(std::string& description, Name package) const {
  // A description that names a long block many times could otherwise fill the memory.
  constexpr std::size_t kMaxBytes = std::size_t{1} << 18U;
  for (std::size_t open = description.find("{{"); open < kMaxBytes; open = description.find("{{", open)) {
    const std::size_t close = description.find("}}", open);
    if (close == std::string::npos) return;
    const Definition* const block =
        find(std::string_view(description).substr(open + 2, close - open - 2), package);
    if (block == nullptr) {
      open = close;
      continue;
    }
    const std::string_view text = trim(block->body.text());
    description.replace(open, close + 2 - open, text);
    open += text.size();
  }
}

const DocsBlocks::Definition* DocsBlocks::find(std::string_view expression, Name package) const {
  expression = trim(expression.substr(expression.starts_with('-') ? 1 : 0));
  if (!expression.starts_with("doc")) return nullptr;
  // `doc` takes the arguments of `ref`.
  const std::optional<Reference> reference = parse_reference("ref" + std::string(expression.substr(3)), {});
  const auto found = reference ? blocks_.find(reference->name) : blocks_.end();
  if (found == blocks_.end()) return nullptr;
  const auto own = std::ranges::find(found->second, reference->scope.empty() ? package : reference->scope,
                                     &Definition::package);
  return own == found->second.end() ? &found->second.front() : &*own;
}

}  // namespace headwater::dbt
