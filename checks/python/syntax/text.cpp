#include "checks/python/syntax/text.hpp"

#include <algorithm>

#include <absl/strings/str_replace.h>

#include "checks/python/syntax/encoding.hpp"

namespace docent::checks {

namespace {
constexpr std::string_view kBom = "\xEF\xBB\xBF";
}

Text::Text(std::string utf8) : text_(std::move(utf8)), starts_{0} {
    final_newline_ = text_.empty() || text_.back() == '\n';
    if (!final_newline_) text_ += '\n';
    for (auto at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
        starts_.push_back(at + 1);
    }
    crlf_.resize(starts_.size() - 1);
}

Result<Text> Text::decode(std::string_view bytes) {
    if (bytes.contains('\0')) return fail(Failure::Kind::User, "source.binary");
    const bool bom = bytes.starts_with(kBom);
    if (bom) bytes.remove_prefix(kBom.size());
    const std::string encoding = bom ? "" : declared_encoding(bytes);
    const auto utf8 = transcode(bytes, encoding, "");
    if (!utf8) {
        return fail(Failure::Kind::User, "source.encoding",
                    {{"encoding", encoding.empty() ? "UTF-8" : encoding}});
    }
    Text text(absl::StrReplaceAll(*utf8, {{"\r\n", "\n"}}));
    // Python ends a line at a lone CR and git does not, so no line number would be right for both.
    if (text.text_.contains('\r')) return fail(Failure::Kind::User, "source.lone_cr");
    std::size_t line = 0;
    for (auto at = utf8->find('\n'); at != std::string::npos; at = utf8->find('\n', at + 1)) {
        text.crlf_[line++] = at > 0 && (*utf8)[at - 1] == '\r';
    }
    if (!text.final_newline_ && line > 0) text.crlf_[line] = text.crlf_[line - 1];
    text.bom_ = bom;
    text.encoding_ = encoding;
    return text;
}

std::string_view Text::line(int number) const {
    if (number < 1 || number > line_count()) return {};
    return std::string_view(text_).substr(starts_[number - 1], starts_[number] - starts_[number - 1] - 1);
}

std::string_view Text::indent(int number) const {
    const auto text = line(number);
    return text.substr(0, text.find_first_not_of(" \t"));
}

std::size_t Text::offset(Position at) const {
    if (at.line < 1) return 0;
    if (at.line > line_count()) return text_.size();
    return starts_[at.line - 1] + std::min<std::size_t>(std::max(at.column, 0), line(at.line).size());
}

Position Text::position(std::size_t offset) const {
    const auto start = std::ranges::upper_bound(starts_, offset) - 1;
    return {static_cast<int>(start - starts_.begin()) + 1, static_cast<int>(offset - *start)};
}

std::string_view Text::slice(Span span) const {
    const std::size_t begin = offset(span.begin);
    return std::string_view(text_).substr(begin, std::max(offset(span.end), begin) - begin);
}

Result<std::string> Text::encode_with(std::vector<Edit> edits) const {
    std::ranges::sort(edits);
    const auto ending = [this](int number) {
        return number <= line_count() && crlf_[number - 1] ? "\r\n" : "\n";
    };
    std::string out;
    int next = 1;
    const auto copy_before = [&](int stop) {
        for (; next < stop && next <= line_count(); ++next) out.append(line(next)).append(ending(next));
    };
    for (const Edit& edit : edits) {
        copy_before(edit.lines.first);
        out += absl::StrReplaceAll(edit.replacement, {{"\n", ending(edit.lines.first)}});
        next = edit.lines.last + 1;
    }
    copy_before(line_count() + 1);
    if (!final_newline_ && out.ends_with('\n')) out.resize(out.size() - (out.ends_with("\r\n") ? 2 : 1));
    if (encoding_.empty()) return bom_ ? std::string(kBom) + out : out;
    if (auto bytes = transcode(out, "", encoding_)) return *std::move(bytes);
    return fail(Failure::Kind::User, "source.encoding", {{"encoding", encoding_}});
}

bool Text::is_uniform_utf8() const {
    const bool reads_as_utf8 = encoding_.empty() || std::ranges::all_of(text_, absl::ascii_isascii);
    return reads_as_utf8 && std::ranges::adjacent_find(crlf_, std::not_equal_to{}) == crlf_.end();
}

}  // namespace docent::checks
