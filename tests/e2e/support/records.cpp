#include "tests/e2e/support/records.hpp"

#include <algorithm>
#include <ranges>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

namespace docent::testing {

File File::link(std::string target) {
    File file(std::move(target));
    file.mode = "120000";
    return file;
}

File File::executable(std::string bytes) {
    File file(std::move(bytes));
    file.mode = "100755";
    return file;
}

std::optional<std::string> LineComment::suggestion() const {
    static const RE2 kOpening("(?m)^(`{3,})suggestion\n");
    std::string_view rest = body;
    std::string fence;
    if (!RE2::FindAndConsume(&rest, kOpening, &fence)) return std::nullopt;
    std::string content;
    if (!RE2::PartialMatch(rest, "(?ms)\\A(.*?)^ {0,3}" + fence + "`* *$", &content)) return std::nullopt;
    return content;
}

std::vector<Post> Thread::said() const {
    return comments | std::views::filter([](const Post& post) { return post.author == kBot; }) |
           std::ranges::to<std::vector>();
}

std::string with_suggestions(std::string_view text, std::string_view path,
                             const std::vector<LineComment>& comments) {
    std::vector<std::string> lines = absl::StrSplit(text, '\n');
    for (std::string& line : lines | std::views::take(lines.size() - 1)) line += '\n';
    for (const LineComment& comment : comments) {
        const auto suggestion = comment.suggestion();
        if (comment.path != path || !suggestion) continue;
        for (int line = comment.first_line; line <= comment.last_line; ++line) lines.at(line - 1).clear();
        lines.at(comment.first_line - 1) = *suggestion;
    }
    return absl::StrJoin(lines, "");
}

}  // namespace docent::testing
