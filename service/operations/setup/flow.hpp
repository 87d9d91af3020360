// GitHub's manifest flow: a form sends the operator to GitHub, which sends them back with a code, and the
// code is exchanged for the new App's credentials.
//
// Only who has seen the printed link can open the form, and only who has seen the form knows the state that
// the way back needs. Once one App was made, both are refused.
#pragma once

#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "checks/model/message.hpp"
#include "service/config/server.hpp"
#include "service/github/registration.hpp"
#include "service/http/route.hpp"
#include "service/operations/setup/manifest.hpp"

namespace docent::operations {

/// Thread-safe.
class SetupFlow {
public:
    SetupFlow(AppPlan plan, config::ServerSettings settings, std::filesystem::path settings_file,
              github::Client anonymous);

    /// They refer to this object.
    [[nodiscard]] std::vector<http::Route> routes();

    /// To the form: through the public address, or straight to the port for want of a proxy.
    [[nodiscard]] std::string public_link() const;
    [[nodiscard]] std::string local_link() const;

    /// Returns what to tell the operator once the flow has ended. It ends for good when `limit` has passed.
    [[nodiscard]] checks::Result<checks::Message> wait(std::chrono::milliseconds limit);

private:
    [[nodiscard]] http::Response show_form(const http::Request& request);
    [[nodiscard]] http::Response complete(const http::Request& request);
    [[nodiscard]] checks::Result<checks::Message> keep(const github::NewApp& app) const;
    [[nodiscard]] std::string local_url() const;
    [[nodiscard]] std::string install_url(const github::NewApp& app) const;

    const AppPlan plan_;
    const config::ServerSettings settings_;
    const std::filesystem::path settings_file_;
    const github::Client anonymous_;
    const std::string link_secret_;
    const std::string state_;

    std::mutex mutex_;
    std::condition_variable ended_;
    std::optional<checks::Result<checks::Message>> ending_;
};

}  // namespace docent::operations
