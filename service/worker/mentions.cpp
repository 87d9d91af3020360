#include "service/worker/mentions.hpp"

#include <set>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

namespace docent::worker {
namespace {

/// Takes what is left of the code that `ticks` opened. Docent's are always longer than any run within.
void skip_code(std::string_view& rest, std::string_view ticks) {
    if (const std::size_t end = rest.find(ticks); end != std::string_view::npos)
        rest.remove_prefix(end + ticks.size());
}

}  // namespace

SplitMentions split_mentions(std::string_view markdown) {
    static const RE2 kPiece(R"(\\.|(`+)|[\w/]@|@([A-Za-z0-9][\w-]*))");
    SplitMentions split;
    std::set<std::string> seen;
    std::size_t copied = 0;
    for (std::string_view rest = markdown, ticks, login;
         RE2::FindAndConsume(&rest, kPiece, &ticks, &login);) {
        if (!ticks.empty()) skip_code(rest, ticks);
        if (login.empty()) continue;
        const bool is_new = seen.insert(absl::AsciiStrToLower(login)).second;
        if (is_new && seen.size() <= kMaxMentions) continue;
        const std::size_t start = markdown.size() - rest.size() - login.size();
        split.text += markdown.substr(copied, start - 1 - copied);
        copied = start;
        if (!is_new) continue;
        if (split.further.empty() || split.further.back().size() == kMaxMentions)
            split.further.emplace_back();
        split.further.back().emplace_back(login);
    }
    if (split.further.empty()) return {.text = std::string(markdown)};
    split.text += markdown.substr(copied);
    return split;
}

}  // namespace docent::worker
