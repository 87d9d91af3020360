// Words findings as Markdown: inline comments, a review's body, and the entries of a check run.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "checks/model/report.hpp"
#include "service/messages/messages.hpp"
#include "service/review/placement.hpp"
#include "storage/findings.hpp"

namespace docent::review {

using messages::Languages;

/// The key of the marker that ends a finding's comment.
[[nodiscard]] std::string comment_key(const std::string& finding_id);

/// The inline comment of an open finding, with its marker.
[[nodiscard]] std::string comment_body(const checks::Finding& finding, const Layout& layout,
                                       const Languages& languages);

/// What a posted comment should say now. Once its finding is gone it says why, and offers no fix.
[[nodiscard]] std::string comment_body(const storage::FindingRecord& record, const Languages& languages);

/// Without a marker.
[[nodiscard]] std::string review_body(const ReviewPlan& plan, const Languages& languages);

/// Findings with their places and fixes, within `budget` bytes. When that is too little, the later ones get
/// one line each, and those that still do not fit are counted.
[[nodiscard]] std::string findings_list(const std::vector<checks::Finding>& findings,
                                        const Languages& languages, std::size_t budget);

/// As many `lines` as fit in `budget` bytes, and then the number of the rest.
[[nodiscard]] std::string lines_within(const std::vector<std::string>& lines, const Languages& languages,
                                       std::size_t budget, const char* rest = "review.not_shown");

/// An example can print far more than a comment holds.
[[nodiscard]] checks::Message with_short_excerpts(checks::Message message);

/// The parts that are not empty, with a blank line between them.
[[nodiscard]] std::string paragraphs(std::vector<std::string> parts);

}  // namespace docent::review
