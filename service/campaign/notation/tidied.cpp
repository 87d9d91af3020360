#include "service/campaign/notation/tidied.hpp"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>

#include "webhooks/unicode.hpp"

namespace docent::campaign {
namespace {

/// Pairs of a traditional character and its simplified form, three bytes each.
constexpr std::string_view kSimplified =
    "號号編编題题務务組组隊队認认領领報报負负責责貢贡獻献開开發发狀状態态進进徑径錄录標标稱称內内數数個个"
    "難难檔档遷迁審审暫暂緩缓階阶併并並并設设計计體体總总後后棄弃銷销賽赛與与屆届處处週周請请沒没無无導导師师"
    "嗎吗麼么說说滾滚經经準准結结劃划畫画雙双問问";
constexpr std::size_t kCharacterBytes = 3;

std::string simplified(std::string text) {
    for (auto pairs = kSimplified; !pairs.empty(); pairs.remove_prefix(2 * kCharacterBytes)) {
        const auto traditional = pairs.substr(0, kCharacterBytes);
        for (auto at = text.find(traditional); at != std::string::npos; at = text.find(traditional, at))
            text.replace(at, kCharacterBytes, pairs.substr(kCharacterBytes, kCharacterBytes));
    }
    return text;
}

}  // namespace

std::string tidied(std::string_view text) {
    static const std::vector<std::pair<std::string_view, std::string_view>> kMeant = {
        {"【", "["}, {"】", "]"}, {"〖", "["}, {"〗", "]"}, {"〔", "["},
        {"〕", "]"}, {"、", ","}, {"〜", "~"}, {"∼", "~"},  {"‐", "-"},
        {"‒", "-"},  {"–", "-"},  {"—", "-"},  {"―", "-"},  {"−", "-"}};
    std::string out;
    for (const char letter : absl::StrReplaceAll(simplified(webhooks::normalised(text)), kMeant)) {
        if (letter == ' ' || absl::ascii_iscntrl(static_cast<unsigned char>(letter))) {
            if (!out.empty() && out.back() != ' ' && out.back() != '[') out += ' ';
            continue;
        }
        if (letter == ']' && out.ends_with(' ')) out.pop_back();
        out += letter;
    }
    if (out.ends_with(' ')) out.pop_back();
    return out;
}

std::string tidied_lower(std::string_view text) {
    return absl::AsciiStrToLower(tidied(text));
}

std::string_view trimmed(std::string_view text) {
    constexpr std::array<std::string_view, 6> kSpaces{"\u3000", "\u00A0", "\u2002",
                                                      "\u2003", "\u200B", "\uFEFF"};
    const auto strip = [&](std::string_view space) {
        return absl::ConsumePrefix(&text, space) || absl::ConsumeSuffix(&text, space);
    };
    text = absl::StripAsciiWhitespace(text);
    while (std::ranges::any_of(kSpaces, strip)) text = absl::StripAsciiWhitespace(text);
    return text;
}

}  // namespace docent::campaign
