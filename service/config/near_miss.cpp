#include "service/config/near_miss.hpp"

#include <algorithm>
#include <numeric>

#include <absl/strings/ascii.h>

#include "webhooks/unicode.hpp"

namespace docent::config {

namespace {

constexpr std::size_t kMaxSlips = 2;

/// Levenshtein's.
std::size_t distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::ranges::iota(row, 0UZ);
    for (const char c : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (c == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string caseless(std::string_view text) {
    return std::string(absl::StripAsciiWhitespace(webhooks::normalised(text, webhooks::Case::Folded)));
}

std::optional<std::string> nearest(std::string_view typed, const std::vector<std::string>& words) {
    const std::string wanted = caseless(typed);
    std::optional<std::string> best;
    std::size_t fewest = kMaxSlips + 1;
    for (const std::string& word : words) {
        if (wanted.size() > word.size() + kMaxSlips) continue;
        const std::size_t slips = distance(wanted, caseless(word));
        if (slips < fewest && slips * 2 <= word.size()) {
            fewest = slips;
            best = word;
        }
    }
    return best;
}

}  // namespace docent::config
