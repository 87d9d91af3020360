// What the check run shows.
#pragma once

#include <string>

#include "checks/model/report.hpp"
#include "service/config/repository.hpp"
#include "storage/checks.hpp"

namespace docent::review {

struct Summary {
    storage::CheckState state = storage::CheckState::Running;
    std::string conclusion;  ///< GitHub's word for it; empty while running.
    std::string title;
    std::string overview;
    std::string details;
    bool has_fixes = false;
};

/// The whole report: a failure if a finding is an error, else not a success if something went unchecked.
[[nodiscard]] Summary summary_of(const checks::Report& report, const config::RepositoryConfig& config);

/// When nothing could be judged, which is never shown as a pass.
[[nodiscard]] Summary unchecked_summary(const checks::Message& reason,
                                        const config::RepositoryConfig& config);

[[nodiscard]] Summary running_summary(const config::RepositoryConfig& config);

/// For a run that a newer commit, or the closing of the pull request, made pointless.
[[nodiscard]] Summary cancelled_summary(const config::RepositoryConfig& config);

}  // namespace docent::review
