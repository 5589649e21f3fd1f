#include "ide/scope.h"

namespace headwater::ide {

const Detail::Query* query_at(const Detail& detail, std::uint32_t offset) {
  const Detail::Query* around = nullptr;
  const Detail::Query* before = nullptr;
  for (const Detail::Query& query : detail.queries) {
    if (touches(query.span, offset)) {
      const bool is_inner = around == nullptr || query.span.size() < around->span.size() ||
                            (query.span == around->span && !query.sources.empty());
      if (is_inner) around = &query;
    } else if (query.span.end < offset && (before == nullptr || query.span.end >= before->span.end)) {
      before = &query;
    }
  }
  return around != nullptr ? around : before;
}

std::vector<const Detail::Source*> sources_at(const Detail& detail, std::uint32_t offset) {
  std::vector<const Detail::Source*> sources;
  for (const Detail::Query* query = query_at(detail, offset); query != nullptr;
       query = query->outer == Detail::kNone ? nullptr : &detail.queries[query->outer]) {
    for (const Detail::Index source : query->sources) sources.push_back(&detail.sources[source]);
  }
  return sources;
}

}  // namespace headwater::ide
