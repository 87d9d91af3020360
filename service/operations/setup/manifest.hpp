// What the App asks of GitHub. deploy/app-manifest.json is the one record of it.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace docent::operations {

/// By GitHub's name for each: "read" or "write".
[[nodiscard]] std::map<std::string, std::string> asked_permissions();

// Without what is optional.
[[nodiscard]] std::map<std::string, std::string> needed_permissions();
[[nodiscard]] std::vector<std::string> needed_events();

/// Something in the manifest that docent works without.
struct Extra {
    std::string_view purpose;     ///< A catalogue key.
    std::string_view permission;  ///< At the manifest's level. It or the event may be empty.
    std::string_view event;
};

inline constexpr std::array kExtras{
    Extra{"doctor.for-pushing", "contents", ""},
    Extra{"doctor.for-merge-queues", "merge_queues", "merge_group"},
    Extra{"doctor.for-edited-replies", "", "pull_request_review_comment"},
    Extra{"doctor.for-watching", "", "push"},
};

/// Not in the manifest: only a repository with `run_in: actions` needs it.
inline constexpr std::string_view kActionsPermission = "actions";
inline constexpr std::string_view kActionsEvent = "workflow_run";

struct AppPlan {
    std::string name;
    std::string public_url;
    std::string organisation;  ///< Who is to own the App; empty for the person who confirms it.
    /// Other accounts that may use it. GitHub lets only its owner install an App that is not public.
    std::vector<std::string> guests;
    bool pushes = true;  ///< It asks for `contents: write`.
    bool follows_actions = false;
};

/// As JSON text.
[[nodiscard]] std::string manifest_for(const AppPlan& plan, const std::string& redirect_url);

}  // namespace docent::operations
