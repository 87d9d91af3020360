// /explain [RULE]
#include "service/commands/explain.hpp"

#include <algorithm>
#include <ranges>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "checks/engine/engine.hpp"
#include "embedded/rule_pages.hpp"
#include "service/commands/table.hpp"
#include "storage/campaign_records.hpp"

namespace docent::commands {
namespace {

/// The fenced blocks under the rule's heading.
std::string example_of(const std::string& rule) {
    static const RE2 kBlock(R"((?ms)^(```\w+\n.*?^```$))");
    std::string blocks;
    for (const std::string_view page : std::views::values(embedded::rule_pages())) {
        const std::size_t start = page.find("\n## " + rule + "\n");
        if (start == std::string_view::npos) continue;
        std::string_view section = page.substr(start, page.find("\n## ", start + 1) - start);
        for (std::string block; RE2::FindAndConsume(&section, kBlock, &block);) blocks += "\n\n" + block;
    }
    return blocks;
}

}  // namespace

Reply explanation_of(const std::string& rule, const messages::Languages& languages) {
    const std::map<std::string, std::string> args{{"rule", rule},
                                                  {"why", "explain.why." + rule},
                                                  {"way", "explain.way." + rule},
                                                  {"ignore", "/ignore " + rule}};
    return {.messages = {{"explain.rule", args}, {"explain.ways", args}},
            .appendix = messages::markdown({"explain.example"}, languages) + example_of(rule)};
}

github::Result<Action> explain(const Invocation& invocation) {
    return [&invocation](storage::Transaction& transaction) {
        const std::vector<std::string> known = checks::rule_names();
        std::string rule = absl::AsciiStrToLower(invocation.arguments);
        // In a thread, "/explain please" is about its finding too.
        if (const auto record = finding_of_thread(transaction, invocation);
            record && !std::ranges::contains(known, rule))
            rule = record->rule;
        return std::ranges::contains(known, rule)
                   ? explanation_of(rule, invocation.configuration.languages)
                   : refusal("explain.which", {{"rules", storage::as_lines(known)}});
    };
}

}  // namespace docent::commands
