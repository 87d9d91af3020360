#include "service/dashboard/view.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "checks/model/digest.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::dashboard {

std::optional<Audience> audience_of(std::string_view authorization, const config::ServerSettings& settings) {
    constexpr std::string_view kScheme = "Bearer ";
    if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return Audience::Public;
    const std::string_view token = absl::StripAsciiWhitespace(authorization.substr(kScheme.size()));
    // How long it takes to compare two digests tells nothing about the token.
    const bool right =
        !token.empty() && checks::digest({token}) == checks::digest({settings.dashboard_token});
    return right ? std::optional(Audience::TokenHolder) : std::nullopt;
}

bool View::shows(const storage::Repository& repository) const {
    return !repository.is_private || audience_ == Audience::TokenHolder;
}

bool View::shows(const storage::CampaignTotals& campaign) const {
    return campaign.board_is_public || audience_ == Audience::TokenHolder;
}

std::vector<storage::Repository> View::repositories() const {
    std::vector<storage::Repository> all = storage::active_repositories(transaction);
    std::erase_if(all, [&](const storage::Repository& repository) { return !shows(repository); });
    std::ranges::sort(all, {},
                      [](const auto& repository) { return absl::AsciiStrToLower(repository.full_name); });
    return all;
}

std::optional<storage::Repository> View::repository(std::string_view full_name) const {
    auto found = storage::find_repository_named(transaction, full_name);
    return found && shows(*found) ? found : std::nullopt;
}

std::vector<storage::CampaignTotals> View::campaigns(const storage::Repository& repository) const {
    std::vector<storage::CampaignTotals> all = storage::campaign_totals(transaction, repository.id);
    std::erase_if(all, [&](const storage::CampaignTotals& campaign) { return !shows(campaign); });
    return all;
}

std::vector<storage::Task> View::tasks(const storage::Repository& repository) const {
    std::vector<storage::Task> tasks;
    for (const storage::CampaignTotals& campaign : campaigns(repository)) {
        for (storage::Task& task : storage::tasks_of(transaction, repository.id, campaign.id)) {
            if (!task.removed) tasks.push_back(std::move(task));
        }
    }
    return tasks;
}

std::vector<storage::PullSummary> View::pulls(const storage::Repository& repository,
                                              std::optional<storage::Id> author) const {
    std::vector<storage::PullSummary> pulls = storage::pull_summaries(transaction, repository.id, author);
    for (const storage::CampaignTotals& campaign : storage::campaign_totals(transaction, repository.id)) {
        if (shows(campaign)) continue;
        for (storage::PullSummary& pull : pulls) {
            if (pull.campaign != campaign.id) continue;
            pull.campaign.clear();
            pull.tasks.clear();
        }
    }
    return pulls;
}

}  // namespace docent::dashboard
