#include "project/file_cache.h"

#include <string>
#include <utility>

namespace headwater::project {

void FileCache::read_from(std::shared_ptr<const FileSource> source, std::span<const std::string> changed) {
  source_ = std::move(source);
  for (const std::string& path : changed) {
    if (const auto found = entries_.find(path); found != entries_.end()) found->second.is_current = false;
  }
}

void FileCache::begin_load(bool may_all_have_changed) {
  for (auto& [path, entry] : entries_) {
    entry.is_in_use = false;
    entry.is_current = entry.is_current && !may_all_have_changed;
  }
}

void FileCache::end_load() {
  std::erase_if(entries_, [](const auto& each) { return !each.second.is_in_use || !each.second.is_current; });
}

void FileCache::forget_yaml() {
  for (auto& [path, entry] : entries_) entry.yaml = nullptr;
}

FileCache::Entry FileCache::find(std::string_view path) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(path);
  if (found == entries_.end()) return {};
  found->second.is_in_use = true;
  return found->second;
}

void FileCache::keep(std::string_view path, Entry entry) {
  std::string key(path);
  entry.is_current = entry.is_in_use = true;
  const std::scoped_lock lock(mutex_);
  entries_.insert_or_assign(std::move(key), std::move(entry));
}

std::expected<SourceFilePtr, Diagnostic> FileCache::read(std::string_view path) {
  Entry entry = find(path);
  if (entry.file && entry.is_current) return entry.file;
  return source_->read(path).transform([&](const SourceFilePtr& file) {
    if (!entry.file || entry.file->text() != file->text()) entry = {.file = file};
    keep(path, entry);
    return entry.file;
  });
}

std::expected<YamlDocumentPtr, Diagnostic> FileCache::read_yaml(std::string_view path) {
  if (Entry known = find(path); known.yaml && known.is_current) return known.yaml;
  return read(path).and_then([&](const SourceFilePtr& file) -> std::expected<YamlDocumentPtr, Diagnostic> {
    if (Entry same = find(path); same.yaml) return same.yaml;
    return parse_yaml(file).transform([&](const YamlDocumentPtr& yaml) {
      keep(path, {.file = file, .yaml = yaml});
      return yaml;
    });
  });
}

std::expected<std::shared_ptr<const SeedFile>, Diagnostic> FileCache::read_seed(std::string_view path,
                                                                                std::string_view delimiter) {
  Entry entry = find(path);
  if (entry.seed_delimiter != delimiter) entry.seed = nullptr;
  if (entry.seed && entry.is_current) return entry.seed;
  return source_->read(path).transform([&](const SourceFilePtr& file) {
    const Fingerprint fingerprint = fingerprint_of(file->text());
    if (!entry.seed || entry.fingerprint != fingerprint) {
      entry = {.seed = std::make_shared<const SeedFile>(scan_seed(file, delimiter)),
               .seed_delimiter = std::string(delimiter),
               .fingerprint = fingerprint};
    }
    keep(path, entry);
    return entry.seed;
  });
}

Fingerprint FileCache::fingerprint(std::string_view path) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(path);
  if (found == entries_.end() || !found->second.is_current) return 0;
  Entry& entry = found->second;
  if (entry.fingerprint == 0 && entry.file) entry.fingerprint = fingerprint_of(entry.file->text());
  return entry.fingerprint;
}

}  // namespace headwater::project
