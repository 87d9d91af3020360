// One request's view of the database. Everything the dashboard shows is found through it, so that this is the
// one place that decides what is private.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/config/server.hpp"
#include "storage/campaign_records.hpp"
#include "storage/dashboard.hpp"
#include "storage/repositories.hpp"

namespace docent::runners {
class Fleet;
}

namespace docent::dashboard {

enum class Audience { Public, TokenHolder };

/// Nothing if the header holds a bearer token that is not the dashboard's. Other schemes are a proxy's
/// affair.
[[nodiscard]] std::optional<Audience> audience_of(std::string_view authorization,
                                                  const config::ServerSettings& settings);

struct Campaigns {
    std::vector<storage::CampaignTotals> running;
    std::vector<storage::CampaignTotals> ended;  ///< docent.yml no longer names them.
};

/// Whether a task of a campaign that has ended lives on as the other: a renamed campaign takes over its
/// board.
[[nodiscard]] bool lives_on_as(const storage::CampaignTotals& ended, const storage::Task& earlier,
                               const storage::CampaignTotals& running, const storage::Task& later);

class View {
public:
    View(const storage::Transaction& transaction, const config::ServerSettings& settings, Audience audience,
         const runners::Fleet* fleet)
        : transaction(transaction), settings(settings), fleet(fleet), audience_(audience) {}

    /// By name.
    [[nodiscard]] std::vector<storage::Repository> repositories() const;
    [[nodiscard]] std::optional<storage::Repository> repository(std::string_view full_name) const;

    /// A campaign is as private as the repository that holds its board.
    [[nodiscard]] Campaigns campaigns(const storage::Repository& repository) const;
    /// The open ones, or all of one author. They name no campaign that is hidden, nor its tasks.
    [[nodiscard]] std::vector<storage::PullSummary> pulls(const storage::Repository& repository,
                                                          std::optional<storage::Id> author = {}) const;

    /// The runners' names and environments are the operator's affair.
    [[nodiscard]] bool shows_machines() const { return audience_ == Audience::TokenHolder; }

    /// Its address on GitHub.
    [[nodiscard]] std::string url_of(std::string_view full_name) const;

    const storage::Transaction& transaction;
    const config::ServerSettings& settings;
    const runners::Fleet* fleet;  ///< Null without a queue.

private:
    [[nodiscard]] bool shows(const storage::Repository& repository) const;
    [[nodiscard]] bool shows(const storage::CampaignTotals& campaign) const;

    Audience audience_;
};

}  // namespace docent::dashboard
