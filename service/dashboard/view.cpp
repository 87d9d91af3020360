#include "service/dashboard/view.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include "checks/model/digest.hpp"
#include "service/worker/context.hpp"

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

bool lives_on_as(const storage::CampaignTotals& ended, const storage::Task& earlier,
                 const storage::CampaignTotals& running, const storage::Task& later) {
    // The issue may also have been filled with other tasks, under the same ids.
    return earlier.id == later.id && ended.board_issue == running.board_issue &&
           ended.board_repository == running.board_repository &&
           (earlier.paths.empty() ? earlier.title == later.title : earlier.paths == later.paths);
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

Campaigns View::campaigns(const storage::Repository& repository) const {
    std::vector<storage::CampaignTotals> all = storage::campaign_totals(transaction, repository.id);
    if (all.empty()) return {};
    const auto named = worker::saved_configuration(transaction, repository.id).campaigns;
    Campaigns campaigns;
    for (storage::CampaignTotals& campaign : all) {
        if (!shows(campaign)) continue;
        const bool runs = std::ranges::contains(named, campaign.id, &config::Campaign::id);
        (runs ? campaigns.running : campaigns.ended).push_back(std::move(campaign));
    }
    return campaigns;
}

std::string View::url_of(std::string_view full_name) const {
    return fmt::format("{}/{}", settings.github_url, full_name);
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
            pull.unknown_tasks.clear();
        }
    }
    return pulls;
}

}  // namespace docent::dashboard
