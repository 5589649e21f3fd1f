#include "engine/ledger.h"

#include <doctest/doctest.h>

#include <map>
#include <string>

namespace headwater::engine {
namespace {

using Marked = std::vector<Ledger::Position>;

/// Jobs named by letters. Each reads the text that is called as the job is, and "shared".
struct Jobs {
  /// Gives the marked jobs.
  Marked begin(std::string_view letters, Fingerprint version = 0) {
    names = letters;
    std::vector<Job> jobs;
    for (const char letter : letters) jobs.push_back({static_cast<Fingerprint>(letter), version});
    ledger.align(jobs, results);
    asked = 0;
    ledger.review(answers);
    return ledger.marked();
  }

  void finish() {
    for (const Ledger::Position job : ledger.marked()) {
      Reader reader(answers);
      reader.read({.kind = Key::Kind::kText, .name = Name(names.substr(job, 1))});
      reader.read({.kind = Key::Kind::kText, .name = Name("shared")});
      results[job] = names[job];
      ledger.record(job, reader.reads());
    }
  }

  std::map<std::string, Fingerprint> texts;
  std::size_t asked = 0;
  Answers answers = [this](const Key& key) {
    ++asked;
    return texts[key.name.str()];
  };
  std::string names;
  std::vector<char> results;
  Ledger ledger;
};

TEST_CASE("a ledger marks the readers of what has changed") {
  Jobs jobs;
  REQUIRE(jobs.begin("abc") == Marked{0, 1, 2});
  jobs.finish();

  SUBCASE("and asks each key once, however many have read it") {
    CHECK(jobs.begin("abc").empty());
    CHECK(jobs.asked == 4);
  }
  SUBCASE("and no others") {
    jobs.texts["b"] = 1;
    CHECK(jobs.begin("abc") == Marked{1});
    jobs.finish();
    jobs.texts["shared"] = 1;
    CHECK(jobs.begin("abc") == Marked{0, 1, 2});
  }
  SUBCASE("until they are done, or hold again") {
    jobs.texts["b"] = 1;
    jobs.begin("abc");
    CHECK(jobs.begin("abc") == Marked{1});
    CHECK_FALSE(jobs.ledger.confirm(1, jobs.answers));
    jobs.texts["b"] = 0;
    CHECK(jobs.begin("abc") == Marked{1});
    CHECK(jobs.ledger.confirm(1, jobs.answers));
    CHECK(jobs.begin("abc").empty());
    jobs.texts["b"] = 2;
    CHECK(jobs.begin("abc") == Marked{1});
  }
  SUBCASE("wherever they have moved to") {
    jobs.begin("abc");
    jobs.texts["c"] = 1;
    CHECK(jobs.begin("cxa") == Marked{0, 1});
    CHECK(jobs.results == std::vector{'c', '\0', 'a'});
  }
  SUBCASE("and a job of another version, whatever it read") {
    CHECK(jobs.begin("abc", 1) == Marked{0, 1, 2});
    CHECK_FALSE(jobs.ledger.confirm(0, jobs.answers));
  }
}

}  // namespace
}  // namespace headwater::engine
