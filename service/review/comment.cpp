#include "service/review/comment.hpp"

#include <algorithm>
#include <ranges>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "checks/model/serialise.hpp"
#include "checks/model/utf8.hpp"
#include "service/worker/outbox.hpp"

namespace docent::review {
namespace {

using checks::Finding;
using checks::Message;
using messages::markdown;
using messages::markdown_line;
using storage::FindingStatus;

// Together these keep a comment within GitHub's limit, so that no fence is ever cut open.
constexpr std::size_t kMaxExcerptBytes = 3000;
constexpr std::size_t kMaxExcerpts = 4;
constexpr std::size_t kMaxDiffBytes = 12'000;

/// Kept free in a budget for the sentence that counts what was left out.
constexpr std::size_t kCountBytes = 300;
/// Kept free in a review's body for what surrounds the findings.
constexpr std::size_t kFrameBytes = 2000;

std::string collapsed(const std::string& body, const Languages& languages) {
    return fmt::format("<details><summary>{}</summary>\n\n{}\n\n</details>",
                       messages::plain_line({.key = "review.details"}, languages), body);
}

std::string prefixed_lines(std::string_view text, char prefix) {
    std::string result;
    if (!text.empty()) {
        for (const std::string_view line : absl::StrSplit(absl::StripSuffix(text, "\n"), '\n')) {
            result += fmt::format("{}{}\n", prefix, line);
        }
    }
    return result;
}

std::string fix_as_diff(const Finding& finding, const Languages& languages) {
    if (!finding.fix) {
        return "";
    }
    std::string diff;
    for (const checks::Edit& edit : finding.fix->edits) {
        diff += fmt::format("@@ {}:{} @@\n{}{}", edit.path, edit.lines.first,
                            prefixed_lines(edit.original, '-'), prefixed_lines(edit.replacement, '+'));
    }
    if (diff.size() > kMaxDiffBytes) {
        return markdown_line({.key = "review.fix_too_long"}, languages);
    }
    return paragraphs(
        {markdown_line({.key = "review.fix_as_diff"}, languages), messages::fenced(diff, "diff")});
}

std::string offered_fix(const Finding& finding, const Layout& layout, const Languages& languages) {
    if (const checks::Edit* edit = suggestion_of(finding, layout)) {
        return messages::fenced(edit->replacement, "suggestion");
    }
    if (layout.shares_fix && finding.fix) {
        return markdown_line({.key = "review.shared_fix"}, languages);
    }
    return fix_as_diff(finding, languages);
}

std::string heading(const Finding& finding, const std::string& location, const Languages& languages) {
    const Message severity{.key =
                               finding.severity == checks::Severity::Error ? "review.error" : "review.note"};
    return fmt::format("**{}** · {}{}", markdown_line(severity, languages),
                       messages::inline_code(finding.rule),
                       location.empty() ? "" : " · " + messages::inline_code(location));
}

std::string explanation(const Finding& finding, const Layout& layout, const Languages& languages) {
    const Message message = with_short_excerpts(finding.message);
    if (layout.explained_at.empty()) {
        return markdown(message, languages);
    }
    Message reference{.key = "review.same_as", .args = message.args, .excerpts = message.excerpts};
    reference.args["explained_at"] = layout.explained_at;
    const Message details{.key = message.key, .args = message.args};
    return paragraphs({markdown(reference, languages),
                       layout.own_details ? collapsed(markdown(details, languages), languages) : ""});
}

std::string remark(const Finding& finding, const Layout& layout, const Languages& languages) {
    return paragraphs(
        {heading(finding, layout.location, languages), explanation(finding, layout, languages)});
}

std::string full_entry(const Finding& finding, const Languages& languages) {
    return paragraphs({remark(finding, {.location = location_of(finding)}, languages),
                       fix_as_diff(finding, languages), "---"});
}

std::string short_entry(const Finding& finding, const Languages& languages) {
    return fmt::format("- {}: {}", heading(finding, location_of(finding), languages),
                       markdown_line(finding.message, languages));
}

Message counted(const char* key, std::size_t count) {
    return {.key = key, .args = {{"count", std::to_string(count)}}};
}

}  // namespace

std::string comment_key(const std::string& finding_id) {
    return "finding:" + finding_id;
}

std::string comment_body(const Finding& finding, const Layout& layout, const Languages& languages) {
    return worker::with_marker(
        paragraphs({remark(finding, layout, languages), offered_fix(finding, layout, languages)}),
        comment_key(finding.id));
}

std::string comment_body(const storage::FindingRecord& record, const Languages& languages) {
    const Finding finding = checks::read_finding(record.finding).value_or(Finding{});
    const Layout layout = read_layout(record.layout);
    if (record.status == FindingStatus::Open && !record.returned) {
        return comment_body(finding, layout, languages);
    }
    const auto news = [&](const char* key) {
        return markdown_line({.key = key, .args = {{"commit", record.status_head}}}, languages);
    };
    // A finding that came back gets no suggestion: GitHub may have lost track of the comment's lines.
    const std::string said = remark(finding, layout, languages);
    std::string body;
    if (record.dismissal) {
        const auto& [login, reason] = *record.dismissal;
        const Message dismissed{.key = "review.dismissed", .args = {{"user", login}}};
        body =
            paragraphs({markdown_line(dismissed, languages),
                        reason.empty() ? "" : "> " + messages::escaped(reason), collapsed(said, languages)});
    } else if (record.status == FindingStatus::Open) {
        body = paragraphs({news("review.returned"), said, fix_as_diff(finding, languages)});
    } else {
        body = paragraphs({news(record.status == FindingStatus::Fixed ? "review.fixed" : "review.withdrawn"),
                           collapsed(said, languages)});
    }
    return worker::with_marker(body, comment_key(record.id));
}

std::string review_body(const ReviewPlan& plan, const Languages& languages) {
    const std::size_t total = plan.comments.size() + plan.unanchored.size() + plan.left_over;
    const bool suggests = std::ranges::any_of(
        plan.comments, [](const PlacedComment& comment) { return !comment.layout.suggested_over.empty(); });
    const auto has_fix = [](const Finding& finding) { return finding.fix.has_value(); };
    const bool fixes = std::ranges::any_of(plan.comments, has_fix, &PlacedComment::finding) ||
                       std::ranges::any_of(plan.unanchored, has_fix);
    const auto say_if = [&](bool condition, const Message& message) {
        return condition ? markdown(message, languages) : "";
    };
    return paragraphs(
        {markdown(counted(total == 1 ? "review.one_remark" : "review.remarks", total), languages),
         say_if(suggests, {.key = "review.suggestions"}), say_if(fixes, {.key = "review.fix_command"}),
         say_if(plan.left_over > 0, counted("review.left_over", plan.left_over)),
         say_if(!plan.unanchored.empty(), {.key = "review.unanchored"}),
         findings_list(plan.unanchored, languages, worker::kMaxBodyBytes - kFrameBytes)});
}

std::string findings_list(const std::vector<Finding>& findings, const Languages& languages,
                          std::size_t budget) {
    std::vector<std::string> lines;
    std::size_t used = kCountBytes;
    for (const Finding& finding : findings) {
        used += lines.emplace_back(short_entry(finding, languages)).size() + 1;
    }
    for (auto [finding, line] : std::views::zip(findings, lines)) {
        std::string entry = full_entry(finding, languages) + "\n";
        used = used - line.size() + entry.size();
        if (used > budget) {
            break;
        }
        line = std::move(entry);
    }
    return lines_within(lines, languages, budget);
}

std::string lines_within(const std::vector<std::string>& lines, const Languages& languages,
                         std::size_t budget, const char* rest) {
    std::string text;
    for (std::size_t shown = 0; shown < lines.size(); ++shown) {
        if (text.size() + lines[shown].size() + 1 + kCountBytes > budget) {
            return text + "\n" + markdown_line(counted(rest, lines.size() - shown), languages);
        }
        text += lines[shown] + "\n";
    }
    return std::string(absl::StripTrailingAsciiWhitespace(text));
}

Message with_short_excerpts(Message message) {
    message.excerpts.resize(std::min(message.excerpts.size(), kMaxExcerpts));
    for (checks::Excerpt& excerpt : message.excerpts) {
        if (excerpt.text.size() > kMaxExcerptBytes) {
            excerpt.text = fmt::format("{}…", checks::cut_between_characters(excerpt.text, kMaxExcerptBytes));
        }
    }
    return message;
}

std::string paragraphs(std::vector<std::string> parts) {
    std::erase(parts, "");
    return absl::StrJoin(parts, "\n\n");
}

}  // namespace docent::review
