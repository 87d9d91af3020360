#include "checks/system/git/formats.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

namespace docent::checks::git {

namespace {

/// In the order of Entry::Kind.
constexpr std::array<std::string_view, 4> kModes{"100644", "100755", "120000", "160000"};

std::optional<Entry> entry_of(std::string_view mode, std::string_view id, std::string_view path) {
    if (mode == "000000") return std::nullopt;
    Entry entry{.path = std::string(path)};
    if (id.find_first_not_of('0') != std::string_view::npos) entry.id = id;
    if (const auto* known = std::ranges::find(kModes, mode); known != kModes.end()) {
        entry.kind = static_cast<Entry::Kind>(known - kModes.begin());
    }
    return entry;
}

}  // namespace

bool is_safe_path(std::string_view path) {
    const std::vector<std::string_view> names = absl::StrSplit(path, '/');
    return std::ranges::none_of(names, [](std::string_view name) {
        return name.empty() || name == "." || name == ".." || absl::EqualsIgnoreCase(name, ".git");
    });
}

std::vector<Entry> parse_tree(std::string_view listing) {
    std::vector<Entry> entries;
    // 100644 blob ID<tab>PATH
    for (const std::string_view record : absl::StrSplit(listing, '\0', absl::SkipEmpty())) {
        const std::string_view fields = record.substr(0, record.find('\t'));
        const std::string_view path = record.substr(std::min(record.size(), fields.size() + 1));
        auto entry = entry_of(fields.substr(0, fields.find(' ')), fields.substr(fields.rfind(' ') + 1), path);
        if (entry && is_safe_path(path)) entries.push_back(std::move(*entry));
    }
    return entries;
}

std::string format_tree(const std::vector<Entry>& entries) {
    std::string listing;
    for (const Entry& entry : entries) {
        listing += fmt::format("{} blob {}\t{}{}", kModes.at(std::to_underlying(entry.kind)), entry.id,
                               entry.path, '\0');
    }
    return listing;
}

std::vector<Difference> parse_raw_diff(std::string_view diff) {
    // :MODE MODE ID ID STATUS, then a record with the path, and for a rename one with the new path.
    const std::vector<std::string_view> records = absl::StrSplit(diff, '\0', absl::SkipEmpty());
    std::vector<Difference> differences;
    for (std::size_t at = 0; at + 1 < records.size();) {
        const std::vector<std::string_view> fields = absl::StrSplit(records[at++].substr(1), ' ');
        if (fields.size() != 5) break;
        const std::string_view old_path = records[at++];
        const bool renamed = fields[4].starts_with('R') && at < records.size();
        differences.push_back({.before = entry_of(fields[0], fields[2], old_path),
                               .after = entry_of(fields[1], fields[3], renamed ? records[at++] : old_path)});
    }
    return differences;
}

void BlobStream::feed(std::string_view piece) {
    while (!piece.empty()) piece = body_left_ == 0 ? feed_header(piece) : feed_body(piece);
}

std::string_view BlobStream::feed_header(std::string_view piece) {
    const std::size_t end = piece.find('\n');
    pending_.append(piece.substr(0, end));
    if (end == std::string_view::npos) return {};

    static const RE2 kPresent(R"([0-9a-f]+ (\w+) (\d+))");
    std::string type;
    std::uint64_t size = 0;
    if (RE2::FullMatch(pending_, kPresent, &type, &size)) {
        wanted_ = type == "blob" && size <= kMaxFileBytes;
        body_left_ = size + 1;  // A newline follows each object.
    } else {
        ++index_;
    }
    pending_.clear();
    return piece.substr(end + 1);
}

std::string_view BlobStream::feed_body(std::string_view piece) {
    const std::string_view body = piece.substr(0, body_left_);
    if (wanted_) pending_.append(body);
    body_left_ -= body.size();
    if (body_left_ == 0) {
        if (wanted_) take_(index_, std::string_view(pending_).substr(0, pending_.size() - 1));
        ++index_;
        pending_.clear();
    }
    return piece.substr(body.size());
}

}  // namespace docent::checks::git
