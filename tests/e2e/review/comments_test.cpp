// What a contributor sees on a pull request.
#include <cstdlib>

#include <cmark-gfm.h>
#include <re2/re2.h>

#include "tests/e2e/review/scene.hpp"

namespace docent::testing {
namespace {

/// The HTML that GitHub would make of it, without what is inside code.
std::string prose_of(const std::string& markdown) {
    const std::unique_ptr<char, decltype(&std::free)> html(
        cmark_markdown_to_html(markdown.data(), markdown.size(), CMARK_OPT_UNSAFE), std::free);
    std::string prose = html.get();
    RE2::GlobalReplace(&prose, "(?s)<code.*?</code>", "");
    return prose;
}

TEST_CASE_FIXTURE(Scene,
                  "committing the suggestions passes the check, and each comment then names the commit") {
    const std::string flawed = "from typing import Any\n\n\n" + doubling("13") +
                               "\n\ndef sizes(name: Any) -> dict[str]:\n    return {name: len(name)}\n";
    const Thread first = open({{"maths.py", flawed}});
    CHECK(first.check().conclusion == "failure");
    CHECK(first.reviews.size() == 1);
    REQUIRE(first.line_comments.size() == 2);
    CHECK(first.line_comments[0].body.contains("13"));
    CHECK(first.line_comments[0].suggestion() == "    12\n");

    const Thread mended = push({{"maths.py", with_suggestions(flawed, "maths.py", first.line_comments)}});
    CHECK(repo.file(pull, "maths.py").contains("-> dict[str, Any]:"));
    CHECK(mended.check().conclusion == "success");
    CHECK(mended.reviews.size() == 1);
    for (const LineComment& comment : mended.line_comments) {
        CHECK(comment.body.contains("Fixed in " + mended.head.substr(0, 7)));
        CHECK_FALSE(comment.suggestion());
    }
}

TEST_CASE_FIXTURE(Scene, "a finding is said once through redeliveries, moved lines, rebases and re-runs") {
    open({{"maths.py", doubling("13")}});
    for (const Delivery& delivery : world.github.deliveries() | std::views::reverse | std::views::take(4)) {
        world.github.redeliver(delivery.guid);
    }
    const std::string moved = "LIMIT = 1\n\n\n" + doubling("13");
    push({{"maths.py", moved}});
    repo.commit(prose());
    repo.force_push(pull, {{"maths.py", moved}});
    world.settle();
    repo.rerun(pull);
    const Thread same = settled();
    CHECK(same.check().conclusion == "failure");
    CHECK(same.reviews.size() == 1);
    CHECK(same.line_comments.size() == 1);
    CHECK(same.said().size() == 1);

    const Thread worse = push({{"more.py", doubling("14")}});
    CHECK(worse.reviews.size() == 2);
    REQUIRE(worse.line_comments.size() == 2);
    CHECK(worse.line_comments[1].path == "more.py");
}

TEST_CASE_FIXTURE(Scene, "each way to re-run makes a new check run") {
    const CheckRun first = open(prose()).check();
    REQUIRE(first.buttons.size() == 1);
    std::size_t runs = 1;
    for (const std::string& button : {first.buttons[0], std::string("run"), std::string("suite")}) {
        CAPTURE(button);
        repo.rerun(pull, button);
        CHECK(settled().check_runs.size() == ++runs);
    }
    CHECK(repo.thread(pull).check().conclusion == "success");
}

TEST_CASE_FIXTURE(Scene, "thirty findings get a comment and the rest are in the check run") {
    std::string module;
    for (int n = 1; n <= 33; ++n)
        module += doubling(std::to_string(9000 + n), fmt::format("double_{}", n)) + "\n\n";
    const Thread thread = open({{"maths.py", module}});
    CHECK(thread.reviews.size() == 1);
    CHECK(thread.line_comments.size() == 30);
    for (int n = 1; n <= 33; ++n) CHECK(thread.check().text.contains(std::to_string(9000 + n)));
}

TEST_CASE_FIXTURE(
    Scene, "an example outside the diff that the change broke is reported, and an old failure is not") {
    const auto module = [](std::string_view factor) {
        std::string text = doubling("12");
        text.resize(text.find("    return"));
        for (int line = 0; line < 10; ++line) text += "    n = +n\n";
        return fmt::format("{}    return {} * n\n\n\n{}", text, factor, doubling("4711", "older"));
    };
    repo.commit({{"maths.py", module("2")}});
    const Thread thread = open({{"maths.py", module("2.5")}});
    CHECK(thread.check().conclusion == "failure");
    REQUIRE(thread.reviews.size() == 1);
    std::string review = thread.reviews[0].body;
    for (const LineComment& comment : thread.line_comments) {
        CHECK_FALSE(comment.suggestion());
        review += comment.body;
    }
    CHECK(review.contains("15.0"));
    CHECK_FALSE(review.contains("4711"));
    CHECK_FALSE(github_refused_a_write());
}

TEST_CASE_FIXTURE(Scene,
                  "text from an example or a path cannot close a fence, mention anyone or forge a marker") {
    const Thread thread =
        open({{"@victim `x` <img>.py", "count: int = 'none'\n"}, {"markup.py", R"py(def show():
    """Shows markup.

    >>> show()
    plain
    """
    print("```\n````\n@victim <img src=x>\n</details>\n<!-- docent:welcome -->")


def fail():
    """Fails with markup.

    >>> fail()
    """
    raise ValueError("`` @victim <img src=x> <!-- docent:welcome -->")
)py"}});
    CHECK(thread.line_comments.size() >= 2);
    std::vector<std::string> texts{thread.reviews.at(0).body, thread.check().text};
    for (const LineComment& comment : thread.line_comments) texts.push_back(comment.body);
    CHECK(thread.check().text.contains("victim"));
    for (const std::string& text : texts) {
        CAPTURE(text);
        CHECK_FALSE(prose_of(text).contains("@victim"));
        CHECK_FALSE(prose_of(text).contains("<img"));
        CHECK_FALSE(text.contains("<!-- docent:welcome -->"));
    }
}

}  // namespace
}  // namespace docent::testing
