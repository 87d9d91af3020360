// The dashboard on a loopback port, over a database that a test fills.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "service/dashboard/install.hpp"
#include "service/github/transport.hpp"
#include "service/http/server.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::testing {

inline const std::string kToken = "token-of-the-sample";
inline const github::Headers kWithToken{{"Authorization", "Bearer " + kToken}};

class Site {
public:
    /// Over a copy of the database `original`, if one is given.
    explicit Site(const std::filesystem::path& original = {});

    [[nodiscard]] std::string url() const;
    [[nodiscard]] github::HttpResponse get(const std::string& target,
                                           const github::Headers& headers = {}) const;
    /// Throws unless the answer is 200.
    [[nodiscard]] nlohmann::json get_json(const std::string& target,
                                          const github::Headers& headers = {}) const;

    ScratchDatabase scratch;
    config::ServerSettings settings{.dashboard_token = kToken, .data_dir = scratch.folder.path()};
    worker::Features features;

private:
    std::unique_ptr<github::App> app_ = github::App::create({}).value();
    std::unique_ptr<http::Server> server_;
};

inline const std::string kTensors = "/api/v1/repos/example/tensors/";

/// A site that `fill_with_samples` has filled.
struct Samples : Site {
    Samples();

    /// Of a list under `kTensors`.
    [[nodiscard]] int total(const std::string& list) const;
};

}  // namespace docent::testing
