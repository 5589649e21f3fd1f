#include "frontends/dbt/render/macros.h"

#include <algorithm>
#include <deque>
#include <optional>

#include "base/file_source.h"
#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/kinds.h"
#include "project/parallel.h"

namespace headwater::dbt {
namespace {

using Kind = Macros::Meaning::Kind;

/// Leaves out the files of other adapters. Each path is a stand-in that only shows in messages.
std::vector<SourceFilePtr> builtin_files(const Adapter& adapter) {
  static const std::vector<SourceFilePtr> all = [] {
    std::vector<SourceFilePtr> files;
    for (const EmbeddedFile& file : frontends::embedded_files()) {
      if (!file.path.ends_with(".sql")) continue;
      files.push_back(make_source_file(formatted("<built-in>/{}", file.path), std::string(file.text)));
    }
    return files;
  }();
  std::vector<SourceFilePtr> files;
  for (const SourceFilePtr& file : all) {
    const std::string_view owner =
        file_stem(parent_path(file->path())) == "adapters" ? file_stem(file->path()) : "default";
    if (std::ranges::contains(adapter.prefixes, owner)) files.push_back(file);
  }
  return files;
}

/// The names that macros/not_run.txt lists for the adapter, its ancestors and dbt itself.
StringSet listed_names(const Adapter& adapter) {
  StringSet names;
  std::string_view owner;
  for (const std::string_view line :
       split(find_embedded(frontends::embedded_files(), "dbt/macros/not_run.txt").value(), '\n')) {
    if (line.starts_with('[')) owner = line.substr(1, line.size() - 2);
    if (line.starts_with('#') || line.starts_with('[') || !std::ranges::contains(adapter.prefixes, owner))
      continue;
    for (const std::string_view word : split_words(line)) {
      const bool is_marked = word.starts_with('+') || word.starts_with('*');
      const std::string_view name = word.substr(is_marked ? 1 : 0);
      if (is_marked) names.insert(formatted("{}__{}", owner, name));
      if (!word.starts_with('*')) names.emplace(name);
    }
  }
  return names;
}

bool defines_macro(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if (trim(text.substr(0, at)).ends_with("macro") && trim(text.substr(at + name.size())).starts_with('(')) {
      return true;
    }
  }
  return false;
}

}  // namespace

struct Macros::File {
  File(SourceFilePtr text, Name owner) : source(std::move(text)), package(owner) {
    jinja::BlockFile split = jinja::split_blocks(source);
    error = std::move(split.error);
    for (jinja::Block& block : split.blocks) {
      if (block.kind != jinja::BlockKind::kSnapshot && block.kind != jinja::BlockKind::kDocs) {
        macros.emplace_back(std::move(block), package);
      }
    }
  }

  SourceFilePtr source;
  Name package;
  std::deque<jinja::Macro> macros;
  std::optional<jinja::Error> error;
};

Name builtin_package() {
  static const Name name("dbt");
  return name;
}

Fingerprint Macros::Meaning::fingerprint() const {
  const auto base = static_cast<Fingerprint>(kind);
  return macro == nullptr ? base : combine(combine(base, macro->package().hash()), macro->fingerprint());
}

Macros::Macros(const Project& project, const Adapter& adapter, const Macros* previous)
    : root_(project.root().name),
      not_run_(previous != nullptr && previous->adapter_ == &adapter
                   ? previous->not_run_
                   : std::make_shared<const StringSet>(listed_names(adapter))),
      adapter_(&adapter) {
  std::vector<std::pair<SourceFilePtr, Name>> sources;
  for (SourceFilePtr& file : builtin_files(adapter)) sources.emplace_back(std::move(file), builtin_package());
  for (const Package& package : project.packages) {
    for (const SourceFilePtr& file : package.macro_files) sources.emplace_back(file, package.name);
  }
  std::unordered_map<const SourceFile*, std::shared_ptr<const File>> known;
  if (previous != nullptr) {
    for (const auto& file : previous->files_) known.emplace(file->source.get(), file);
  }

  files_.resize(sources.size());
  for_each_in_parallel(sources.size(), [&](std::size_t index) {
    const auto& [source, package] = sources[index];
    const auto found = known.find(source.get());
    const bool is_same = found != known.end() && found->second->package == package;
    files_[index] = is_same ? found->second : std::make_shared<const File>(source, package);
    // The user's own macros are checked even if nothing calls them. Those of packages wait for a call.
    if (package != root_) return;
    for (const jinja::Macro& macro : files_[index]->macros) macro.parsed();
  });
  for (const auto& file : files_) add(*file, file->package == root_);
}

Macros::~Macros() = default;

void Macros::add(const File& file, bool is_root) {
  if (file.error) {
    diagnostics_.push_back(file.error->to_diagnostic());
    broken_files_.push_back(&file);
  }
  for (const jinja::Macro& macro : file.macros) {
    const auto name_of = [](const jinja::Macro& named) {
      return Location{named.block().whole.file, named.block().name_span};
    };
    const jinja::Macro*& entry = packages_[file.package][macro.name()];
    // dbt lets the last of a file's definitions stand, and refuses those of two files.
    if (entry != nullptr && entry->block().whole.file->path() != file.source->path()) {
      diagnostics_.push_back({.rule = rules::kTemplateError,
                              .location = name_of(macro),
                              .message = formatted("the macro `{}` is defined twice", macro.name().text()),
                              .help = "rename or remove one of the two",
                              .related = {{"the other definition", name_of(*entry)}}});
    }
    entry = &macro;
    names_fingerprint_ = combine(combine(names_fingerprint_, file.package.hash()), macro.name().hash());
    if (is_root && macro.error() != nullptr) {
      diagnostics_.push_back(macro.error()->to_diagnostic());
      broken_.insert(&macro);
    }
  }
}

const Macros::Table* Macros::table_of(Name package) const {
  const auto found = packages_.find(package);
  return found == packages_.end() ? nullptr : &found->second;
}

Macros::Meaning Macros::find_defined(Name package, Name name) const {
  if (const Table* table = table_of(package)) {
    if (const auto found = table->find(name); found != table->end()) {
      return broken_.contains(found->second) ? Meaning{Kind::kBroken} : Meaning{Kind::kMacro, found->second};
    }
  }
  const bool is_lost = std::ranges::any_of(broken_files_, [&](const File* file) {
    return file->package == package && defines_macro(file->source->text(), name.text());
  });
  return {is_lost ? Kind::kBroken : Kind::kNothing};
}

Macros::Meaning Macros::find_in(Name package, Name name) const {
  const Meaning defined = find_defined(package, name);
  if (defined.kind != Kind::kNothing || package != builtin_package()) return defined;
  if (!not_run_->contains(name.text())) return {};
  // An adapter's own version of a macro that we model gives the same as ours, or we would define it too.
  if (const std::size_t end = name.text().find("__"); end != std::string_view::npos) {
    const std::string_view plain = name.text().substr(end + 2);
    for (const Name ours : {Name(formatted("default__{}", plain)), Name(plain)}) {
      if (const Meaning same = find_defined(package, ours); same.macro != nullptr) return same;
    }
  }
  return {Kind::kNotRun};
}

Macros::Meaning Macros::find_global(Name package, Name name) const {
  if (package != root_ && package != builtin_package()) {
    if (const Meaning local = find_defined(package, name); local.kind != Kind::kNothing) return local;
  }
  if (const Meaning in_root = find_defined(root_, name); in_root.kind != Kind::kNothing) return in_root;
  if (packages_.contains(name)) return {Kind::kPackage};
  return find_in(builtin_package(), name);
}

std::vector<Name> Macros::global_names(Name package) const {
  std::vector<Name> names;
  for (const auto& [owner, table] : packages_) {
    names.push_back(owner);
    if (owner != package && owner != root_ && owner != builtin_package()) continue;
    for (const auto& [name, macro] : table) names.push_back(name);
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace headwater::dbt
