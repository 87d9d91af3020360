#include "service/campaign/notation/tidied.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "webhooks/unicode.hpp"

namespace docent::campaign {

std::string tidied(std::string_view text) {
    static const std::vector<std::pair<std::string_view, std::string_view>> kMeant = {
        {"【", "["}, {"】", "]"}, {"〖", "["}, {"〗", "]"}, {"〔", "["},
        {"〕", "]"}, {"、", ","}, {"〜", "~"}, {"∼", "~"},  {"‐", "-"},
        {"‒", "-"},  {"–", "-"},  {"—", "-"},  {"―", "-"},  {"−", "-"}};
    std::string out;
    for (const char letter : absl::StrReplaceAll(webhooks::normalised(text), kMeant)) {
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

}  // namespace docent::campaign
