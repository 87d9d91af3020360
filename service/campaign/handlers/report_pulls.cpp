#include "service/campaign/handlers/report_pulls.hpp"

#include <algorithm>
#include <tuple>

#include <absl/strings/match.h>

#include "service/campaign/handlers/people.hpp"
#include "service/campaign/handlers/period_store.hpp"
#include "service/campaign/markdown/sections.hpp"
#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/campaign/reports/periods.hpp"
#include "service/github/readers.hpp"
#include "service/messages/messages.hpp"
#include "service/worker/outbox.hpp"
#include "storage/campaign_reports.hpp"
#include "webhooks/unicode.hpp"

namespace docent::campaign {
namespace {

using storage::PullStage;
using storage::ReportPull;
using webhooks::PullRequest;
using worker::Context;
using worker::Outcome;

struct ReportFile {
    std::string path;
    ReportName name;
};

/// The file most likely to be the report: named like one, else Markdown; new rather than changed; the latest.
std::optional<ReportFile> report_among(const std::vector<github::PullFile>& files) {
    std::optional<ReportFile> best;
    std::tuple<bool, bool, storage::Day> best_rank;
    for (const auto& file : files) {
        const auto name = read_report_name(file.path);
        if (file.status == "removed" || !(name.is_report || absl::EndsWithIgnoreCase(file.path, ".md")))
            continue;
        const std::tuple rank(name.is_report, file.status == "added",
                              name.days.value_or(storage::Days{}).last);
        if (best && rank <= best_rank) continue;
        best = {file.path, name};
        best_rank = rank;
    }
    return best;
}

ReportPull record_of(const PullRequest& pull, std::optional<storage::Days> days) {
    const auto ended = pull.merged() ? PullStage::Merged : PullStage::Closed;
    return {.number = pull.number,
            .author = person_of(pull.author),
            .days = days,
            .state = pull.open ? PullStage::Open : ended,
            .opened_at = pull.created_at};
}

/// By the title's dates, unless it has none or they fit no period while the file's do.
ReportPull dated(const PullRequest& pull, const ReportName& title, const std::optional<ReportFile>& file,
                 const Periods& periods) {
    auto by_title = record_of(pull, title.days);
    if (!file || !file->name.days) return by_title;
    auto by_file = record_of(pull, file->name.days);
    const bool file_is_better =
        !title.days || (period_of(by_title, periods) == nullptr && period_of(by_file, periods) != nullptr);
    return file_is_better ? by_file : by_title;
}

std::optional<checks::Message> flaw_in(const std::string& text, const std::string& path,
                                       std::vector<std::string> headings) {
    // UTF-16 without a byte order mark may be valid UTF-8, but for its zeros.
    if (!webhooks::is_utf8(text) || text.contains('\0'))
        return checks::Message{"reports.not-utf8", {{"path", path}}};
    std::erase_if(headings, [&](const std::string& heading) { return has_heading(text, heading); });
    if (headings.empty()) return std::nullopt;
    return checks::Message{"reports.headings-missing",
                           {{"path", path}, {"headings", storage::as_lines(headings)}}};
}

Outcome check_text(Context& context, const worker::Configuration& configuration, const PullRequest& pull,
                   const std::string& path) {
    const auto text = github::get_file(context.client, context.repository.full_name, path, pull.head.sha);
    if (!text && text.error().kind != github::Error::Kind::permanent) return std::unexpected(text.error());
    if (!text || !*text) return {};
    const auto flaw = flaw_in(**text, path, configuration.reports->headings);
    context.database.write([&](storage::Transaction& transaction) {
        worker::keep_comment(transaction,
                             {.thread = context.thread(pull.number),
                              .key = "report",
                              .body = flaw ? messages::markdown(*flaw, configuration.languages) : ""});
    });
    return {};
}

}  // namespace

Outcome follow_report_pull(Context& context, const worker::PullUpdate& update) {
    const auto& pull = update.pull;
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    const auto& reports = (*configuration)->reports;
    if (!reports) return {};
    const auto file = github::list_pull_files(context.client, context.repository.full_name, pull.number)
                          .transform(report_among);
    if (!file) return std::unexpected(file.error());

    const auto title = read_report_name(pull.title);
    const bool is_report =
        title.is_report || (!is_revert(pull.title) && *file && (*file)->name.is_report && (*file)->name.days);
    context.database.write([&](storage::Transaction& transaction) {
        if (!storage::forget_report_pull(transaction, context.thread(pull.number)) && !is_report) return;
        PeriodStore{context.services, context.repository.id, reports->timezone}.change(
            transaction, [&](const Periods& periods) {
                if (is_report)
                    storage::save_report_pull(transaction, context.repository.id,
                                              dated(pull, title, *file, periods));
            });
    });
    if (!is_report || !*file || !pull.open) return {};
    // With no headings to look for, a report may as well be a PDF.
    if (reports->headings.empty() && !absl::EndsWithIgnoreCase((*file)->path, ".md")) return {};
    return check_text(context, **configuration, pull, (*file)->path);
}

}  // namespace docent::campaign
