// A campaign that starts with a docent.yml that has a mistake.
#include <doctest/doctest.h>

#include "tests/e2e/campaign/project.hpp"

namespace docent::testing {
namespace {

constexpr const char* kMended =
    "welcome: {when: never}\ncampaigns: [{id: typing, markers: ['[Typing]'], issue: 1, exclusive: true}]\n";

TEST_CASE(
    "what people do while docent.yml has a typo is told so once, and counts in order when it is mended") {
    Project project("exclusive: true", "langauges: [en]\n");
    project.open_board();
    CHECK(project.say("user-m", "【报名】：A-1").contains("langauges"));
    CHECK(project.say("user-n", "/claim A-1").contains("keep your place"));
    CHECK(project.repo.thread(1).said().size() == 2);
    CHECK(project.repo.thread(1).comments.at(0).reactions == std::vector<std::string>{"eyes"});
    const int merged = project.open_pull("user-o", "[Typing][A-2] Annotate");
    project.repo.merge(merged);
    const int open = project.open_pull("user-p", "Explain", {{"notes.txt", "Words.\n"}});
    CHECK(project.repo.thread(open).check().conclusion != "success");

    project.repo.commit({{".github/docent.yml", kMended}});
    CHECK(project.task("A-1") == "claimed user-m");
    CHECK(project.task("A-2") == "done user-o");
    CHECK(project.repo.thread(1).said().back().body.starts_with("@user-n"));
    CHECK(project.repo.thread(1).said().size() == 3);
    CHECK(project.repo.thread(open).check().conclusion == "success");
}

TEST_CASE("a typo holds up neither a board that is known, nor a phrase in a plain issue") {
    Project project;
    project.open_board();
    project.repo.commit({{".github/docent.yml", std::string(kMended) + "langauges: [en]\n"}});
    project.say("user-m", "/claim A-1");
    CHECK(project.task("A-1") == "claimed user-m");
    CHECK(project.say("user-m", "【报名】：A-2", project.repo.open_issue("user-m", "A question", "Why?"))
              .empty());
}

TEST_CASE("sign-ups on a sibling's board wait for the mistake in the campaign's own repository") {
    const std::string campaign =
        "campaigns: [{id: typing, markers: ['[Typing]'], issue: 'example/typo-host#1'}]\n";
    Repo home = new_repository(campaign + "langauges: [en]\n", "example/typo-home");
    Repo host = new_repository("boards_for: [example/typo-home]\n", "example/typo-host");
    host.open_issue("maintainer", "Annotate", kBoard);
    shared_world().settle();
    CHECK(shared_world().say(host, 1, "user-m", "【报名】：A-1").contains("langauges"));
    home.commit({{".github/docent.yml", campaign}});
    shared_world().settle();
    CHECK(host.thread(1).body.contains("@user-m"));
}

}  // namespace
}  // namespace docent::testing
