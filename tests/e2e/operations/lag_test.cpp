// GitHub behind itself: reads that lag behind their webhook, and writes that land after their 504.
#include <functional>

#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>

#include "tests/e2e/operations/campaign_repository.hpp"

namespace docent::testing {
namespace {

World& lagging_world() {
    static World world;
    return world;
}

struct Lagging {
    static std::string unused_name() {
        static int count = 0;
        return "example/lagging-" + std::to_string(++count);
    }

    int open_pull(std::string_view title = "Explain") {
        const int pull = repo.open_pull("user-a", title, {{"README.md", "Words.\n"}}, "For #1");
        world.settle();
        return pull;
    }

    /// The next reads of that path do not show what `change` does.
    void behind(std::string_view path, const std::function<void()>& change, int times = 2) {
        const auto stale_reads = [&] {
            return world.github.control("lags", {}).at("stale_reads").get<int>();
        };
        const int before = stale_reads();
        world.github.lag_reads(repo, path, times);
        change();
        world.settle();
        CHECK(stale_reads() == before + times);
    }

    std::string first_task() {
        return world.get_json("/api/v1/repos/" + name + "/tasks").at("tasks").at(0).at("status");
    }

    World& world = lagging_world();
    std::string name = unused_name();
    Repo repo = create_campaign(world, name);
};

TEST_CASE_FIXTURE(Lagging,
                  "an opening, a push, an approval and a merge count although their first reads lag") {
    int pull = 0;
    behind(R"(/pulls/\d+$)", [&] { pull = open_pull("[Typing] No.1 Annotate"); }, 4);
    CHECK(first_task() == "in_review");
    behind(R"(/pulls/\d+$)", [&] { repo.push(pull, {{"README.md", "More words.\n"}}); });
    CHECK(repo.thread(pull).check().conclusion == "success");
    behind("/reviews$", [&] { repo.review(pull, "maintainer"); }, 3);
    CHECK(first_task() == "approved");
    behind(R"(/pulls/\d+$)", [&] { repo.merge(pull); });
    CHECK(first_task() == "done");
}

TEST_CASE_FIXTURE(Lagging,
                  "a command, an edit of one and an edit of the board count although their first reads lag") {
    std::int64_t comment = 0;
    behind("/comments", [&] { comment = repo.comment(kBoard, "user-a", "/claim 1"); }, 3);
    CHECK(claimed_in(world, name) == 1);
    behind("/comments$", [&] { repo.edit_comment(comment, "/claim 1, 2"); });
    CHECK(claimed_in(world, name) == 2);
    behind("/issues/1$", [&] {
        repo.edit_body(kBoard, "maintainer", absl::StrReplaceAll(repo.thread(kBoard).body, {{"🔵3", "🙋3"}}));
    });
    CHECK(claimed_in(world, name) == 3);
}

TEST_CASE_FIXTURE(
    Lagging, "a review that GitHub is slow to list is posted once, and retired when its finding is fixed") {
    const int pull = open_pull();
    behind(R"(/pulls/\d+/(reviews|comments)$)", [&] { repo.push(pull, {{"a.py", "x: str = 1\n"}}); }, 3);
    REQUIRE(repo.thread(pull).line_comments.size() == 1);
    repo.push(pull, {{"a.py", "x: int = 1\n"}});
    world.settle();
    CHECK(repo.thread(pull).reviews.size() == 1);
    CHECK(repo.thread(pull).line_comments.at(0).edits == 1);
}

TEST_CASE_FIXTURE(Lagging, "a comment or review that lands after it was sent again has its twin removed") {
    for (const char* path : {R"(/issues/\d+/comments$)", "/reviews$"})
        world.github.fail({.method = "POST", .path = path, .status = 504, .late_ms = 600'000});
    const int pull = repo.open_pull("user-b", "Annotate", {{"a.py", "x: str = 1\n"}});
    world.settle();
    const Thread before = repo.thread(pull);
    world.github.lift_faults();
    world.settle();
    const Thread after = repo.thread(pull);
    CHECK(after.reviews.size() == 2);  // GitHub deletes no review, only its comments.
    REQUIRE(after.said().size() == 1);
    REQUIRE(after.line_comments.size() == 1);
    CHECK(after.said()[0].id == before.said().at(0).id);
    CHECK(after.line_comments[0].id == before.line_comments.at(0).id);
}

}  // namespace
}  // namespace docent::testing
