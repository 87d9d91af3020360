#include "storage/dashboard.hpp"

#include <fmt/format.h>

#include "storage/campaign_records.hpp"
#include "storage/fix_commits.hpp"

namespace docent::storage {

namespace {

Counts counts_in(const std::vector<Row>& rows) {
    Counts counts;
    for (const Row& row : rows) counts.emplace(row[0].as<std::string>(), row[1].as<int>());
    return counts;
}

std::vector<int> blockers_of(const Transaction& transaction, Id repository_id, int number) {
    return transaction.list([](const Row& row) { return row[0].as<int>(); }, R"(
        SELECT b.blocker FROM blocked_pulls b
        LEFT JOIN pulls p ON (p.repository_id, p.number) = (b.repository_id, b.blocker)
        WHERE b.repository_id = ? AND b.number = ? AND coalesce(p.state, 'open') = 'open'
        ORDER BY b.blocker)",
                            repository_id, number);
}

std::vector<OpenFinding> open_findings_of(const Transaction& transaction, Id repository_id, int number) {
    const auto convert = [](const Row& row) {
        return OpenFinding{.rule = row[0],
                           .severity = row[1],
                           .path = row[2],
                           .line = row[3],
                           .head = row[4],
                           .comment_id = row[5],
                           .serialised = row[6]};
    };
    return transaction.list(convert, R"(
        SELECT rule, severity, path, line, seen_head, comment_id, finding FROM findings
        WHERE repository_id = ? AND number = ? AND status = 'open' ORDER BY path, line, rule)",
                            repository_id, number);
}

std::vector<std::string> unknown_among(const Transaction& transaction, Id repository_id,
                                       const std::string& campaign, std::vector<std::string> ids) {
    std::erase_if(ids, [&](const std::string& id) {
        return transaction
            .row("SELECT 1 FROM tasks WHERE repository_id = ? AND campaign = ? AND id = ?", repository_id,
                 campaign, id)
            .has_value();
    });
    return ids;
}

template <typename Value>
std::vector<PullSummary> summaries_where(const Transaction& transaction, Id repository_id,
                                         std::string_view condition, const Value& value) {
    const auto convert = [&](const Row& row) {
        const std::vector<std::string> tasks = lines_of(row[12].as<std::string>());
        return PullSummary{
            .number = row[0],
            .title = row[1],
            .author = row[2],
            .state = row[3],
            .draft = row[4],
            .updated_at = row[5],
            .waiting_since = row[6],
            .check = row[7],
            .check_asked = row[8],
            .approved = row[9],
            // docent's own commit does not answer a maintainer's request.
            .changes_requested =
                row[10].as<bool>() && only_fixed_since(transaction, {repository_id, row[0]},
                                                       row[13].as<std::string>(), row[14].as<std::string>()),
            .campaign = row[11],
            .tasks = tasks,
            .unknown_tasks = unknown_among(transaction, repository_id, row[11], tasks),
            .blockers = blockers_of(transaction, repository_id, row[0]),
            .findings = open_findings_of(transaction, repository_id, row[0])};
    };
    const std::string sql = fmt::format(R"(
        SELECT p.number, p.title, a.login, p.state, p.draft, p.updated_at, max(p.moved_at, p.verdict_at),
               iif(c.head = p.head, c.state, 'none'), c.number IS NOT NULL,
               p.verdict = 'approved', p.verdict = 'changes_requested',
               cp.campaign, cp.tasks, p.verdict_head, p.head
        FROM pulls p
        LEFT JOIN people a ON a.id = p.author_id
        LEFT JOIN checks c ON (c.repository_id, c.number) = (p.repository_id, p.number)
        LEFT JOIN campaign_pulls cp ON (cp.repository_id, cp.number) = (p.repository_id, p.number)
        WHERE p.repository_id = ? AND {} ORDER BY p.number DESC)",
                                        condition);
    return transaction.list(convert, sql, repository_id, value);
}

}  // namespace

std::vector<CampaignTotals> campaign_totals(const Transaction& transaction, Id repository_id) {
    const auto convert = [&](const Row& row) {
        const std::string id = row[0];
        const auto statuses = transaction.rows(R"(
            SELECT status, count(*) FROM tasks
            WHERE repository_id = ? AND campaign = ? AND NOT removed GROUP BY status)",
                                               repository_id, id);
        return CampaignTotals{.id = id,
                              .board_repository = row[1],
                              .board_issue = row[2],
                              .board_is_public = row[3],
                              .tasks = counts_in(statuses)};
    };
    return transaction.list(convert, R"(
        SELECT b.campaign, host.full_name, b.issue, host.active AND NOT host.private
        FROM boards b JOIN repositories host ON host.id = b.host_repository_id
        WHERE b.repository_id = ? ORDER BY b.campaign)",
                            repository_id);
}

std::vector<CampaignDay> burn_up(const Transaction& transaction, Id repository_id,
                                 const std::string& campaign) {
    const auto convert = [](const Row& row) {
        return CampaignDay{.day = row[0], .total = row[1], .done = row[2]};
    };
    // An adopted board may hold tasks that were done before docent first saw them.
    return transaction.list(convert, R"(
        WITH kept AS (SELECT status, added_at, iif(done_at > 0, done_at, added_at) AS done_at FROM tasks
                      WHERE repository_id = ? AND campaign = ? AND NOT removed),
             start AS (SELECT min(iif(status = 'done', min(added_at, done_at), added_at)) AS at,
                              min(added_at) AS adopted_at FROM kept),
             steps AS (SELECT iif(added_at = adopted_at, start.at,
                                  iif(status = 'done', min(added_at, done_at), added_at)) AS at,
                              1 AS added, 0 AS done FROM kept, start
                       UNION ALL SELECT done_at, 0, 1 FROM kept WHERE status = 'done')
        SELECT date(at / 1000, 'unixepoch') AS day, sum(sum(added)) OVER so_far, sum(sum(done)) OVER so_far
        FROM steps GROUP BY day WINDOW so_far AS (ORDER BY min(at)) ORDER BY day)",
                            repository_id, campaign);
}

ReportTotals report_totals(const Transaction& transaction, Id repository_id) {
    const auto periods =
        transaction.value<int>("SELECT count(*) FROM report_periods WHERE repository_id = ?", repository_id);
    const auto statuses = transaction.rows(R"(
        SELECT r.status, count(*) FROM report_periods p JOIN rosters r ON r.period_id = p.id
        WHERE p.repository_id = ? GROUP BY r.status)",
                                           repository_id);
    return {.periods = periods.value_or(0), .entries = counts_in(statuses)};
}

ReviewTotals review_totals(const Transaction& transaction, Id repository_id) {
    const auto rows = transaction.rows(
        "SELECT count(*), sum(reports) FROM checks WHERE repository_id = ? AND reports > 0", repository_id);
    return {.pulls = rows[0][0], .checks = rows[0][1]};
}

std::vector<RuleDismissal> latest_dismissals(const Transaction& transaction, Id repository_id,
                                             const std::string& rule, int most) {
    const auto convert = [](const Row& row) {
        return RuleDismissal{.pull = row[0], .by = row[1], .reason = row[2], .at = row[3]};
    };
    return transaction.list(convert, R"(
        SELECT number, login, reason, at FROM dismissals LEFT JOIN people ON people.id = person_id
        WHERE repository_id = ? AND rule = ? ORDER BY at DESC, number DESC LIMIT ?)",
                            repository_id, rule, most);
}

std::vector<RuleTotals> rule_totals(const Transaction& transaction, Id repository_id) {
    const auto convert = [](const Row& row) {
        return RuleTotals{
            .rule = row[0], .found = row[1], .fixed = row[2], .open = row[3], .dismissed = row[4]};
    };
    return transaction.list(convert, R"(
        SELECT f.rule, count(*) AS found, sum(f.status = 'fixed'), sum(f.status = 'open' AND p.state = 'open'),
               count(d.finding_id)
        FROM findings f LEFT JOIN pulls p USING (repository_id, number)
        LEFT JOIN dismissals d ON (d.repository_id, d.number, d.finding_id) = (f.repository_id, f.number, f.id)
        WHERE f.repository_id = ? GROUP BY f.rule ORDER BY found DESC, f.rule)",
                            repository_id);
}

std::string_view waits_for(const PullSummary& pull) {
    if (pull.draft || pull.changes_requested) return "author";
    if (pull.check == "held") return "maintainer";
    if (!pull.blockers.empty()) return "blocker";
    if (pull.check == "failure") return "author";
    if (pull.check_asked && pull.check != "success" && pull.check != "neutral") return "docent";
    return pull.approved ? "maintainer" : "reviewer";
}

std::optional<PullSummary> pull_summary(const Transaction& transaction, Thread pull) {
    std::vector<PullSummary> found =
        summaries_where(transaction, pull.repository_id, "p.number = ?", pull.number);
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<PullSummary> pull_summaries(const Transaction& transaction, Id repository_id,
                                        std::optional<Id> author) {
    return author ? summaries_where(transaction, repository_id, "p.author_id = ?", *author)
                  : summaries_where(transaction, repository_id, "p.state = ?", "open");
}

std::vector<Involvement> involvements_of(const Transaction& transaction, Id repository_id,
                                         const Person& person) {
    const auto convert = [](const Row& row) {
        return Involvement{.campaign = row[0], .task = row[1], .action = row[2], .as_claimant = row[3]};
    };
    // `detail` has the login of that day, so a claim from before a rename is known by its actor.
    return transaction.list(convert, R"(
        SELECT campaign, task, action, detail = ?3 COLLATE NOCASE OR action = 'claimed' FROM task_changes
        WHERE +repository_id = ?1 AND (actor_id = ?2 OR detail = ?3 COLLATE NOCASE) ORDER BY id)",
                            repository_id, person.id, person.login);
}

std::vector<Id> repositories_of_person(const Transaction& transaction, const Person& person) {
    return transaction.list([](const Row& row) { return row[0].as<Id>(); }, R"(
        SELECT repository_id FROM task_claimants WHERE person_id = ?1
        UNION SELECT repository_id FROM task_changes WHERE actor_id = ?1 OR detail = ?2 COLLATE NOCASE
        UNION SELECT repository_id FROM pulls WHERE author_id = ?1
        UNION SELECT p.repository_id FROM rosters r JOIN report_periods p ON p.id = r.period_id
              WHERE r.person_id = ?1)",
                            person.id, person.login);
}

}  // namespace docent::storage
