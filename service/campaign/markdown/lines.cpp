#include "service/campaign/markdown/lines.hpp"

#include <algorithm>

#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include "checks/model/utf8.hpp"
#include "service/campaign/notation/tidied.hpp"
#include "webhooks/said_lines.hpp"

namespace docent::campaign {

std::vector<std::string_view> shown_lines(std::string_view body) {
    absl::ConsumePrefix(&body, "\xEF\xBB\xBF");
    const std::set<std::size_t> fenced = webhooks::fenced_lines(body);
    std::vector<std::string_view> lines;
    bool in_comment = false;
    for (std::string_view line : absl::StrSplit(body, '\n')) {
        absl::ConsumeSuffix(&line, "\r");
        const bool is_code = fenced.contains(lines.size());
        const bool is_comment = in_comment || (!is_code && trimmed(line).starts_with("<!--"));
        in_comment = is_comment && !line.contains("-->");
        lines.push_back(is_code || is_comment ? line.substr(0, 0) : line);
    }
    return lines;
}

std::string_view heading_of(std::string_view line) {
    line = trimmed(line);
    const auto text = line.find_first_not_of('#');
    if (text == 0 || text == std::string_view::npos) return {};
    // Without a space after it, "#12" is a reference. "###Title" is a heading with a slip.
    if (text == 1 && trimmed(line.substr(text)) == line.substr(text)) return {};
    return trimmed(line.substr(text));
}

checks::Message about_line(std::string key, std::string_view line) {
    constexpr std::size_t kMaxBytes = 160;
    line = trimmed(line);
    return {std::move(key),
            {{"line", std::string(checks::cut_between_characters(line, kMaxBytes)) +
                          (line.size() > kMaxBytes ? "…" : "")}}};
}

void Splice::replace(std::string_view part, std::string with) {
    replacements_.push_back(
        {static_cast<std::size_t>(part.data() - text_.data()), part.size(), std::move(with)});
}

void Splice::insert_after(std::string_view part, std::string addition) {
    replace(part.substr(part.size()), std::move(addition));
}

std::string Splice::result() const {
    auto ordered = replacements_;
    std::ranges::stable_sort(ordered, {}, &Replacement::from);
    std::string out;
    std::size_t done = 0;
    for (const auto& [from, size, with] : ordered) {
        if (from < done) continue;
        out.append(text_.substr(done, from - done)).append(with);
        done = from + size;
    }
    return out.append(text_.substr(done));
}

}  // namespace docent::campaign
