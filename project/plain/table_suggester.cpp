#include "project/plain/table_suggester.h"

#include "base/spelling.h"

namespace headwater::project {

std::string TableSuggester::help_for(Name written) const {
  std::unique_lock lock(mutex_);
  if (const auto known = answers_.find(written); known != answers_.end()) return known->second;
  lock.unlock();
  SpellingSuggester suggester(written.text());
  for (const Name candidate : names_) {
    if (candidate != written.lower()) suggester.offer(candidate.text());
  }
  lock.lock();
  return answers_[written] = suggester.help();
}

}  // namespace headwater::project
