#include "service/campaign/notation/task_ids.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <re2/re2.h>

namespace docent::campaign {
namespace {

/// What a number too long for an `int` reads as.
constexpr int kHuge = std::numeric_limits<int>::max();
constexpr int kEarliestYear = 1990;
/// Every pattern here is decided within this many bytes, which keeps each step's cost constant.
constexpr std::size_t kLookAhead = 64;

struct Id {
    char letter = 0;
    int number = 0;
    bool dashed = false;
};

void add_once(std::vector<std::string>& ids, std::string id) {
    if (!std::ranges::contains(ids, id)) ids.push_back(std::move(id));
}

template <typename... Groups>
bool take(std::string_view& text, const RE2& pattern, Groups*... groups) {
    auto ahead = text.substr(0, kLookAhead);
    const auto before = ahead.size();
    if (!RE2::Consume(&ahead, pattern, groups...)) return false;
    text.remove_prefix(before - ahead.size());
    return true;
}

bool starts_with(std::string_view text, const RE2& pattern) {
    return take(text, pattern);
}

std::optional<Id> take_id(std::string_view& text) {
    static const RE2 id(R"((?:(?:no|task|任务|赛题|题目|序号|第)[.: ]{0,3})?(?:([a-z])( ?- ?|_)?)?(\d+))");
    static const RE2 goes_on(R"([a-z0-9%]|\.\d)");
    static const RE2 next_number(R"(no\.? ?\d|and\b)");
    static const RE2 ordinal("号|题");
    auto rest = text;
    std::string_view letter;
    std::string_view dash;
    std::string_view digits;
    if (!take(rest, id, &letter, &dash, &digits)) return std::nullopt;
    if (starts_with(rest, goes_on) && !starts_with(rest, next_number)) return std::nullopt;
    take(rest, ordinal);
    text = rest;
    int number = 0;
    if (!absl::SimpleAtoi(digits, &number)) number = kHuge;
    return Id{.letter = letter.empty() ? '\0' : letter.front(), .number = number, .dashed = !dash.empty()};
}

/// One id, or a range of them.
struct Item {
    Id first;
    Id last;
    bool pair = false;           ///< Written as "2-1".
    std::optional<int> through;  ///< The 4 of "2-1~2-4".
};

/// With `hashed`, each id may have a "#" before it.
std::optional<Item> take_item(std::string_view& text, bool hashed = false) {
    const auto take_one = [&](std::string_view& from) {
        auto rest = hashed ? absl::StripPrefix(from, "#") : from;
        const auto id = take_id(rest);
        if (id) from = rest;
        return id;
    };
    static const RE2 through(" ?(?:-{1,2}|~|至|到) ?");
    const auto first = take_one(text);
    if (!first) return std::nullopt;
    auto rest = text;
    const auto last = take(rest, through) ? take_one(rest) : std::nullopt;
    // "7 - 3 files" is no range, and "7-9 docs" is one.
    if (!last || (text.starts_with(' ') && starts_with_unit(rest))) return Item{*first, *first};
    static const RE2 second_number(R"(-\d)");
    static const RE2 last_pair(R"( ?(?:~|至|到) ?(\d{1,9})-(\d{1,9}))");
    Item item{.first = *first, .last = *last, .pair = first->letter == 0 && starts_with(text, second_number)};
    text = rest;
    int group = 0;
    if (int number = 0; item.pair && take(rest, last_pair, &group, &number)) {
        item.through = group == first->number ? number : -1;
        text = rest;
    }
    return item;
}

void add_pairs(const Item& item, IdList& list) {
    const int steps = item.through.value_or(item.last.number) - item.last.number;
    if (steps < 0 || steps >= kMaxRange || item.last.number == kHuge || list.paired.size() > kMaxIds) {
        list.paired_refused = true;
        return;
    }
    for (int step = 0; step <= steps; ++step)
        add_once(list.paired, fmt::format("{}-{}", item.first.number, item.last.number + step));
}

void expand(Item item, char inherited, IdList& list) {
    const char letter = item.first.letter != 0 ? item.first.letter : inherited;
    const bool pair = item.pair && letter == 0;
    if (pair) add_pairs(item, list);
    const bool same_letter = item.last.letter == 0 || item.last.letter == letter;
    const int steps = item.last.number - item.first.number;
    if (!same_letter || steps < 0 || steps >= kMaxRange || item.last.number == kHuge || item.through) {
        list.refused = true;
        list.paired_refused = list.paired_refused || !pair;
        return;
    }
    for (int step = 0; step <= steps && list.added <= kMaxIds; ++step) {
        const auto id = task_id(letter, item.first.number + step);
        list.add(id);
        if (!pair) add_once(list.paired, id);
    }
}

/// With the spaces around it; nothing if there is none.
std::optional<std::string_view> take_separator(std::string_view& text) {
    static const RE2 separator(R"(( ?(?:(?:[,/&+;]|and\b|和|与|及) ?)+| ))");
    static const RE2 repeated(R"(no\.? ?\d)");
    std::string_view found;
    if (take(text, separator, &found)) return found;
    return starts_with(text, repeated) ? std::optional<std::string_view>(",") : std::nullopt;
}

/// "A-[1-3]", "F[1,4]". Returns the letter, or 0 if `text` starts with no such group.
char take_lettered_group(std::string_view& text, IdList& list) {
    static const RE2 opening(R"(([a-z]) ?-? ?[\[(])");
    static const RE2 closing(R"([\])])");
    auto rest = text;
    std::string_view letter;
    if (!take(rest, opening, &letter)) return 0;
    std::vector<Item> items;
    while (const auto item = take_item(rest)) {
        items.push_back(*item);
        if (!take_separator(rest)) break;
    }
    if (items.empty() || !take(rest, closing)) return 0;
    for (const auto& item : items) expand(item, letter.front(), list);
    text = rest;
    return letter.front();
}

/// Whether what looks like the next item is the start of a sentence: "0-size", "3 files", "L2 loss", "2024".
bool is_prose(const Item& item, std::string_view separator, const Id& previous, std::string_view rest) {
    static const RE2 compound("-[a-z]|_");
    static const RE2 part("-part");
    if (item.first.dashed) return false;
    if (starts_with(rest, compound) && !starts_with(rest, part)) return true;
    // "56,57 docs" is a list, and "56, 3 docs" is not.
    if (starts_with_unit(rest) && (separator.contains(' ') || !rest.starts_with(' '))) return true;
    if (separator != " ") return false;
    return item.first.letter != 0 ? previous.letter == 0
                                  : item.first.number >= kEarliestYear && previous.number < 1000;
}

}  // namespace

void IdList::add(std::string id) {
    if (++added > kMaxIds) {
        refused = paired_refused = true;
    } else {
        add_once(ids, std::move(id));
    }
}

void IdList::add(const IdList& other) {
    for (const auto& id : other.ids) add(id);
    for (const auto& id : other.paired) add_once(paired, id);
    refused = refused || other.refused;
    paired_refused = paired_refused || other.paired_refused || paired.size() > kMaxIds;
}

void IdList::remove(const IdList& other) {
    std::erase_if(ids, [&](const auto& id) { return std::ranges::contains(other.ids, id); });
    std::erase_if(paired, [&](const auto& id) { return std::ranges::contains(other.paired, id); });
}

std::vector<std::string> IdList::spelt() const {
    return paired_refused ? std::vector<std::string>() : paired;
}

bool is_paired(std::string_view id) {
    return id.contains('-') && absl::ascii_isdigit(static_cast<unsigned char>(id.front()));
}

std::string task_id(char letter, int number) {
    if (letter == 0) return std::to_string(number);
    return fmt::format("{}-{}", absl::ascii_toupper(static_cast<unsigned char>(letter)), number);
}

bool starts_with_unit(std::string_view text) {
    static const RE2 unit(
        R"( ?(?:(?:more|new|files?|apis|ops|operators|functions|modules|tests|examples|samples|docs|days|weeks|bits?)\b)"
        R"(|个|篇|份|天|届|年)|处|周|期|次|月|人|位|名|批)");
    return starts_with(text, unit);
}

IdList take_ids(std::string_view& text, Hashes hashes) {
    IdList list;
    std::optional<Id> previous;
    // In "12 #345" the second is a pull request.
    const bool hashed = hashes == Hashes::Allowed && text.starts_with('#');
    while (list.added <= kMaxIds) {
        auto rest = text;
        const auto separator = previous ? take_separator(rest) : "";
        if (!separator) return list;
        if (const char letter = take_lettered_group(rest, list)) {
            previous = Id{.letter = letter};
        } else {
            auto item = take_item(rest, hashed);
            if (!item || (previous && is_prose(*item, *separator, *previous, rest))) return list;
            if (separator->contains('/') && item->first.letter == 0) item->first.letter = previous->letter;
            expand(*item, 0, list);
            previous = item->first;
        }
        text = rest;
    }
    return {.refused = true, .paired_refused = true};
}

NamedIds take_named_ids(std::string_view& text) {
    static const RE2 named(R"(([a-z0-9][\w.-]*) ?: ?)");
    static const RE2 not_a_campaign(R"((?:no|task)\.?|(?:no\.?|[a-z]-?)?[\d-]+)");
    auto rest = text;
    std::string campaign;
    if (!RE2::Consume(&rest, named, &campaign) || RE2::FullMatch(campaign, not_a_campaign)) {
        return {.list = take_ids(text, Hashes::Allowed)};
    }
    NamedIds found{.campaign = campaign, .list = take_ids(rest, Hashes::Allowed)};
    if (found.list.empty()) return {};
    text = rest;
    // "typing:A-1, typing:A-2" is one list.
    while (take_separator(rest) && RE2::Consume(&rest, named, &campaign) && campaign == found.campaign &&
           !found.list.paired_refused) {
        found.list.add(take_ids(rest, Hashes::Allowed));
        text = rest;
    }
    return found;
}

}  // namespace docent::campaign
