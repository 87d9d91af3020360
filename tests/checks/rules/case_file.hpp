// Reads cases/RULE.cases. The format is described in docs/contributing.md.
#pragma once

#include <string>
#include <vector>

#include "tests/checks/harness/sample_review.hpp"

namespace docent::testing {

struct RuleCase {
    std::string name;
    Sample sample;
    std::vector<std::string> finds;                          ///< "[SEVERITY ]RULE: text on one of its lines"
    std::vector<std::pair<std::string, std::string>> fixed;  ///< A path, and lines it must hold afterwards.
    std::vector<std::string> says;
    std::vector<std::string> unchecked;
    bool no_fix = false;
};

/// Throws on a section that it does not know.
[[nodiscard]] std::vector<RuleCase> read_cases(const std::string& rule, std::string_view text);

}  // namespace docent::testing
