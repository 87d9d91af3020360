#include <re2/re2.h>

#include "tests/e2e/review/scene.hpp"

namespace docent::testing {
namespace {

using Labels = std::vector<std::string>;

TEST_CASE_FIXTURE(Scene, "only a person's first pull request gets a welcome, in English and Chinese") {
    repo.open_issue("newcomer", "A question", "An issue is no pull request.");
    const Thread first = open(prose());
    REQUIRE(first.said().size() == 1);
    CHECK(first.said()[0].body.contains("Welcome, @newcomer"));
    CHECK(RE2::PartialMatch(first.said()[0].body, R"(\p{Han}{4})"));
    CHECK(open(prose()).said().empty());
    world.github.add_user("second-newcomer");
    CHECK(open(prose(), "second-newcomer").said().size() == 1);
    CHECK(open(prose(), "updater[bot]").said().empty());
}

TEST_CASE_FIXTURE(Scene, "someone who contributed before docent was installed is no newcomer") {
    repo.deselect();
    repo.open_pull("veteran", "Long ago", prose());
    repo.install();
    CHECK(open(prose(), "veteran").said().empty());
}

TEST_CASE_FIXTURE(Scene,
                  "the welcome follows the default branch's configuration and never the pull request's") {
    repo.commit({{kConfigPath,
                  "welcome:\n  when: always\n  text: Read the guide first.\n"
                  "  links: [{title: Guide, url: 'https://docs.example/guide'}]\n"}});
    open(prose());
    const Thread again = open({{kConfigPath, "welcome: {when: never}\n"}});
    REQUIRE(again.said().size() == 1);
    CHECK(again.said()[0].body.contains("Read the guide first."));
    CHECK(again.said()[0].body.contains("[Guide](https://docs.example/guide)"));

    repo.merge(pull);
    CHECK(open(prose(), "second-newcomer").said().empty());
}

TEST_CASE_FIXTURE(Scene, "only people without write access are labelled as contributors") {
    repo.set_role("triager", "triage");
    CHECK(open(prose()).labels == Labels{"contributor"});
    CHECK(open(prose(), "triager").labels == Labels{"contributor"});
    CHECK(open(prose(), "maintainer").labels.empty());
}

TEST_CASE_FIXTURE(Scene, "a marker in someone else's comment does not pass for docent's") {
    const std::string welcome = open(prose()).said().at(0).body;
    world.github.hold_deliveries();
    pull = repo.open_pull("copier", "A change", prose());
    repo.comment(pull, "copier", welcome);
    world.github.release_deliveries();
    CHECK(settled().said().size() == 1);
}

}  // namespace
}  // namespace docent::testing
