#include "service/campaign/markdown/versions.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <vector>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

using Pieces = std::vector<std::string_view>;

/// Of the table that aligns two texts: 4,000 lines of each, ten times the largest boards.
constexpr std::size_t kMaxAlignedPairs = 16'000'000;

/// Each piece keeps the one of `ends` that closes it.
Pieces pieces_of(std::string_view text, std::string_view ends) {
    Pieces pieces;
    while (!text.empty()) {
        pieces.push_back(text.substr(0, std::min(text.find_first_of(ends), text.size() - 1) + 1));
        text.remove_prefix(pieces.back().size());
    }
    return pieces;
}

/// What an edit did at one piece of the base. There is one more, for the end of the text.
struct Fate {
    std::string inserted;      ///< Before the piece.
    std::string_view becomes;  ///< Empty if it was deleted.
};

constexpr int kUnpairedCost = 50;

/// A row that was edited is still more like itself than like its neighbour.
int cost_of_pairing(std::string_view one, std::string_view other) {
    if (one == other) return 0;
    const auto start = std::ranges::mismatch(one, other).in1 - one.begin();
    const auto end =
        std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin();
    const auto alike = kUnpairedCost * std::min(start + end, std::ssize(one)) / std::ssize(one);
    return (2 * kUnpairedCost) - 1 - static_cast<int>(alike);
}

/// Aligns the two by edit distance. Nothing if they are too long for that.
std::optional<std::vector<Fate>> fates_of(const Pieces& base, const Pieces& edited) {
    std::vector<Fate> fates(base.size() + 1);
    std::size_t same = 0;
    for (; same < std::min(base.size(), edited.size()) && base[same] == edited[same]; ++same)
        fates[same].becomes = base[same];
    const auto old = std::span(base).subspan(same);
    const auto now = std::span(edited).subspan(same);
    const auto width = now.size() + 1;
    if ((old.size() + 1) * width > kMaxAlignedPairs) return std::nullopt;

    // What it takes to turn the rest of one into the rest of the other.
    std::vector<int> costs((old.size() + 1) * width);
    const auto cost = [&](std::size_t i, std::size_t j) -> int& { return costs[(i * width) + j]; };
    const auto paired = [&](std::size_t i, std::size_t j) {
        return cost(i + 1, j + 1) + cost_of_pairing(old[i], now[j]);
    };
    for (auto i = old.size() + 1; i-- > 0;) {
        for (auto j = width; j-- > 0;) {
            cost(i, j) =
                i == old.size() || j == now.size()
                    ? kUnpairedCost * static_cast<int>(old.size() - i + now.size() - j)
                    : std::min(paired(i, j), std::min(cost(i + 1, j), cost(i, j + 1)) + kUnpairedCost);
        }
    }
    for (std::size_t i = 0, j = 0; j < now.size();) {
        if (i < old.size() && cost(i, j) == paired(i, j)) {
            fates[same + i++].becomes = now[j++];
        } else if (i < old.size() && cost(i, j) == cost(i + 1, j) + kUnpairedCost) {
            ++i;
        } else {
            fates[same + i].inserted += now[j++];
        }
    }
    return fates;
}

/// Line by line, and word by word within a line that both changed.
Combined combine_pieces(std::string_view base, std::string_view earlier, std::string_view later,
                        bool by_lines) {
    const std::string_view ends = by_lines ? "\n" : " |\n";
    auto pieces = pieces_of(base, ends);
    const auto first = fates_of(pieces, pieces_of(earlier, ends));
    const auto second = fates_of(pieces, pieces_of(later, ends));
    if (!first || !second) return {.text = std::string(later), .left_out = std::string(earlier)};
    pieces.emplace_back();
    Combined combined;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const auto& one = (*first)[index];
        const auto& other = (*second)[index];
        // Whoever saw their edit vanish may have made it again.
        if (!other.inserted.contains(one.inserted)) combined.text += one.inserted;
        combined.text += other.inserted;
        if (other.becomes == pieces[index]) {
            combined.text += one.becomes;
        } else if (one.becomes == pieces[index] || one.becomes == other.becomes) {
            combined.text += other.becomes;
        } else if (by_lines && !one.becomes.empty() && !other.becomes.empty()) {
            const auto line = combine_pieces(pieces[index], one.becomes, other.becomes, false);
            combined.text += line.text;
            if (!line.left_out.empty()) combined.left_out += one.becomes;
        } else {
            combined.text += other.becomes;
            combined.left_out += one.becomes;
        }
    }
    return combined;
}

/// A browser saves CRLF and other clients LF, with or without a last line end.
std::string with_plain_ends(std::string_view text) {
    auto plain = absl::StrReplaceAll(text, {{"\r\n", "\n"}});
    return plain.ends_with('\n') ? plain : plain + '\n';
}

using LineSet = std::set<std::string_view>;

LineSet lines_in(std::string_view text) {
    LineSet lines;
    for (const auto line : absl::StrSplit(text, '\n')) {
        if (!trimmed(line).empty()) lines.insert(trimmed(line));
    }
    return lines;
}

LineSet only_in(const LineSet& one, const LineSet& other) {
    LineSet lines;
    std::ranges::set_difference(one, other, std::inserter(lines, lines.end()));
    return lines;
}

}  // namespace

Combined combine_edits(std::string_view base, std::string_view earlier, std::string_view later) {
    if (later == base) return {.text = std::string(earlier)};
    auto combined =
        combine_pieces(with_plain_ends(base), with_plain_ends(earlier), with_plain_ends(later), true);
    if (!later.ends_with('\n') && combined.text.ends_with('\n')) combined.text.pop_back();
    if (later.contains("\r\n")) absl::StrReplaceAll({{"\n", "\r\n"}}, &combined.text);
    return combined;
}

std::optional<std::size_t> copied_from(std::span<const std::string_view> older, std::string_view before,
                                       std::string_view after) {
    const auto replaced = lines_in(before);
    const auto saved = lines_in(after);
    const auto gone = only_in(replaced, saved);
    const auto come = only_in(saved, replaced);
    if (gone.size() <= 1 && come.size() <= 1) return std::nullopt;
    std::optional<std::size_t> nearest;
    auto least = gone.size() + come.size();
    for (auto index = older.size(); index-- > 0;) {
        const auto source = lines_in(older[index]);
        const auto distance = only_in(source, saved).size() + only_in(saved, source).size();
        if (distance >= least || !std::ranges::includes(gone, only_in(replaced, source))) continue;
        nearest = index;
        least = distance;
    }
    return nearest;
}

}  // namespace docent::campaign
