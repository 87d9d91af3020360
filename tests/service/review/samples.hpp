// Findings to lay out, word and follow.
#pragma once

#include <string>

#include <fmt/format.h>

#include "checks/model/report.hpp"

namespace docent::review::samples {

inline checks::Finding finding_at(int line, const std::string& path = "a.py") {
    return {.id = fmt::format("{}-{}", path, line),
            .rule = "wrong-output",
            .path = path,
            .lines = {.first = line, .last = line},
            .message = {.key = "source.unparsable", .args = {{"error", fmt::format("flaw {}", line)}}}};
}

inline checks::Finding with_fix(checks::Finding finding, checks::LineRange lines,
                                const std::string& replacement = "new\n") {
    finding.fix = {
        .edits = {{.path = finding.path, .lines = lines, .replacement = replacement, .original = "old\n"}}};
    return finding;
}

inline checks::Finding fixable_at(int line, const std::string& replacement = "new\n") {
    return with_fix(finding_at(line), {.first = line, .last = line}, replacement);
}

}  // namespace docent::review::samples
