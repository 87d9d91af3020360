#include "checks/project/change.hpp"

#include <algorithm>

#include "checks/project/path_filter.hpp"

namespace docent::checks {

namespace {

/// One side of a hunk.
struct Side {
    int first;
    int count;

    [[nodiscard]] int last() const { return count == 0 ? first : first + count - 1; }
    [[nodiscard]] bool overlaps(LineRange lines) const {
        return count > 0 && lines.overlaps({first, last()});
    }
};

Side head_side(const Hunk& hunk) {
    return {hunk.head_first, hunk.head_count};
}
Side base_side(const Hunk& hunk) {
    return {hunk.base_first, hunk.base_count};
}

std::optional<int> carry_over(int line, const std::vector<Hunk>& hunks, Side (*from)(const Hunk&),
                              Side (*to)(const Hunk&)) {
    int shift = 0;
    for (const Hunk& hunk : hunks) {
        if (from(hunk).overlaps({line, line})) return std::nullopt;
        if (from(hunk).last() >= line) break;
        shift += to(hunk).count - from(hunk).count;
    }
    return line + shift;
}

}  // namespace

bool ChangedFile::wrote(LineRange lines) const {
    return !base ||
           std::ranges::any_of(hunks, [&](const Hunk& hunk) { return head_side(hunk).overlaps(lines); });
}

bool ChangedFile::touched(LineRange lines) const {
    return wrote(lines) || std::ranges::any_of(hunks, [&](const Hunk& hunk) {
               return hunk.head_count == 0 && lines.first <= hunk.head_first && hunk.head_first < lines.last;
           });
}

std::optional<int> ChangedFile::base_line(int head_line) const {
    return base ? carry_over(head_line, hunks, head_side, base_side) : std::nullopt;
}

std::optional<int> ChangedFile::head_line(int base_line) const {
    return base ? carry_over(base_line, hunks, base_side, head_side) : std::nullopt;
}

const Definition* ChangedFile::before(const Definition& definition) const {
    return base ? base->find(definition.key) : nullptr;
}

std::string ChangedFile::symbol(const Definition& definition) const {
    return definition.name.empty() ? module.dotted : module.dotted + "." + definition.name;
}

const ChangedFile* Change::find(std::string_view path) const {
    const std::vector<ChangedFile>& among = is_page(path) ? pages : files;
    const auto found = std::ranges::find(among, path, &ChangedFile::path);
    return found == among.end() ? nullptr : &*found;
}

}  // namespace docent::checks
