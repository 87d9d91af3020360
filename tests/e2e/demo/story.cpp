#include "tests/e2e/demo/story.hpp"

#include <algorithm>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/e2e/demo/transcript.hpp"

namespace docent::testing {
namespace {

constexpr const char* kConfig = R"(campaigns:
  - {id: typing, markers: ["[Typing]"], issue: 1, labels: [typing]}
turn_labels: {author: waiting-on-author, reviewer: ready-for-review}
)";

constexpr const char* kBoard = R"(Each task is one file to annotate. Comment `/claim A-1` to take one.

| Task | File | Claimed by | PR |
| --- | --- | --- | --- |
| 🔵A-1 | `shapes/grid.py` |  |  |
| 🔵A-2 | `shapes/scale.py` |  |  |
| 🔵A-3 | `shapes/__init__.py` |  |  |
)";

constexpr const char* kGrid = R"py(def reshape(shape, rows):
    """The shape with the same size and this many rows."""
    return rows, shape[0] * shape[1] // rows


def sizes(shape):
    """The size along each axis, by name."""
    return {"rows": shape[0], "columns": shape[1]}
)py";

constexpr const char* kAnnotatedGrid = R"py(from typing import Any


def reshape(shape: tuple[int, int], rows: int) -> tuple[int, int]:
    """The shape with the same size and this many rows.

    >>> reshape((5, 6), 2)
    (2, 12)
    """
    return rows, shape[0] * shape[1] // rows


def sizes(shape: tuple[Any, ...]) -> dict[str]:
    """The size along each axis, by name."""
    return {"rows": shape[0], "columns": shape[1]}
)py";

constexpr const char* kScale = R"py(def halve(length):
    """Half the length, rounded down.

    >>> halve(9)
    4
    """
    return length // 2
)py";

class Story {
public:
    Story(World& world, Transcript transcript) : world_(world), transcript_(transcript) {}

    void sign_up() {
        transcript_.step("A maintainer opens a task board, and two people want the same task");
        board_ = repo_.open_issue("maintainer", "Annotate the package", kBoard);
        world_.settle();
        say("sample-newcomer", "/claim A-1");
        say("sample-regular", "【报名】：A-1、A-2");
    }

    void review_a_first_pull() {
        transcript_.step("The newcomer's first pull request has a wrong output and a wrong annotation");
        const int number =
            open("sample-newcomer", "[Typing][A-1] Annotate grid", {{"shapes/grid.py", kAnnotatedGrid}});
        const Thread reviewed = repo_.thread(number);
        for (const Post& comment : reviewed.said()) transcript_.post("docent", comment.body);
        show_review(number);

        transcript_.step("They ask about one remark, and have docent commit the fixes");
        reply(number, reviewed.line_comments.back(), "sample-newcomer", "/explain");
        transcript_.post("sample-newcomer", "/fix");
        transcript_.post("docent", world_.say(repo_, number, "sample-newcomer", "/fix"));
        const Thread mended = repo_.thread(number);
        for (const LineComment& comment : mended.line_comments) show_outcome(comment);
        transcript_.check(mended);
        const std::string report = mended.check().text;
        transcript_.post("Its report opens with", report.substr(0, report.find("</details>")));
        repo_.review(number, "maintainer");
        repo_.merge(number);
    }

    void review_a_regression() {
        transcript_.step("Another pull request changes what a function does, beside its annotations");
        const int number =
            open("sample-regular", "[Typing][A-2] Annotate scale",
                 {{"shapes/scale.py",
                   absl::StrReplaceAll(kScale, {{"(length):", "(length: int) -> float:"}, {"//", "/"}})}});
        show_review(number);

        transcript_.step("A maintainer wants that change, and dismisses the finding");
        reply(number, repo_.thread(number).line_comments.at(0), "maintainer",
              "/dismiss the example is updated next");
        show_outcome(repo_.thread(number).line_comments.at(0));
        transcript_.check(repo_.thread(number));
    }

    void show_board() {
        transcript_.step("The first pull request was merged, and the board has kept up");
        transcript_.post(fmt::format("Issue #{}", board_), repo_.thread(board_).body);
    }

private:
    void say(const std::string& author, const std::string& text) {
        const std::string reply = world_.say(repo_, board_, author, text);
        const std::vector<Post> comments = repo_.thread(board_).comments;
        const auto asked = std::ranges::find(comments, text, &Post::body);
        transcript_.post(fmt::format("{} (docent reacts: {})", author, fmt::join(asked->reactions, " ")),
                         text);
        if (!reply.empty()) transcript_.post("docent", reply);
    }

    void reply(int number, const LineComment& thread, const std::string& author, const std::string& text) {
        repo_.reply(thread.id, author, text);
        world_.settle();
        const std::vector<LineComment> threads = repo_.thread(number).line_comments;
        for (const Post& post : std::ranges::find(threads, thread.id, &Post::id)->replies) {
            transcript_.post(
                fmt::format("{}, replying on {}:{}", post.author == kBot ? "docent" : post.author,
                            thread.path, thread.first_line),
                post.body);
        }
    }

    void show_outcome(const LineComment& comment) {
        transcript_.post(fmt::format("docent, on {}:{}{}", comment.path, comment.first_line,
                                     comment.resolved ? " (resolved)" : ""),
                         comment.body.substr(0, comment.body.find("<details>")));
    }

    int open(const std::string& author, const std::string& title, const Files& files) {
        const int number = repo_.open_pull(author, title, files, fmt::format("Part of #{}.", board_));
        world_.settle();
        return number;
    }

    void show_review(int number) {
        const Thread pull = repo_.thread(number);
        for (const Post& review : pull.reviews) transcript_.post("docent's review", review.body);
        for (const LineComment& comment : pull.line_comments)
            transcript_.line_comment(comment, repo_.file(number, comment.path));
        transcript_.check(pull);
        // Where the sandbox cannot be set up, this is what says why.
        if (pull.check().conclusion == "neutral") transcript_.post("Its report", pull.check().text);
    }

    World& world_;
    Transcript transcript_;
    Repo repo_ = world_.github.create_repository("example/shapes", {{".github/docent.yml", kConfig},
                                                                    {"shapes/__init__.py", ""},
                                                                    {"shapes/grid.py", kGrid},
                                                                    {"shapes/scale.py", kScale}});
    int board_ = 0;
};

}  // namespace

void tell_story(World& world, std::ostream& out, bool colour) {
    Story story(world, Transcript(out, colour));
    story.sign_up();
    story.review_a_first_pull();
    story.review_a_regression();
    story.show_board();
}

}  // namespace docent::testing
