#include "semantic/bind/flow.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace headwater::semantic::binder {
namespace {

/// Fields that select from fields can multiply without end, so past these limits the whole column stands in.
constexpr std::uint32_t kMaxPathLength = 12;
constexpr std::size_t kMaxPathVisits = 20'000;

constexpr bool is_influence(Via via) { return via >= Via::kFilter; }
constexpr bool only_steers(Via via) { return via >= Via::kConditional; }

/// The effect of a column that feeds a value by `inner`, which feeds the root by `outer`.
constexpr Via compose(Via outer, Via inner) { return is_influence(outer) ? outer : std::max(outer, inner); }

std::size_t index_of(FlowId id) { return static_cast<std::size_t>(id); }

/// Sorts, and keeps one entry for each column and field: the one that says most. An influence keeps each
/// kind.
void reduce(std::vector<ColumnSource>& sources) {
  const auto subject = [](const ColumnSource& source) {
    return std::tuple(source.relation, source.column, source.field,
                      is_influence(source.via) ? source.via : Via::kIdentity);
  };
  const auto rank = [](const ColumnSource& source) {
    const int via = static_cast<int>(source.via);
    return std::tuple(!source.certain, only_steers(source.via) ? via : -via);
  };
  std::ranges::sort(sources, [&](const ColumnSource& left, const ColumnSource& right) {
    return subject(left) == subject(right) ? rank(left) < rank(right) : subject(left) < subject(right);
  });
  const auto repeats = std::ranges::unique(sources, {}, subject);
  sources.erase(repeats.begin(), repeats.end());
}

class Folder {
 public:
  explicit Folder(const FlowGraph& graph) : graph_(graph), marks_(graph.size()) {}

  /// `sources` must stay in place, since later roots reuse it.
  void fold(FlowId root, std::vector<ColumnSource>& sources) {
    ++round_;
    path_visits_.clear();
    found_.clear();
    visit({.node = root});
    while (!pending_.empty()) {
      const State state = pending_.back();
      pending_.pop_back();
      expand(state);
    }
    reduce(found_);
    sources = found_;
    marks_[index_of(root)].folded = &sources;
  }

 private:
  /// The fields that are wanted of a value, outermost first, as a list in `paths_`. Zero is the whole value.
  using PathId = std::uint32_t;

  struct Path {
    Name head;
    PathId tail = 0;
    std::uint32_t length = 0;
  };

  struct State {
    FlowId node = FlowId::kNone;
    PathId path = 0;
    Via via = Via::kIdentity;
    bool certain = true;
  };

  struct Mark {
    std::uint32_t round = 0;
    std::uint32_t seen = 0;  ///< A bit for each via and certainty.
    const std::vector<ColumnSource>* folded = nullptr;
  };

  void visit(State state) {
    const unsigned variant = (static_cast<unsigned>(state.via) * 2) + (state.certain ? 1 : 0);
    if (state.path != 0 && path_visits_.size() < kMaxPathVisits) {
      const Fingerprint key = combine(combine(index_of(state.node), state.path), variant);
      if (path_visits_.insert(key).second) pending_.push_back(state);
      return;
    }
    state.path = 0;
    Mark& mark = marks_[index_of(state.node)];
    if (std::exchange(mark.round, round_) != round_) mark.seen = 0;
    if ((mark.seen & (1U << variant)) != 0) return;
    mark.seen |= 1U << variant;
    pending_.push_back(state);
  }

  void expand(const State& state) {
    const FlowGraph::Node& node = graph_.node(state.node);
    const std::vector<ColumnSource>* folded = marks_[index_of(state.node)].folded;
    if (!node.relation.empty() && node.column.empty()) {
      const Path& path = paths_[state.path];
      if (state.path != 0)
        found_.push_back({node.relation, path.head, spell(path.tail), state.via, state.certain});
    } else if (!node.relation.empty()) {
      found_.push_back({node.relation, node.column, spell(state.path), state.via, state.certain});
    } else if (folded != nullptr && state.path == 0) {
      for (ColumnSource source : *folded) {
        source.via = compose(state.via, source.via);
        source.certain = source.certain && state.certain;
        found_.push_back(source);
      }
    } else {
      for (const Edge& edge : graph_.edges(state.node)) cross(state, edge);
    }
  }

  void cross(const State& state, const Edge& edge) {
    const Link& link = edge.link;
    State next{edge.from, state.path, compose(state.via, link.via), state.certain && link.certain};
    if (link.step == Step::kOpaque) {
      next.path = 0;
    } else if (link.step == Step::kSelect) {
      next.path = prepend(link.field, state.path);
    } else if (link.step == Step::kBuild && state.path != 0) {
      if (paths_[state.path].head.lower() != link.field.lower()) return;
      next.path = paths_[state.path].tail;
      next.via = state.via;
    }
    visit(next);
  }

  PathId prepend(Name head, PathId tail) {
    if (paths_[tail].length == kMaxPathLength) tail = 0;
    const auto [entry, added] = path_ids_.try_emplace({tail, head}, static_cast<PathId>(paths_.size()));
    if (added) paths_.push_back({head, tail, paths_[tail].length + 1});
    return entry->second;
  }

  Name spell(PathId path) const {
    if (paths_[path].tail == 0) return paths_[path].head;
    std::string text = paths_[path].head.str();
    for (path = paths_[path].tail; path != 0; path = paths_[path].tail) text += "." + paths_[path].head.str();
    return Name(text);
  }

  const FlowGraph& graph_;
  std::vector<Mark> marks_;
  std::uint32_t round_ = 0;
  std::vector<State> pending_;
  std::vector<ColumnSource> found_;
  std::vector<Path> paths_{1};
  std::map<std::pair<PathId, Name>, PathId> path_ids_;
  std::unordered_set<Fingerprint> path_visits_;
};

enum class Reach : std::uint8_t { kNone, kPerhaps, kCertain };

std::vector<Reach> reach_from(const FlowGraph& graph, std::span<const FlowId> roots) {
  std::vector<Reach> reach(graph.size());
  std::vector<FlowId> pending;
  const auto raise = [&](FlowId id, Reach to) {
    if (reach[index_of(id)] >= to) return;
    reach[index_of(id)] = to;
    pending.push_back(id);
  };
  for (const FlowId root : roots) raise(root, Reach::kCertain);
  while (!pending.empty()) {
    const FlowId id = pending.back();
    pending.pop_back();
    for (const Edge& edge : graph.edges(id))
      raise(edge.from, edge.link.certain ? reach[index_of(id)] : Reach::kPerhaps);
  }
  return reach;
}

}  // namespace

FlowId FlowGraph::add(const Node& node) {
  nodes_.push_back(node);
  return static_cast<FlowId>(nodes_.size() - 1);
}

FlowId FlowGraph::column(Name relation, Name column, bool assumed) {
  return add({.relation = relation, .column = column, .assumed = assumed});
}

FlowId FlowGraph::join(std::span<const Edge> edges) {
  const auto first = static_cast<std::uint32_t>(edges_.size());
  for (const Edge& edge : edges) {
    if (edge.from != FlowId::kNone) edges_.push_back(edge);
  }
  const auto count = static_cast<std::uint32_t>(edges_.size() - first);
  if (count == 0) return FlowId::kNone;
  const Edge last = edges_.back();
  if (count == 1 && last.link.via == Via::kIdentity && last.link.step == Step::kKeep && last.link.certain) {
    edges_.pop_back();
    return last.from;
  }
  return add({.first_edge = first, .edge_count = count});
}

FlowId FlowGraph::follow(FlowId from, Link link) {
  const Edge edge{from, link};
  return join({&edge, 1});
}

FlowId FlowGraph::placeholder() {
  edges_.push_back({FlowId::kNone, kUnchanged});
  return add({.first_edge = static_cast<std::uint32_t>(edges_.size() - 1), .edge_count = 1});
}

void FlowGraph::fill(FlowId placeholder, FlowId value) { edges_[node(placeholder).first_edge].from = value; }

std::vector<std::vector<ColumnSource>> fold_flows(const FlowGraph& graph, std::span<const FlowId> roots) {
  std::vector<std::vector<ColumnSource>> sources(roots.size());
  Folder folder(graph);
  for (std::size_t index = 0; index < roots.size(); ++index) folder.fold(roots[index], sources[index]);
  return sources;
}

std::vector<RelationRead> list_reads(const FlowGraph& graph, std::span<const FlowId> roots,
                                     std::vector<Name> relations) {
  std::ranges::sort(relations, std::less<>());
  std::vector<RelationRead> reads;
  for (const Name relation : relations) {
    if (reads.empty() || reads.back().relation != relation) reads.push_back({.relation = relation});
  }

  const std::vector<Reach> reach = reach_from(graph, roots);
  auto read = reads.begin();
  for (std::size_t index = 0; index < reach.size(); ++index) {
    const FlowGraph::Node& node = graph.node(static_cast<FlowId>(index));
    if (reach[index] == Reach::kNone || node.column.empty()) continue;
    if (read->relation != node.relation) {
      read = std::ranges::lower_bound(reads, node.relation, std::less<>(), &RelationRead::relation);
    }
    read->columns.push_back({node.column, node.assumed, reach[index] == Reach::kCertain});
  }

  for (RelationRead& each : reads) {
    std::ranges::sort(each.columns, [](const RelationRead::Column& left, const RelationRead::Column& right) {
      return left.name == right.name ? left.certain && !right.certain : left.name < right.name;
    });
    const auto repeats = std::ranges::unique(each.columns, {}, &RelationRead::Column::name);
    each.columns.erase(repeats.begin(), repeats.end());
    each.columns.shrink_to_fit();
  }
  return reads;
}

}  // namespace headwater::semantic::binder
