#include "service/campaign/board/cells.hpp"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "service/campaign/board/legend.hpp"
#include "service/campaign/notation/task_ids.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

/// Names, pull requests or paths that are read from one cell. A popular hackathon task has about twenty.
constexpr std::size_t kMaxPieces = 100;

std::string_view before(std::string_view text, std::string_view part) {
    return text.substr(0, static_cast<std::size_t>(part.data() - text.data()));
}

/// GitHub strikes out between double tildes, and between single ones that hug the text.
const RE2& struck_span() {
    static const RE2 span(
        R"(([~～]{2}.*?[~～]{2}|\B~[^~ ](?:[^~]*[^~ ])?~\B|<(?:del|s|strike)>.*?</(?:del|s|strike)>))");
    return span;
}

bool lies_struck(std::string_view text, std::string_view part) {
    for (std::string_view span;
         RE2::FindAndConsume(&text, struck_span(), &span) && span.data() < part.data();) {
        if (part.data() < text.data()) return true;
    }
    return false;
}

bool follows_a_word(std::string_view text, std::string_view part) {
    const auto earlier = before(text, part);
    return !earlier.empty() && absl::ascii_isalnum(static_cast<unsigned char>(earlier.back())) &&
           !absl::EndsWithIgnoreCase(earlier, "pr");
}

/// A login that was typed without its @.
std::vector<ClaimantPiece> bare_login_in(std::string_view text) {
    static const RE2 login(R"([A-Za-z0-9][A-Za-z0-9-]{1,38})");
    if (!RE2::FullMatch(text, login) || !is_filled_in(text)) return {};
    return {{.claimant = {.login = std::string(text)}, .text = text, .name = text}};
}

}  // namespace

std::string text_of(Cell cell) {
    static const RE2 link(R"(!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\([^()\s]*\))");
    static const RE2 tag(R"(</?[a-zA-Z][^<>]*>)");
    static const RE2 escape(R"(\\([_*|\[\]]))");
    static const RE2 single_strokes(R"(\s*~([^~]+)~\s*)");
    std::string text(cell);
    std::string inner;
    if (const auto tick = tick_in(cell)) text.erase(before(cell, tick->text).size(), tick->text.size());
    if (RE2::FullMatch(text, single_strokes, &inner)) text = inner;
    if (text.contains("](")) RE2::GlobalReplace(&text, link, R"(\1)");
    if (text.contains('<')) RE2::GlobalReplace(&text, tag, " ");
    if (text.contains('\\')) RE2::GlobalReplace(&text, escape, R"(\1)");
    return std::string(trimmed(
        absl::StrReplaceAll(text, {{"`", ""}, {"~~", ""}, {"/**", "/**"}, {"**", ""}, {"&nbsp;", " "}})));
}

std::string standing_text_of(Cell cell) {
    std::string text(cell);
    RE2::GlobalReplace(&text, struck_span(), "");
    return text_of(text);
}

bool is_filled_in(Cell cell) {
    static const RE2 nothing(
        R"([^\pL\pN]*(?:tb[ad]|todo|none|n/?a|open|unclaimed|nobody|x+|暂?无人?|待定|[可待未]认领|空)?[^\pL\pN]*)");
    return !RE2::FullMatch(tidied_lower(standing_text_of(cell)), nothing);
}

std::optional<std::string> id_in(Cell cell) {
    static const RE2 id(
        R"([^\pL\pN]*(?:(?:no|task|任务)[. ]*)?(?:([a-z]) ?-? ?)?(\d{1,9})(?:-(\d{1,9}))?\.?(?:[ (][^\d-].*|[^\pL\pN]*))");
    std::string letter;
    int number = 0;
    std::optional<int> second;
    if (!RE2::FullMatch(tidied_lower(text_of(cell)), id, &letter, &number, &second)) return std::nullopt;
    if (second) return letter.empty() ? std::optional(fmt::format("{}-{}", number, *second)) : std::nullopt;
    return task_id(letter.empty() ? '\0' : letter.front(), number);
}

bool is_struck(Cell cell) {
    static const RE2 struck(R"(^[^\pL\pN]*(?:[~～]|<(?:del|s|strike)>))");
    return RE2::PartialMatch(cell, struck);
}

std::vector<std::string> paths_in(Cell cell) {
    static const RE2 path(R"((?:\.{0,2}/)*([\w.*@+-]+(?:(?:/[\w.*@+-]*)+|\.[a-z]{1,5}))(?::\d+|#L\d+)?)");
    static const RE2 address(R"(^https?://[^/]+/[^/]+/[^/]+/(?:blob|tree)/[^/]+/)");
    const auto text = tidied(text_of(cell));
    std::vector<std::string> paths;
    for (std::string_view word : absl::StrSplit(text, absl::ByAnyChar(" ,;()"), absl::SkipEmpty())) {
        RE2::Consume(&word, address);
        if (std::string found; RE2::FullMatch(word, path, &found)) paths.push_back(std::move(found));
        if (paths.size() == kMaxPieces) break;
    }
    return paths;
}

std::vector<ClaimantPiece> claimants_in(Cell cell) {
    static const RE2 mention(
        fmt::format(R"(((?:{0} *)?(?:\[@?({1})\]\(https?://[^/() ]+/({1})/?\)|(?:@|＠)({1}))))",
                    kEmojiPattern, R"([A-Za-z0-9Ａ-Ｚａ-ｚ０-９][\wＡ-Ｚａ-ｚ０-９－-]*)"));
    static const RE2 domain(R"(^\.[A-Za-z]{2})");
    static const RE2 opens_a_stroke("(~+|<(?:del|s|strike)>)$");
    const auto text = trimmed(cell);
    std::vector<ClaimantPiece> pieces;
    std::string_view name;
    std::string_view linked;
    std::string_view mentioned;
    for (auto rest = text; pieces.size() < kMaxPieces &&
                           RE2::FindAndConsume(&rest, mention, &name, nullptr, &linked, &mentioned);) {
        // The @ of an e-mail address has a word before it and a domain after it.
        const auto earlier = before(text, name);
        if (RE2::PartialMatch(rest, domain) && !earlier.empty() && !earlier.ends_with(' ')) continue;
        if (!pieces.empty()) pieces.back().text = before(pieces.back().text, name);
        pieces.push_back({.claimant = {.login = tidied(linked.empty() ? mentioned : linked)},
                          .text = text.substr(before(text, name).size()),
                          .name = name});
    }
    if (pieces.empty()) return bare_login_in(text);
    std::erase_if(pieces, [&](const ClaimantPiece& piece) { return lies_struck(text, piece.name); });
    for (auto& piece : pieces) {
        if (std::string_view stroke;
            piece.text.end() != text.end() && RE2::PartialMatch(piece.text, opens_a_stroke, &stroke))
            piece.text.remove_suffix(stroke.size());
        const auto shown = status_by_emoji(piece.text).or_else([&] { return stage_by_badge(piece.text); });
        piece.claimant.stage = std::max(shown.value_or(TaskStatus::Claimed), TaskStatus::Claimed);
        piece.claimant.partial = has_partial_badge(piece.text);
    }
    return pieces;
}

std::vector<PullPiece> pulls_in(std::string_view text) {
    constexpr std::string_view kAddress = R"(https?://[^/\s()]+/([\w.-]+/[\w.-]+)/pull/(\d{1,9})[\w/#?=&-]*)";
    static const RE2 mention(fmt::format(
        R"((\[[^\[\]]*\]\( ?{0} ?\)|{0}|([\w.-]+/[\w.-]+)?[#＃](\d{{1,9}}\b|[０-９]{{1,9}})))", kAddress));
    std::vector<PullPiece> pieces;
    std::string_view whole;
    std::array<std::string_view, 3> repository;
    std::array<std::string_view, 3> number;
    auto rest = text;
    for (std::size_t count = 0;
         count < kMaxPieces && RE2::FindAndConsume(&rest, mention, &whole, &repository[0], &number[0],
                                                   &repository[1], &number[1], &repository[2], &number[2]);
         ++count) {
        using enum PullPiece::Form;
        const auto way = static_cast<std::size_t>(std::ranges::find_if_not(number, &std::string_view::empty) -
                                                  number.begin());
        const std::array forms{Link, Address, repository[2].empty() ? Short : Qualified};
        PullPiece piece{
            .pull = {.repository = std::string(repository.at(way))}, .form = forms.at(way), .text = whole};
        const bool in_other_address =
            before(text, whole).ends_with('/') || (piece.form == Short && follows_a_word(text, whole));
        if (absl::SimpleAtoi(tidied(number.at(way)), &piece.pull.number) && !in_other_address &&
            !lies_struck(text, whole)) {
            pieces.push_back(std::move(piece));
        }
    }
    return pieces;
}

std::optional<Tick> tick_in(Cell cell) {
    static const RE2 pattern(
        fmt::format(R"(( ?{}(?:[ 　]?[(（]? ?((\d{{4}})[/.／．－-](\d\d?)[/.／．－-](\d\d?))(?: ?[)）])?)?))",
                    kTickPattern));
    static const RE2 square_root(R"(√\(?[A-Za-z])");
    if (RE2::PartialMatch(cell, square_root)) return std::nullopt;
    Tick tick;
    std::optional<int> year;
    std::optional<int> month;
    std::optional<int> day;
    if (!RE2::PartialMatch(cell, pattern, &tick.text, &tick.date, &year, &month, &day)) {
        return std::nullopt;
    }
    if (year) {
        if (const auto date = std::chrono::year(*year) / *month / *day; date.ok()) tick.day = date;
    }
    return tick;
}

}  // namespace docent::campaign
