#include "webhooks/said_lines.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <cmark-gfm.h>
#include <re2/re2.h>

#include "webhooks/unicode.hpp"

namespace docent::webhooks {
namespace {

constexpr std::string_view kObjectReplacement = "\uFFFC";

/// Mail programs put one of these above the message that is answered, and often quote it in no other way.
bool starts_quoted_email(std::string_view line) {
    static const RE2 kHeader(R"((?i)[-—\s]*(原始邮件|原始郵件|回复的原邮件|original message)[-—\s]*)"
                             R"(|(On|At) .*\d.* wrote:|wrote:|.*\d.*(写道|寫道) ?:)"
                             R"(|\|? ?(From|发件人|寄件者) ?[:|].*@.*)");
    return RE2::FullMatch(line, kHeader);
}

/// Follows the raw HTML of a document, which can quote or hide the Markdown between its tags.
class HtmlNesting {
public:
    void read(std::string_view html) {
        static const RE2 kToken(R"((?i)(<!--|-->|</?(?:blockquote|pre|code)\b))");
        for (std::string_view token; RE2::FindAndConsume(&html, kToken, &token);) {
            if (token == "<!--" || token == "-->") {
                in_comment_ = token == "<!--";
            } else if (!in_comment_) {
                depth_ = std::max(0, depth_ + (token.starts_with("</") ? -1 : 1));
            }
        }
    }

    [[nodiscard]] bool hides() const { return in_comment_ || depth_ > 0; }

private:
    int depth_ = 0;
    bool in_comment_ = false;
};

std::string heading_marks(cmark_node* heading) {
    // "text\n---" is a heading too, though its author meant a line and a rule.
    const bool underlined = cmark_node_get_end_line(heading) > cmark_node_get_start_line(heading);
    return underlined ? "" : std::string(cmark_node_get_heading_level(heading), '#') + " ";
}

/// What a node adds to the text when the walk enters or leaves it.
std::string text_of_node(cmark_node* node, bool entering, InlineCode inline_code) {
    switch (cmark_node_get_type(node)) {
        case CMARK_NODE_TEXT:
            return cmark_node_get_literal(node);
        case CMARK_NODE_CODE:
            return inline_code == InlineCode::kept ? absl::StrCat("`", cmark_node_get_literal(node), "`")
                                                   : std::string(kObjectReplacement);
        case CMARK_NODE_IMAGE:
            return std::string(kObjectReplacement);
        case CMARK_NODE_HTML_INLINE:
            return absl::EqualsIgnoreCase(cmark_node_get_literal(node), "</code>")
                       ? std::string(kObjectReplacement)
                       : "";
        case CMARK_NODE_EMPH:
            return "*";
        case CMARK_NODE_STRONG:
            return "**";
        case CMARK_NODE_LINK:
            return entering ? "[" : absl::StrCat("](", cmark_node_get_url(node), ")");
        case CMARK_NODE_ITEM:
            return entering ? "- " : "\n";
        case CMARK_NODE_HEADING:
            return entering ? heading_marks(node) : "\n";
        case CMARK_NODE_PARAGRAPH:
            return entering ? "" : "\n";
        default:
            return "\n";
    }
}

/// To Markdown, "[报名]: 3" defines a link and says nothing. With a full-width colon it is text, and
/// normalising brings the colon back.
std::string without_chinese_definitions(std::string markdown) {
    static const RE2 kLabelEnd(R"((\p{Han}\]):)");
    RE2::GlobalReplace(&markdown, kLabelEnd, R"(\1：)");
    return markdown;
}

/// cmark walks every open list for each blank line, so one comment of "- - - ..." could cost it a minute.
/// What is nested deeper than anyone writes becomes a quote.
std::string with_bounded_nesting(std::string markdown) {
    static const std::string kLevel = R"((?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]))";
    static const RE2 kTooDeep(absl::StrCat(R"(((?:^\x{FEFF}?|[\r\n]))", kLevel, "{32})", kLevel, "+"));
    RE2::GlobalReplace(&markdown, kTooDeep, R"(\1> )");
    return markdown;
}

std::unique_ptr<cmark_node, decltype(&cmark_node_free)> parse_markdown(std::string markdown) {
    markdown = with_bounded_nesting(std::move(markdown));
    return {cmark_parse_document(markdown.data(), markdown.size(), CMARK_OPT_VALIDATE_UTF8), cmark_node_free};
}

std::string own_text(const std::string& markdown, InlineCode inline_code) {
    const auto document = parse_markdown(markdown);
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document.get()),
                                                                       cmark_iter_free);
    std::string text;
    HtmlNesting html;
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        const cmark_node_type type = cmark_node_get_type(node);
        const bool entering = cmark_iter_get_event_type(walk.get()) == CMARK_EVENT_ENTER;
        if (type == CMARK_NODE_BLOCK_QUOTE || type == CMARK_NODE_IMAGE) {
            cmark_iter_reset(walk.get(), node, CMARK_EVENT_EXIT);
        }
        if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) {
            html.read(cmark_node_get_literal(node));
        }
        const std::string added = text_of_node(node, entering, inline_code);
        if (!html.hides() || added == "\n") text += added;
    }
    return text;
}

}  // namespace

std::vector<std::string> said_lines(std::string_view markdown, InlineCode inline_code) {
    const std::string text = own_text(without_chinese_definitions(std::string(markdown)), inline_code);
    std::vector<std::string> lines;
    for (const std::string_view typed : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
        std::string line = normalised(typed);
        absl::StripAsciiWhitespace(&line);
        if (starts_quoted_email(line)) break;
        if (!line.empty()) lines.push_back(std::move(line));
    }
    return lines;
}

std::set<std::size_t> fenced_lines(std::string_view markdown) {
    // To cmark a lone CR ends a line too.
    const auto document = parse_markdown(absl::StrReplaceAll(markdown, {{"\r", " "}}));
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document.get()),
                                                                       cmark_iter_free);
    std::set<std::size_t> lines;
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        int number = 0;
        char sign = 0;
        if (cmark_node_get_fenced(node, &number, &number, &sign) == 0) continue;
        // A fence that ends with its quote or list claims the line after them.
        const int last =
            std::min(cmark_node_get_end_line(node), cmark_node_get_end_line(cmark_node_parent(node)));
        for (int line = cmark_node_get_start_line(node); line <= last; ++line) lines.insert(line - 1);
    }
    return lines;
}

}  // namespace docent::webhooks
