// What a test puts into the fake GitHub, and what it finds there.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace docent::testing {

inline constexpr std::string_view kAppId = "31337";
inline constexpr std::string_view kBot = "docent-test[bot]";

/// What a commit puts at a path: any bytes, `File::link(target)`, `File::executable(bytes)` or
/// `File::deleted()`.
struct File {
    File() = default;
    File(std::string bytes) : content(std::move(bytes)) {}
    File(const char* text) : content(text) {}

    [[nodiscard]] static File link(std::string target);
    [[nodiscard]] static File executable(std::string bytes);
    [[nodiscard]] static File deleted() { return {}; }

    std::optional<std::string> content;
    std::string mode = "100644";
};

using Files = std::map<std::string, File>;

/// Meets the next `times` requests that match.
struct Fault {
    std::string method;  ///< Empty for any.
    std::string path;    ///< A regular expression, searched for.
    int status = 502;    ///< 0 hangs up instead.
    std::string message = "Server Error";
    std::map<std::string, std::string> headers;
    bool after_saving = false;
    int late_ms = 0;     ///< It is carried out that long after its answer, or at lift_faults().
    bool stall = false;  ///< The request does not fail, but waits for lift_faults().
    int times = 1;
};

struct Post {
    std::int64_t id = 0;
    std::string author;
    std::string body;
    int edits = 0;
    std::vector<std::string> reactions;  ///< docent's, on a comment.
};

/// The first comment of a review thread.
struct LineComment : Post {
    std::string path;
    int first_line = 0;
    int last_line = 0;
    bool resolved = false;
    std::vector<Post> replies;

    /// What "Commit suggestion" would put in place of the lines.
    [[nodiscard]] std::optional<std::string> suggestion() const;
};

struct CheckRun {
    std::string name;
    std::string commit;
    std::string status;
    std::string conclusion;
    std::string title;
    std::string text;  ///< The summary and the details.
    int annotations = 0;
    std::vector<std::string> buttons;
};

/// An issue or pull request as a visitor sees it.
struct Thread : Post {
    std::string title;
    bool open = true;
    std::vector<std::string> labels;
    std::vector<Post> comments;
    std::string head;
    std::vector<std::string> app_commits;  ///< The messages of those that docent pushed.
    std::vector<Post> reviews;             ///< docent's.
    std::vector<Post> peoples_reviews;
    std::vector<LineComment> line_comments;
    std::vector<CheckRun> check_runs;  ///< On the head, oldest first.

    /// docent's comments in the conversation.
    [[nodiscard]] std::vector<Post> said() const;
    /// The newest on the head; empty if there is none.
    [[nodiscard]] CheckRun check() const { return check_runs.empty() ? CheckRun() : check_runs.back(); }
};

struct LoggedRequest {
    std::string method;
    std::string path;
    int status = 0;
    double time = 0;  ///< Seconds since the epoch.
};

struct Delivery {
    std::string guid;
    std::string event;
    std::string action;
    int status_code = 0;  ///< 0 if docent was not there.
    bool redelivery = false;
};

/// `text` after every suggestion that `comments` make for `path` was committed.
[[nodiscard]] std::string with_suggestions(std::string_view text, std::string_view path,
                                           const std::vector<LineComment>& comments);

}  // namespace docent::testing
