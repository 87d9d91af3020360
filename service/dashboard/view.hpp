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

namespace docent::dashboard {

enum class Audience { Public, TokenHolder };

/// Nothing if the header holds a bearer token that is not the dashboard's. Other schemes are a proxy's
/// affair.
[[nodiscard]] std::optional<Audience> audience_of(std::string_view authorization,
                                                  const config::ServerSettings& settings);

class View {
public:
    View(const storage::Transaction& transaction, const config::ServerSettings& settings, Audience audience)
        : transaction(transaction), settings(settings), audience_(audience) {}

    /// By name.
    [[nodiscard]] std::vector<storage::Repository> repositories() const;
    [[nodiscard]] std::optional<storage::Repository> repository(std::string_view full_name) const;

    /// A campaign is as private as the repository that holds its board.
    [[nodiscard]] std::vector<storage::CampaignTotals> campaigns(const storage::Repository& repository) const;
    /// Without those that were removed from their board.
    [[nodiscard]] std::vector<storage::Task> tasks(const storage::Repository& repository) const;
    /// The open ones, or all of one author. They name no campaign that is hidden, nor its tasks.
    [[nodiscard]] std::vector<storage::PullSummary> pulls(const storage::Repository& repository,
                                                          std::optional<storage::Id> author = {}) const;

    const storage::Transaction& transaction;
    const config::ServerSettings& settings;

private:
    [[nodiscard]] bool shows(const storage::Repository& repository) const;
    [[nodiscard]] bool shows(const storage::CampaignTotals& campaign) const;

    Audience audience_;
};

}  // namespace docent::dashboard
