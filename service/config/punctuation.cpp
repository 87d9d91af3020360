#include "service/config/punctuation.hpp"

#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>

namespace docent::config {

namespace {

/// Copies the document token by token. Each step starts where a key or a value may.
class Mender {
public:
    explicit Mender(std::string_view text) : rest_(text) {}

    std::string run() {
        while (!rest_.empty()) {
            if (!(layout() || bracket() || key() || quoted() || block_scalar())) plain_scalar();
        }
        return std::move(mended_);
    }

private:
    bool copy(const RE2& pattern) {
        const std::string_view before = rest_;
        if (!RE2::Consume(&rest_, pattern)) return false;
        mended_ += before.substr(0, before.size() - rest_.size());
        return true;
    }

    bool replace(std::string_view typed, std::string_view meant) {
        if (!absl::ConsumePrefix(&rest_, typed)) return false;
        mended_ += meant;
        return true;
    }

    bool layout() {
        static const RE2 filler(R"([ \t\n]+|#[^\n]*|---\s|[-:]\s|[&!][\w!-]{0,40}\s)");
        if (copy(filler) || replace("\u3000", "  ") || replace("\u00A0", " ")) return true;
        if (replace("-\u3000", "- ") || replace("-\u00A0", "- ")) return true;
        return !open_.empty() && (replace(",", ",") || replace("，", ", ") || replace("、", ", "));
    }

    bool bracket() {
        if (replace("[", "[") || replace("［", "[") || replace("{", "{") || replace("｛", "{")) {
            open_ += mended_.back();
            return true;
        }
        if (open_.empty()) return false;
        if (!(replace("]", "]") || replace("］", "]") || replace("}", "}") || replace("｝", "}")))
            return false;
        open_.pop_back();
        return true;
    }

    bool key() {
        static const RE2 mistyped(R"(([A-Za-z_][\w-]*|"[^"\n]*")[ \t]*(?:：|:[\x{A0}\x{3000}]))");
        static const RE2 usual(R"([A-Za-z_][\w-]*[ \t]*:(?:\s|$)|"[^"\n]*"[ \t]*:)");
        if (copy(usual)) return true;
        std::string_view after = rest_;
        std::string_view name;
        if (open_.ends_with('[') || !RE2::Consume(&after, mistyped, &name)) return false;
        // After a key on the same line, "Note：..." is that key's text.
        if (open_.empty() && current_line().contains(": ")) return false;
        rest_ = after;
        mended_.append(name).append(": ");
        return true;
    }

    bool quoted() {
        static const RE2 straight(R"re((?s)"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')re");
        static const RE2 curly(R"([“‘]([^“”‘’\n]*)[”’])");
        static const RE2 line_end(R"([ \t]*(?:\n|#|$))");
        if (copy(straight)) return true;
        std::string_view after = rest_;
        std::string_view inner;
        if (!RE2::Consume(&after, curly, &inner)) return false;
        if (std::string_view next = after; open_.empty() && !RE2::Consume(&next, line_end)) return false;
        mended_.append("'").append(absl::StrReplaceAll(inner, {{"'", "''"}})).append("'");
        rest_ = after;
        return true;
    }

    bool block_scalar() {
        static const RE2 header(R"([|>][^\n]*)");
        if (!open_.empty() || !copy(header)) return false;
        const std::size_t indent = current_line().find_first_not_of(' ');
        while (rest_.starts_with('\n')) {
            const std::string_view line = rest_.substr(0, rest_.find('\n', 1));
            const std::size_t text_at = line.find_first_not_of(" \n");
            if (text_at != std::string_view::npos && text_at - 1 <= indent) break;
            replace(line, line);
        }
        return true;
    }

    void plain_scalar() {
        static const RE2 to_line_end(R"([^\n]+)");
        static const RE2 in_list(R"([^\n,\[\]{}，、］｝]+)");
        static const RE2 in_mapping(R"([^\n,\[\]{}，］｝]+)");
        static const RE2 comma_before_key(R"(，\s*[A-Za-z_][\w-]*\s*[:：])");
        if (!copy(open_.empty() ? to_line_end : open_.back() == '[' ? in_list : in_mapping)) {
            replace(rest_.substr(0, 1),
                    rest_.substr(0, 1));  // A sign out of place, for the parser to report.
        }
        // In a mapping, a full-width comma with no key behind it is part of a sentence.
        while (open_.ends_with('{') && rest_.starts_with("，")) {
            if (std::string_view next = rest_; RE2::Consume(&next, comma_before_key)) break;
            replace("，", "，");
            copy(in_mapping);
        }
    }

    [[nodiscard]] std::string_view current_line() const {
        return std::string_view(mended_).substr(mended_.rfind('\n') + 1);
    }

    std::string_view rest_;
    std::string mended_;
    std::string open_;  ///< The brackets that enclose this place, outermost first.
};

}  // namespace

std::string with_yaml_punctuation(std::string_view text) {
    return Mender(absl::StrReplaceAll(absl::StripPrefix(text, "\uFEFF"), {{"\r\n", "\n"}, {"\r", "\n"}}))
        .run();
}

}  // namespace docent::config
