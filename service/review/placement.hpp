// Lays out one review: which findings get a comment, on which lines, and how each shows its fix.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/report.hpp"
#include "service/review/anchor.hpp"

namespace docent::review {

/// More would bury the discussion, and trip GitHub's limits on creating content.
inline constexpr std::size_t kMaxComments = 30;

/// What was decided when a comment was posted. It is stored, since later edits must keep to it.
struct Layout {
    /// A digest of the lines that its suggestion replaces; empty if it has none.
    std::string suggested_over;
    bool shares_fix = false;   ///< Another comment carries the same fix.
    std::string location;      ///< The finding's own, if the comment sits elsewhere.
    std::string explained_at;  ///< Where the same review explains the same flaw, if it does so earlier.
    bool own_details = false;  ///< That explanation names other things than this one would.
};

[[nodiscard]] std::string serialise(const Layout& layout);
[[nodiscard]] Layout read_layout(std::string_view text);

/// "pkg/a.py:12"
[[nodiscard]] std::string location_of(const checks::Finding& finding);

/// The edit that a comment with this layout can offer as a suggestion, or null.
[[nodiscard]] const checks::Edit* suggestion_of(const checks::Finding& finding, const Layout& layout);

struct PlacedComment {
    checks::Finding finding;
    LineRange lines;
    Layout layout;
};

struct ReviewPlan {
    std::vector<PlacedComment> comments;
    std::vector<checks::Finding> unanchored;  ///< Nothing of them is in the diff: for the review's body.
    std::size_t left_over = 0;                ///< Past kMaxComments, so only in the check run.
};

struct FileDiff {
    Hunks hunks;  ///< None if GitHub leaves the patch out.
    std::set<int> after_deletions;
};

/// By path.
using Diff = std::map<std::string, FileDiff>;

/// Errors are placed before notes. `offered` are the suggestions that earlier reviews still make: no line
/// gets a second one.
[[nodiscard]] ReviewPlan plan_review(std::vector<checks::Finding> findings, const Diff& diff,
                                     std::vector<checks::Edit> offered = {});

}  // namespace docent::review
