// /dismiss [REASON] in a finding's thread, and /dismiss PATH:LINE [RULE] [REASON] elsewhere.
#include <algorithm>
#include <ranges>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "checks/model/utf8.hpp"
#include "service/commands/table.hpp"
#include "service/review/posting.hpp"
#include "storage/campaign_records.hpp"
#include "storage/checks.hpp"

namespace docent::commands {
namespace {

using storage::FindingRecord;

constexpr std::size_t kMaxReasonBytes = 500;
constexpr std::size_t kMaxFormsShown = 10;

/// Takes `words` off the start of `text`, if they stand there whole.
bool take_words(std::string_view& text, std::string_view words) {
    if (text != words && !text.starts_with(fmt::format("{} ", words))) return false;
    text = absl::StripLeadingAsciiWhitespace(text.substr(words.size()));
    return true;
}

std::string place_of(const FindingRecord& record) {
    return fmt::format("{}:{}", record.path, record.line);
}

Reply drop_finding(storage::Transaction& transaction, const Invocation& invocation,
                   const FindingRecord& record, std::string_view reason) {
    if (record.dismissal) return {};
    if (record.status != storage::FindingStatus::Open) return refusal("commands.finding-gone");
    storage::save_dismissal(transaction, invocation.thread(), record, invocation.person,
                            checks::cut_between_characters(reason, kMaxReasonBytes));
    docent::review::withdraw_finding(transaction, invocation.thread(), record.id,
                                     invocation.configuration.languages);
    storage::request_check(transaction, invocation.thread());
    return {};
}

/// For the findings that have no thread: those outside the diff, and past the thirtieth.
Reply drop_named_finding(storage::Transaction& transaction, const Invocation& invocation) {
    auto open = storage::findings_of(transaction, invocation.thread());
    std::erase_if(open,
                  [](const FindingRecord& record) { return record.status != storage::FindingStatus::Open; });
    if (open.empty()) return refusal("commands.dismiss.none");

    std::vector<FindingRecord> there;
    std::string_view reason;
    for (const FindingRecord& record : open) {
        std::string_view rest = invocation.arguments;
        if (!take_words(rest, place_of(record))) continue;
        if (take_words(rest, record.rule)) return drop_finding(transaction, invocation, record, rest);
        there.push_back(record);
        reason = rest;
    }
    if (there.size() == 1) return drop_finding(transaction, invocation, there.front(), reason);
    std::vector<std::string> forms;
    for (const FindingRecord& record : (there.empty() ? open : there) | std::views::take(kMaxFormsShown))
        forms.push_back(fmt::format("/dismiss {} {}", place_of(record), record.rule));
    return refusal("commands.dismiss.which", {{"forms", storage::as_lines(forms)}});
}

}  // namespace

github::Result<Action> dismiss(const Invocation& invocation) {
    return [&invocation](storage::Transaction& transaction) {
        if (invocation.review_thread == 0) return drop_named_finding(transaction, invocation);
        const auto record = finding_of_thread(transaction, invocation);
        return record ? drop_finding(transaction, invocation, *record, invocation.arguments)
                      : refusal("commands.not-a-finding", {{"command", "/dismiss"}});
    };
}

}  // namespace docent::commands
