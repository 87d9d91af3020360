#include <nlohmann/json.hpp>

#include "tests/e2e/conversation/scene.hpp"

namespace docent::testing {
namespace {

using Labels = std::vector<std::string>;

constexpr const char* kTurns =
    "outsider_label: false\nturn_labels: {author: waiting on author, reviewer: ready, approved: approved}\n";

TEST_CASE_FIXTURE(Conversation,
                  "in a thread, an edit counts though its reads lag, and a late answer stands once") {
    const LineComment thread = open_twice_flawed().line_comments.at(0);
    const std::int64_t asked = repo.reply(thread.id, "newcomer", "Why?");
    settled();
    world.github.fail({.method = "POST", .path = "/replies$", .status = 504, .late_ms = 600'000});
    world.github.lag_reads(repo, R"(/pulls/comments/\d+$)", 2);
    repo.edit_reply(asked, "/explain");
    CHECK(settled().line_comments.at(0).replies.size() == 2);
    world.github.lift_faults();
    CHECK(settled().line_comments.at(0).replies.size() == 2);
}

TEST_CASE_FIXTURE(Conversation, "a dismissal drops one finding, and hides no later mistake of its rule") {
    const auto threads = open_twice_flawed().line_comments;
    CHECK(reply(threads.at(0), "newcomer", "/dismiss").contains("is for maintainers"));
    CHECK(reply(threads.at(0), "maintainer", "/dismiss ask @everyone").empty());
    Thread now = settled();
    CHECK(now.line_comments.at(0).body.starts_with("Dismissed by `maintainer`"));
    CHECK_FALSE(now.line_comments.at(0).body.contains("@everyone"));
    CHECK_FALSE(now.line_comments.at(0).suggestion());
    CHECK(now.line_comments.at(0).resolved);
    CHECK(now.line_comments.at(0).replies.back().reactions == Labels{"+1"});
    CHECK(now.check().title.starts_with("Errors: 1,"));

    CHECK(say("maintainer", "/dismiss").contains("`/dismiss b.py:4 wrong-output`"));
    CHECK(say("maintainer", "/dismiss b.py:4 known").empty());
    CHECK(settled().check().conclusion == "success");
    CHECK(say("maintainer", "/dismiss").contains("no open finding"));

    // A person reopens the thread, and a push brings a new mistake.
    repo.set_resolved(threads.at(0).id, false);
    now = push({{"a.py", doubling("13") + "\n\n" + doubling("15", "twice")}});
    CHECK(now.check().title.starts_with("Errors: 1,"));
    CHECK(now.line_comments.size() == 3);
    CHECK_FALSE(now.line_comments.at(0).resolved);
}

TEST_CASE_FIXTURE(Conversation,
                  "a thread is resolved when its finding is fixed, and reopened when it is back") {
    open_flawed();
    CHECK(push({{"a.py", doubling("12")}}).line_comments.at(0).resolved);
    CHECK_FALSE(push({{"a.py", doubling("13")}}).line_comments.at(0).resolved);
}

TEST_CASE_FIXTURE(Conversation, "commands are heard once in replies, in their edits and in a review's body") {
    const LineComment thread = open_flawed().line_comments.at(0);
    CHECK(reply(thread, "newcomer", "Why is that?").empty());
    const std::int64_t asked = settled().line_comments.at(0).replies.at(0).id;
    repo.edit_reply(asked, "Why is that?\n/explain");
    settled();
    repo.edit_reply(asked, "Why?\n/explain");
    const std::vector<Post> replies = settled().line_comments.at(0).replies;
    REQUIRE(replies.size() == 2);
    for (const char* part :
         {"`wrong-output`: Readers copy", "读者", "Ways out", ">>> half(4)", "`/ignore wrong-output`"})
        CHECK(replies.back().body.contains(part));

    const std::int64_t review =
        repo.review(pull, "maintainer", "commented", "Thanks.\n/explain generic-arity");
    settled();
    repo.edit_review(pull, review, "Thanks!\n/explain generic-arity\n/explain nothing");
    const Thread now = settled();
    REQUIRE(now.said().size() == 3);
    CHECK(now.said().at(1).body.contains("dict[str, Any]"));
    CHECK(now.said().at(2).body.contains("The rules are"));
    CHECK(now.peoples_reviews.back().reactions == Labels{"+1", "confused"});

    CHECK(reply(thread, "newcomer", "@docent can I do this?").contains("`/dismiss`"));
    CHECK(reply(thread, "newcomer", "Really, @docent").empty());
    CHECK(say("newcomer", "Ask `@docent`, or @docent-fan.").empty());
    CHECK(say("newcomer", "请问@docent 怎么改").contains("`/explain`"));
}

TEST_CASE("an installation without what is optional still talks, and gives patches") {
    World world;
    Conversation scene{{.world = world}};
    scene.repo.accept_only_needed();
    const LineComment thread = scene.open_flawed().line_comments.at(0);
    const std::string answer = scene.reply(thread, "newcomer", "/fix");
    CHECK(answer.contains("`contents: write`"));
    CHECK(answer.contains("+    12\n"));
    scene.repo.review(scene.pull, "maintainer", "commented", "/help");
    CHECK(scene.settled().peoples_reviews.back().reactions == Labels{"+1"});
    const Thread mended = scene.push({{"a.py", doubling("12")}});
    CHECK(mended.line_comments.at(0).body.contains("Fixed in"));
    CHECK_FALSE(mended.line_comments.at(0).resolved);
    CHECK(std::ranges::count(world.github.requests(), 403, &LoggedRequest::status) == 0);
}

TEST_CASE_FIXTURE(Conversation,
                  "the label follows the check and the maintainers' reviews, and nobody else's") {
    repo.commit({{kConfigPath, kTurns}});
    pull = repo.open_pull("newcomer", "A change", prose(), "", true);
    CHECK(settled().labels == Labels{"waiting on author"});
    repo.mark_ready(pull);
    CHECK(settled().labels == Labels{"ready"});
    for (const char* state : {"changes_requested", "approved"}) {
        repo.review(pull, "stranger", state);
        CHECK(settled().labels == Labels{"ready"});
    }
    repo.review(pull, "maintainer", "changes_requested");
    CHECK(settled().labels == Labels{"waiting on author"});
    CHECK(push({{"notes.md", "Better\n"}}).labels == Labels{"ready"});
    repo.review(pull, "maintainer");
    CHECK(settled().labels == Labels{"approved"});
    repo.merge(pull);
    CHECK(settled().labels.empty());
}

TEST_CASE_FIXTURE(Conversation,
                  "a merge queue gets a check of the merge itself, with the pull request's dismissals") {
    repo.commit({{"factor.py", "FACTOR = 2\n"}});
    const std::string uses_factor = "\"\"\"\n>>> from factor import FACTOR\n>>> FACTOR\n2\n\"\"\"\n";
    reply(open({{"a.py", doubling("13")}, {"b.py", uses_factor}}).line_comments.at(0), "maintainer",
          "/dismiss");
    const auto queued = [&] {
        const std::string commit = repo.enqueue(pull);
        world.settle();
        auto runs = repo.check_runs();
        std::erase_if(runs, [&](const CheckRun& run) { return run.commit != commit; });
        REQUIRE(runs.size() == 1);
        return runs.front();
    };
    CHECK(queued().conclusion == "success");
    repo.commit({{"factor.py", "FACTOR = 3\n"}});
    const CheckRun broken = queued();
    CHECK(broken.conclusion == "failure");
    CHECK(broken.text.contains("b.py:4"));
    CHECK(settled().reviews.size() == 1);
    CHECK(settled().check().conclusion == "success");
}

// The mistakes are those of PaddlePaddle/Paddle#67405.
TEST_CASE_FIXTURE(Conversation,
                  "a flawed pull request from a fork is talked through to a green check and a ready label") {
    constexpr std::string_view kStrategy = R"({0}class Strategy:
    def __init__(self){1}:
        self._sync = True
        self._size = 32

    @property
    def scale_configs(self){2}:
        return {{"scale": "avg"}}

    @property
    def sync_allreduce(self){3}:
        """Whether gradients are reduced in step.

        >>> Strategy().sync_allreduce
        True
        """
        return self._sync

    @property
    def group_size(self){4}:
        return self._size

    @group_size.setter
    def group_size(self, value{5}){1}:
        if not isinstance(value, int):
            raise TypeError(value)
        self._size = value
)";
    const std::string header =
        "from __future__ import annotations\n\nfrom typing import Any\n\nEXTRA: dict[str, Any] = {}\n\n\n";
    repo.commit({{kConfigPath, kTurns}, {"strategy.py", fmt::format(kStrategy, header, "", "", "", "", "")}});
    const Thread opened = open({{"strategy.py", fmt::format(kStrategy, header, " -> None", " -> dict[str]",
                                                            " -> None", " -> int", ": float")}});
    CHECK(opened.check().conclusion == "failure");
    CHECK(opened.labels == Labels{"waiting on author"});
    REQUIRE(opened.line_comments.size() == 3);
    const auto about = [&](std::string_view rule) {
        const auto found = std::ranges::find_if(opened.line_comments,
                                                [&](const auto& each) { return each.body.contains(rule); });
        REQUIRE(found != opened.line_comments.end());
        return *found;
    };

    CHECK(reply(about("generic-arity"), "newcomer", "@docent 请问这里要怎么写").contains("`/explain`"));
    CHECK(reply(about("generic-arity"), "newcomer", "/explain").contains("键和值两个类型"));
    repo.review(pull, "maintainer", "commented", "",
                {{about("param-type-contradicted").id, "/dismiss floats are next"}});
    CHECK(settled().check().conclusion == "failure");
    CHECK(say("newcomer", "/fix").contains("Findings fixed: 2."));

    // GitHub sends everything once more.
    for (const Delivery& delivery : world.github.deliveries()) {
        if (world.github.payload(delivery.guid).dump().contains(name + "\""))
            world.github.redeliver(delivery.guid);
    }
    const Thread done = settled();
    const std::string text = repo.file(pull, "strategy.py");
    for (const char* part :
         {"scale_configs(self) -> dict[str, ", "sync_allreduce(self) -> bool", "value: float"})
        CHECK(text.contains(part));
    CHECK(done.app_commits.size() == 1);
    CHECK(std::ranges::all_of(done.line_comments, &LineComment::resolved));
    CHECK(done.check().conclusion == "success");
    CHECK(done.labels == Labels{"ready"});
    INFO(done.check().text);
    CHECK(done.check().text.starts_with("### For the reviewer"));
    CHECK(done.check().text.contains("Only annotations, examples and other documentation changed."));
    CHECK(done.check().text.contains("sync_allreduce`: its example ran and passed"));

    // The welcome and the commit; the review; the three findings; the two questions and the dismissal, with
    // two answers.
    std::size_t replies = 0;
    for (const LineComment& thread : done.line_comments) replies += thread.replies.size();
    CHECK(std::vector{done.said().size(), done.reviews.size(), done.line_comments.size(), replies} ==
          std::vector<std::size_t>{2, 1, 3, 5});
}

}  // namespace
}  // namespace docent::testing
