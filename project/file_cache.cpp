#include "project/file_cache.h"

#include <string>
#include <utility>

namespace headwater::project {

void FileCache::begin_load(const FileSource& source,
                           std::function<bool(std::string_view path)> is_unchanged) {
  source_ = &source;
  is_unchanged_ = std::move(is_unchanged);
  current_.clear();
}

void FileCache::end_load() {
  previous_ = std::exchange(current_, {});
  source_ = nullptr;
}

FileCache::Entry FileCache::find(std::string_view path) {
  const auto found = previous_.find(path);
  return found == previous_.end() ? Entry() : found->second;
}

void FileCache::keep(std::string_view path, Entry entry) {
  std::string key(path);
  const std::scoped_lock lock(mutex_);
  current_.insert_or_assign(std::move(key), std::move(entry));
}

std::expected<FileCache::Entry, Diagnostic> FileCache::refresh(std::string_view path) {
  Entry entry = find(path);
  if (entry.file && is_unchanged(path)) return entry;
  return source_->read(path).transform([&](const SourceFilePtr& file) {
    return entry.file && entry.file->text() == file->text() ? entry : Entry{.file = file};
  });
}

std::expected<SourceFilePtr, Diagnostic> FileCache::read(std::string_view path) {
  return refresh(path).transform([&](const Entry& entry) {
    keep(path, entry);
    return entry.file;
  });
}

std::expected<YamlDocumentPtr, Diagnostic> FileCache::read_yaml(std::string_view path) {
  std::expected<Entry, Diagnostic> entry = refresh(path);
  if (!entry) return std::unexpected(std::move(entry.error()));
  if (!entry->yaml) {
    std::expected<YamlDocumentPtr, Diagnostic> parsed = parse_yaml(entry->file);
    if (!parsed) return parsed;
    entry->yaml = std::move(*parsed);
  }
  keep(path, *entry);
  return entry->yaml;
}

std::expected<std::shared_ptr<const SeedFile>, Diagnostic> FileCache::read_seed(std::string_view path,
                                                                                std::string_view delimiter) {
  Entry entry = find(path);
  if (entry.seed_delimiter != delimiter) entry.seed = nullptr;
  if (!entry.seed || !is_unchanged(path)) {
    const std::expected<SourceFilePtr, Diagnostic> file = source_->read(path);
    if (!file) return std::unexpected(file.error());
    const Fingerprint fingerprint = fingerprint_of((*file)->text());
    if (!entry.seed || entry.seed_fingerprint != fingerprint) {
      entry = {.seed_fingerprint = fingerprint,
               .seed_delimiter = std::string(delimiter),
               .seed = std::make_shared<const SeedFile>(scan_seed(*file, delimiter))};
    }
  }
  keep(path, entry);
  return entry.seed;
}

}  // namespace headwater::project
