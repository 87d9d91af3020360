#include "checks/typing/comparison.hpp"

#include <algorithm>
#include <map>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace docent::checks::typing {

namespace {

/// An error with what may identify it in the other version.
struct Sighting {
    std::string path;  ///< At the head.
    std::string code;
    std::string message;
    std::string pattern;
    std::string statement;        ///< The text of its line.
    std::string definition;       ///< The key of the one it is in.
    std::string place;            ///< Its line at the head if that is unchanged, else its hunk.
    bool changed = false;         ///< Its line is not in the other version.
    Diagnostic* error = nullptr;  ///< Null in the base.
};

using Key = std::vector<std::string>;

/// The ways in which two errors can be the same one, the surest first. An empty key matches nothing.
constexpr Key (*kLikenesses[])(const Sighting&) = {
    [](const Sighting& seen) { return Key{seen.path, seen.place, seen.message}; },
    [](const Sighting& seen) { return seen.changed ? Key{} : Key{seen.path, seen.place}; },
    [](const Sighting& seen) { return Key{seen.path, seen.definition, seen.statement}; },
    [](const Sighting& seen) { return seen.changed ? Key{seen.statement} : Key{}; },
    [](const Sighting& seen) { return seen.changed ? Key{seen.path, seen.definition, seen.message} : Key{}; },
    [](const Sighting& seen) { return seen.changed ? Key{seen.path, seen.place, seen.pattern} : Key{}; },
    [](const Sighting& seen) { return seen.changed ? Key{seen.path, seen.definition, seen.pattern} : Key{}; },
};

Sighting sighting(const ChangedFile& file, const Diagnostic& error, bool at_head) {
    const Module& module = at_head ? *file.head : *file.base;
    const int line = error.span.begin.line;
    const auto hunk = std::ranges::find_if(file.hunks, [&](const Hunk& each) {
        const int first = at_head ? each.head_first : each.base_first;
        return first <= line && line < first + (at_head ? each.head_count : each.base_count);
    });
    const bool changed = !file.head || !file.base || hunk != file.hunks.end();
    return {.path = file.path,
            .code = error.code,
            .message = error.gist(),
            .pattern = error.pattern(),
            .statement = std::string(absl::StripAsciiWhitespace(module.text().line(line))),
            .definition = module.definition_at(line).key,
            .place = changed ? fmt::format("hunk {}", hunk - file.hunks.begin())
                             : std::to_string(at_head ? line : file.head_line(line).value_or(0)),
            .changed = changed};
}

void pair_off(std::vector<Sighting>& head, std::vector<Sighting>& base, Key (*likeness)(const Sighting&)) {
    std::map<std::pair<std::string, Key>, std::vector<Sighting>> unpaired;
    for (Sighting& seen : base) unpaired[{seen.code, likeness(seen)}].push_back(std::move(seen));
    std::erase_if(head, [&](const Sighting& seen) {
        const auto alike = unpaired.find({seen.code, likeness(seen)});
        if (alike == unpaired.end() || alike->first.second.empty() || alike->second.empty()) return false;
        alike->second.pop_back();
        seen.error->is_new = false;
        return true;
    });
    base = unpaired | std::views::values | std::views::join | std::ranges::to<std::vector>();
}

}  // namespace

void mark_old_errors(const std::vector<ErrorPair>& files) {
    std::vector<Sighting> head;
    std::vector<Sighting> base;
    for (const ErrorPair& pair : files) {
        for (const Diagnostic& error : pair.base) base.push_back(sighting(*pair.file, error, false));
        if (pair.head == nullptr) continue;
        for (Diagnostic& error : *pair.head)
            head.emplace_back(sighting(*pair.file, error, true)).error = &error;
    }
    for (const auto likeness : kLikenesses) pair_off(head, base, likeness);
}

void mark_old_errors(std::vector<Diagnostic>& head, std::vector<Diagnostic> base) {
    for (Diagnostic& error : head) {
        const auto same = std::ranges::find_if(base, [&](const Diagnostic& old) {
            return old.span.begin == error.span.begin && old.code == error.code;
        });
        error.is_new = same == base.end();
        if (!error.is_new) base.erase(same);
    }
}

}  // namespace docent::checks::typing
