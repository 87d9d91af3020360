#include "service/campaign/tasks/remarks.hpp"

#include <algorithm>

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <re2/re2.h>

#include "checks/model/goal.hpp"
#include "service/campaign/markdown/sections.hpp"
#include "service/campaign/notation/tidied.hpp"
#include "service/campaign/notation/title.hpp"

namespace docent::campaign {
namespace {

using checks::Message;
using storage::as_lines;

/// How many names a remark lists; its count tells of the rest.
constexpr std::size_t kMaxListed = 15;

std::string first_few(std::vector<std::string> names) {
    if (names.size() > kMaxListed) {
        names.resize(kMaxListed);
        names.emplace_back("…");
    }
    return as_lines(names);
}

bool is_about(const Task& task, std::string_view file) {
    return std::ranges::any_of(task.paths, [&](const std::string& path) { return covers(path, file); });
}

bool touches(const PullFacts& facts, const Task& task) {
    return !facts.files ||
           std::ranges::any_of(*facts.files, [&](const std::string& file) { return is_about(task, file); });
}

/// Only the later of two pull requests is told, and one person's parts are no rivals.
std::vector<std::string> earlier_rivals(const Task& task, const storage::CampaignPull& pull) {
    std::vector<std::string> rivals;
    for (const auto& other : task.pulls) {
        const bool parts = other.author == pull.author && (other.partial || pull.partial);
        if (storage::is_open(other.state) && other.counts() && other.ref.number < pull.number && !parts) {
            rivals.push_back(std::to_string(other.ref.number));
        }
    }
    return rivals;
}

void remark_on_standing(const PullFacts& facts, const Task& task, const config::Campaign& campaign,
                        std::vector<Message>& remarks) {
    if (task.status() == TaskStatus::Done) {
        remarks.push_back({"campaign.pull.done", {{"task", task.id}}});
        return;
    }
    if (campaign.exclusive && !task.claims.empty() &&
        !std::ranges::contains(task.claims, facts.pull.author, &storage::Claim::person)) {
        std::vector<std::string> holders;
        holders.reserve(task.claims.size());
        for (const auto& claim : task.claims) holders.push_back(claim.person.login);
        remarks.push_back({"campaign.pull.held", {{"task", task.id}, {"holders", as_lines(holders)}}});
    }
    if (const auto rivals = earlier_rivals(task, facts.pull); !rivals.empty()) {
        remarks.push_back({"campaign.pull.rival", {{"task", task.id}, {"pulls", as_lines(rivals)}}});
    }
}

void remark_on_files(const PullFacts& facts, const Task& task, config::Goal goal,
                     std::vector<Message>& remarks) {
    if (!task.paths.empty() && !touches(facts, task)) {
        remarks.push_back(
            {"campaign.pull.misses-file", {{"task", task.id}, {"paths", first_few(task.paths)}}});
        return;
    }
    if (facts.pull.partial) return;
    const char* key = goal == config::Goal::Annotations ? "campaign.pull.unannotated"
                      : goal == config::Goal::Examples  ? "campaign.pull.unconverted"
                                                        : "campaign.pull.without-example";
    for (const auto& file : facts.progress) {
        const auto left = checks::left_in(file, goal);
        if (left.empty() || !is_about(task, file.path)) continue;
        Message remark{
            key, {{"path", file.path}, {"count", std::to_string(left.size())}, {"names", first_few(left)}}};
        if (!std::ranges::contains(remarks, remark)) remarks.push_back(std::move(remark));
    }
}

/// The board is the list of what a folder holds for this campaign.
void remark_on_folders(const PullFacts& facts, const Ledger& ledger, std::vector<Message>& remarks) {
    for (const auto& folder : folders_in_title(facts.pull.title)) {
        std::vector<std::string> left_out;
        for (const auto* task : ledger.standing()) {
            const bool inside = std::ranges::any_of(
                task->paths, [&](const std::string& path) { return covers(folder, path); });
            if (inside && task->status() < TaskStatus::Deferred && !touches(facts, *task))
                left_out.push_back(task->paths.front());
        }
        if (!left_out.empty()) {
            remarks.push_back({"campaign.pull.part-of-folder",
                               {{"folder", folder + "/*"}, {"paths", first_few(left_out)}}});
        }
    }
}

std::vector<std::string> values_not_allowed(std::string_view text, const std::vector<std::string>& allowed) {
    std::vector<std::string> wrong;
    for (const auto line : absl::StrSplit(text, '\n')) {
        const auto values = tidied(line);
        for (auto value : absl::StrSplit(absl::StripPrefix(values, "- "), ',', absl::SkipWhitespace())) {
            value = absl::StripAsciiWhitespace(value);
            const bool known = std::ranges::any_of(
                allowed, [&](const std::string& each) { return tidied_lower(each) == tidied_lower(value); });
            if (!known) wrong.emplace_back(value);
            if (wrong.size() > kMaxListed) return wrong;
        }
    }
    return wrong;
}

bool links_issue(const PullFacts& facts, const config::Campaign& campaign) {
    const bool sibling = !campaign.issue_repository.empty();
    const RE2 link(fmt::format(R"((?i)(?:{0}(?:#|/issues/){1}){2}\b)",
                               RE2::QuoteMeta(sibling ? campaign.issue_repository : facts.repository),
                               sibling ? "" : R"(|(?:^|\W)(?:#|GH-))", campaign.issue));
    return RE2::PartialMatch(without_comments(facts.description), link);
}

}  // namespace

std::vector<Message> task_remarks(const PullFacts& facts, const Ledger& ledger,
                                  const config::Campaign& campaign) {
    std::vector<Message> remarks;
    std::vector<std::string> unknown;
    for (const auto& id : facts.pull.tasks) {
        const auto* task = ledger.find(id);
        if (task == nullptr) {
            unknown.push_back(id);
            continue;
        }
        remark_on_standing(facts, *task, campaign, remarks);
        remark_on_files(facts, *task, campaign.goal, remarks);
    }
    if (!unknown.empty()) {
        remarks.insert(
            remarks.begin(),
            {"campaign.pull.unknown", {{"tasks", first_few(unknown)}, {"issue", tracking_issue(campaign)}}});
    }
    if (!facts.pull.over_cap.empty()) {
        remarks.insert(remarks.begin(), {"campaign.pull.over-cap",
                                         {{"tasks", first_few(facts.pull.over_cap)},
                                          {"most", std::to_string(campaign.max_claims)}}});
    }
    if (!facts.pull.partial) remark_on_folders(facts, ledger, remarks);
    return remarks;
}

WorkLeft work_left(const std::vector<checks::FileProgress>& progress,
                   const std::vector<storage::WatchedFile>& audited, const Ledger& ledger,
                   const std::vector<std::string>& ids, config::Goal goal) {
    std::map<std::string, std::size_t> counts;
    for (const storage::WatchedFile& file : audited) {
        if (file.in_library)
            counts[file.path] = goal == config::Goal::Annotations   ? file.unannotated
                                : goal == config::Goal::Examples    ? file.unconverted
                                : goal == config::Goal::NewExamples ? file.without_example
                                                                    : 0;
    }
    for (const auto& file : progress) {
        // A stub stands for its module.
        if (file.path.ends_with(".pyi")) counts.erase(file.path.substr(0, file.path.size() - 1));
    }
    for (const auto& file : progress) counts[file.path] = checks::left_in(file, goal).size();
    WorkLeft left;
    for (const auto& [path, count] : counts) {
        bool counted = false;
        for (const auto& id : ids) {
            const auto* task = ledger.find(id);
            if (count == 0 || task == nullptr || !is_about(*task, path)) continue;
            if (!std::ranges::contains(left.tasks, id)) left.tasks.push_back(id);
            counted = true;
        }
        if (counted) left.count += count;
    }
    return left;
}

std::vector<Message> description_remarks(const PullFacts& facts, const config::Campaign& campaign) {
    std::vector<Message> remarks;
    for (const auto& [heading, values] : campaign.sections) {
        const auto text = section_of(facts.description, heading).value_or("");
        Message remark{.args = {{"heading", heading}, {"values", as_lines(values)}}};
        if (text.empty()) {
            remark.key = values.empty() ? "campaign.pull.no-section" : "campaign.pull.no-value";
        } else if (const auto wrong = values_not_allowed(text, values); !values.empty() && !wrong.empty()) {
            remark.key = "campaign.pull.wrong-value";
            remark.args["wrong"] = first_few(wrong);
        }
        if (!remark.key.empty()) remarks.push_back(std::move(remark));
    }
    if (campaign.link_issue && !links_issue(facts, campaign)) {
        remarks.push_back({"campaign.pull.no-link",
                           {{"link", fmt::format("{}#{}", campaign.issue_repository, campaign.issue)}}});
    }
    return remarks;
}

bool covers(std::string_view path, std::string_view file) {
    if (file.ends_with(".pyi") && covers(path, file.substr(0, file.size() - 1))) return true;
    const auto wanted = absl::StrCat("/", absl::StripSuffix(path, "/"));
    const auto given = absl::StrCat("/", file);
    if (path.contains('*')) return fnmatch(("*" + wanted).c_str(), given.c_str(), 0) == 0;
    // The board may also spell more of the path than the repository has: "Paddle/python/x.py".
    return given.ends_with(wanted) || given.contains(wanted + "/") ||
           (file.contains('/') && wanted.ends_with(given));
}

std::string tracking_issue(const config::Campaign& campaign) {
    if (campaign.issue_repository.empty()) return std::to_string(campaign.issue);
    return fmt::format("{}#{}", campaign.issue_repository, campaign.issue);
}

}  // namespace docent::campaign
