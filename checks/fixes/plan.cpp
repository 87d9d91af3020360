#include "checks/fixes/plan.hpp"

#include <algorithm>

namespace docent::checks::fixes {

namespace {

/// Edits this close become one, because only a single edit can be a one-click suggestion.
constexpr int kBridgedLines = 2;

/// Candidates that share one fix.
struct Group {
    std::vector<std::size_t> members;
    Proposal proposal;
    std::vector<Edit> edits;
};

/// Moves an insertion of whole lines to the end of the line above, where that line is the better anchor.
Splice anchored(Splice splice, const Text& text, LineRange finding) {
    const Position at = splice.span.begin;
    const bool inserts_lines =
        at == splice.span.end && at.column == 0 && at.line > 1 && splice.text.ends_with('\n');
    if (!inserts_lines || (at.line <= text.line_count() && at.line - 1 != finding.last)) return splice;
    const Position end_above = text.position(text.offset(at) - 1);
    splice.text.pop_back();
    return {{end_above, end_above}, "\n" + splice.text};
}

LineRange lines_of(const Splice& splice, const Text& text) {
    const auto [begin, end] = splice.span;
    const bool leaves_line_whole = splice.text.empty() ? begin.column == 0 : splice.text.ends_with('\n');
    const bool stops_before_line = end.column == 0 && end.line > begin.line && leaves_line_whole;
    const int last = std::min(stops_before_line ? end.line - 1 : end.line, std::max(text.line_count(), 1));
    return {std::min(begin.line, last), last};
}

Edit edit_of(const std::string& path, const Text& text, LineRange lines, std::span<const Splice> splices) {
    const Span whole = whole_lines(lines);
    Edit edit{.path = path, .lines = lines, .original = std::string(text.slice(whole))};
    Position at = whole.begin;
    for (const Splice& splice : splices) {
        edit.replacement.append(text.slice({at, splice.span.begin})).append(splice.text);
        at = splice.span.end;
    }
    edit.replacement += text.slice({at, whole.end});
    if (!edit.replacement.empty() && !edit.replacement.ends_with('\n')) edit.replacement += '\n';
    return edit;
}

/// Empty if two splices overlap.
std::vector<Edit> edits_of(const std::string& path, const Text& text, std::vector<Splice> splices) {
    std::ranges::stable_sort(splices, {}, &Splice::span);
    const auto collide = [](const Splice& one, const Splice& next) { return next.span.begin < one.span.end; };
    if (std::ranges::adjacent_find(splices, collide) != splices.end()) return {};
    std::vector<Edit> edits;
    for (auto first = splices.begin(); first != splices.end();) {
        LineRange lines = lines_of(*first, text);
        auto past = first + 1;
        for (; past != splices.end() && lines_of(*past, text).first <= lines.last + 1 + kBridgedLines;
             ++past) {
            lines.last = std::max(lines.last, lines_of(*past, text).last);
        }
        Edit edit = edit_of(path, text, lines, {first, past});
        if (edit.replacement != edit.original) edits.push_back(std::move(edit));
        first = past;
    }
    return edits;
}

bool clash(const Group& one, const Group& other) {
    return std::ranges::any_of(one.edits, [&](const Edit& mine) {
        return std::ranges::any_of(other.edits, [&](const Edit& theirs) {
            return mine.lines.overlaps(theirs.lines) && mine != theirs;
        });
    });
}

Group merged(Group earlier, const Group& later) {
    earlier.members.append_range(later.members);
    earlier.proposal.imports.append_range(later.proposal.imports);
    for (const Splice& splice : later.proposal.splices) {
        if (!std::ranges::contains(earlier.proposal.splices, splice))
            earlier.proposal.splices.push_back(splice);
    }
    return earlier;
}

}  // namespace

std::vector<std::optional<Fix>> plan(const std::string& path, const Module& module,
                                     const std::vector<Candidate>& candidates, ImportPolicy policy) {
    const Text& text = module.text();
    for (const Candidate& candidate : candidates) {
        policy.spared.insert_range(candidate.proposal->imports | std::views::transform(&NeededImport::name));
    }
    const auto realise = [&](Group& group) {
        std::vector<Splice> splices;
        for (const Splice& splice : import_splices(module, group.proposal, policy)) {
            splices.push_back(anchored(splice, text, {0, 0}));
        }
        splices.append_range(group.proposal.splices);
        group.edits = edits_of(path, text, std::move(splices));
    };
    std::vector<Group> groups;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        Group group{.members = {index}, .proposal = *candidates[index].proposal};
        for (Splice& splice : group.proposal.splices)
            splice = anchored(splice, text, candidates[index].finding);
        realise(group);
        std::set<std::size_t, std::greater<>> absorbed;
        // A merged group covers more lines, and may then meet one that it passed.
        for (std::size_t other = 0; other < groups.size() && !group.edits.empty(); ++other) {
            if (absorbed.contains(other) || !clash(group, groups[other])) continue;
            group = merged(groups[other], group);
            realise(group);
            absorbed.insert(std::exchange(other, -1));
        }
        if (group.edits.empty()) continue;
        for (const std::size_t other : absorbed)
            groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(other));
        groups.push_back(std::move(group));
    }
    std::vector<std::optional<Fix>> fixes(candidates.size());
    const bool uniform = text.is_uniform_utf8();
    for (const Group& group : groups) {
        // A suggestion on the first line would take the BOM with it.
        const bool one_click = uniform && !(text.has_bom() && group.edits.front().lines.first == 1);
        for (const std::size_t member : group.members) fixes[member] = Fix{group.edits, one_click};
    }
    return fixes;
}

}  // namespace docent::checks::fixes
