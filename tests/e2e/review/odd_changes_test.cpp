// Pull requests with unusual files.
#include <absl/strings/str_replace.h>

#include "tests/e2e/review/scene.hpp"

namespace docent::testing {
namespace {

TEST_CASE_FIXTURE(Scene, "odd names, line ends and encodings get a comment on the right line") {
    std::string unterminated = doubling("13");
    unterminated.pop_back();
    const Files files{
        {"with space/a b.py", doubling("13")},
        {"示例/数学.py", doubling("13")},
        {"crlf.py", absl::StrReplaceAll(doubling("13"), {{"\n", "\r\n"}})},
        {"bom.py", "\xEF\xBB\xBF" + doubling("13")},
        {"latin1.py", "# coding: latin-1\n" + absl::StrReplaceAll(doubling("13"), {{"Twice", "Doubl\xE9"}})},
        {"unterminated.py", unterminated}};
    const Thread thread = open(files);
    INFO(thread.check().text);
    CHECK(thread.line_comments.size() == files.size());
    for (const LineComment& comment : thread.line_comments) {
        CAPTURE(comment.path);
        if (comment.path == "latin1.py") {
            // GitHub's button might save the file in another encoding, so the fix is a diff.
            CHECK(comment.last_line == 6);
            CHECK(comment.body.contains("\n+    12\n"));
        } else {
            CHECK(comment.last_line == 5);
            CHECK(comment.suggestion() == "    12\n");
        }
    }
}

TEST_CASE_FIXTURE(Scene, "renaming or deleting a flawed file is nobody's fault") {
    const std::string flawed = doubling("13") + "\n\ncount: int = 'none'\n";
    repo.commit({{"old.py", flawed}, {"gone.py", "size: str = 1\n"}});
    const Thread thread = open({{"old.py", File::deleted()},
                                {"new.py", flawed},
                                {"gone.py", File::deleted()},
                                {"picture.png", std::string("\x89PNG\0\0", 6)}});
    INFO(thread.check().text);
    CHECK(thread.check().conclusion == "success");
    CHECK(thread.reviews.empty());
}

TEST_CASE_FIXTURE(Scene,
                  "a binary module and a link out of the tree are named, not read, and hide no finding") {
    const TempDir outside;
    write_file(outside / "private.py", "value: int = 'outside-the-tree'\n");
    const Thread thread = open({{"binary.py", std::string("x = 1\0\n", 7)},
                                {"link.py", File::link(outside / "private.py")},
                                {"folder", File::link(outside.path())},
                                {"maths.py", doubling("13")}});
    const std::string report = thread.check().text;
    INFO(report);
    CHECK(report.contains("binary.py"));
    CHECK(report.contains("link.py"));
    CHECK_FALSE(report.contains("outside-the-tree"));
    REQUIRE(thread.line_comments.size() == 1);
    CHECK(thread.line_comments[0].path == "maths.py");
}

TEST_CASE_FIXTURE(Scene, "a pull request whose fork is deleted is reviewed") {
    open(prose());
    repo.delete_fork(pull);
    CHECK(push({{"maths.py", doubling("13")}}).line_comments.size() == 1);
}

TEST_CASE_FIXTURE(Scene,
                  "findings that GitHub lists no patch for are in the review's body, among 3,000 files") {
    Files files{{"a_first.py", doubling("13")},
                {"b_large.py", doubling("13") + std::string(2500, '\n')},
                {"z_unlisted.py", doubling("13")}};
    for (int n = 0; n < 3000; ++n) files.emplace(fmt::format("data/{}.txt", n), std::to_string(n));
    const Thread thread = open(files);
    REQUIRE(thread.reviews.size() == 1);
    CHECK(thread.line_comments.size() == 1);
    CHECK(thread.reviews[0].body.contains("b_large.py"));
    CHECK(thread.reviews[0].body.contains("z_unlisted.py"));
    CHECK_FALSE(github_refused_a_write());
}

TEST_CASE_FIXTURE(Scene, "a broken docent.yml is named with its line, and a re-run works once it is mended") {
    repo.commit({{kConfigPath, "preset: default\nwelcom: {when: first}\n"}});
    const CheckRun held = open({{"maths.py", doubling("12")}}).check();
    INFO(held.text);
    CHECK(held.conclusion == "neutral");
    CHECK(held.text.contains("docent.yml"));
    CHECK(held.text.contains("welcom"));
    CHECK(held.text.contains("line 2"));

    repo.commit({{kConfigPath, "\xEF\xBB\xBFpreset: default\r\nwelcome: {when: first}\r\n"}});
    repo.rerun(pull);
    CHECK(settled().check().conclusion == "success");
}

}  // namespace
}  // namespace docent::testing
