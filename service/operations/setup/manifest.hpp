// What the App asks of GitHub. deploy/app-manifest.json is the one record of it.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace docent::operations {

/// By GitHub's name for each: "read" or "write".
[[nodiscard]] std::map<std::string, std::string> needed_permissions();
[[nodiscard]] std::vector<std::string> needed_events();

struct AppPlan {
    std::string name;
    std::string public_url;
    std::string organisation;  ///< Who is to own the App; empty for the person who confirms it.
    /// Other accounts that may use it. GitHub lets only its owner install an App that is not public.
    std::vector<std::string> guests;
};

/// As JSON text.
[[nodiscard]] std::string manifest_for(const AppPlan& plan, const std::string& redirect_url);

}  // namespace docent::operations
