// The real `docent serve`, installed on the fake GitHub.
//
//     World world;
//     Repo repo = world.github.create_repository("example/shapes", {{"a.py", "x = 1\n"}});
//     const int pull = repo.open_pull("newcomer", "Annotate x", {{"a.py", "x: str = 1\n"}});
//     world.settle();
//     CHECK(repo.thread(pull).check().conclusion == "failure");
//
// Scenarios stay apart in one World if each makes its own repository.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "service/github/transport.hpp"
#include "tests/e2e/support/child.hpp"
#include "tests/e2e/support/fake_github.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {

inline constexpr std::string_view kWebhookSecret = "secret-of-the-test-webhook";
inline constexpr std::string_view kDashboardToken = "token-of-the-test-dashboard";

struct CommandResult {
    int exit_code = 0;
    std::string output;  ///< Both streams.
};

class World {
public:
    /// Starts both. `overrides` are added to `settings`.
    explicit World(const Variables& overrides = {});

    /// Waits until no delivery is under way and docent has nothing left to do. Throws, with the end of
    /// docent's log, if it died, a job failed for good, or anything departed from GitHub's description.
    void settle();

    /// Comments, settles, and returns what docent wrote in reply.
    std::string say(Repo repo, int number, std::string_view author, std::string_view text);

    /// With the present `settings`, on the same port and data folder.
    void start();
    /// Returns the exit status, as Child::wait does.
    int stop(int signal);
    [[nodiscard]] pid_t pid() const { return service_->pid(); }
    /// Runs `docent ARGUMENTS...` to its end, with `settings` and `overrides`.
    CommandResult run(const std::vector<std::string>& arguments, const Variables& overrides = {});

    /// The status is 0 if docent did not answer.
    [[nodiscard]] docent::github::HttpResponse request(const docent::github::HttpRequest& request);
    [[nodiscard]] docent::github::HttpResponse get(std::string_view target,
                                                   const docent::github::Headers& headers = {});
    /// Throws unless the answer is 200.
    [[nodiscard]] nlohmann::json get_json(std::string_view target,
                                          const docent::github::Headers& headers = {});
    /// Any bytes as a well-signed delivery with a new id, unless `headers` say otherwise. Returns the status.
    int deliver(std::string_view event, std::string body, docent::github::Headers headers = {});

    [[nodiscard]] int port() const { return port_.number(); }
    [[nodiscard]] std::string url() const;
    [[nodiscard]] std::filesystem::path data_dir() const { return folder_ / "data"; }
    /// Of every start so far.
    [[nodiscard]] std::string log() const;

    FakeGitHub github;
    /// docent's environment. Writes are not paced, and retries come at once.
    Variables settings;

private:
    [[noreturn]] void fail(std::string_view problem) const;
    [[nodiscard]] bool idle();

    TempDir folder_;
    ReservedPort port_;
    docent::github::Transport transport_;
    std::optional<Child> service_;
    int deliveries_ = 0;
    int failed_jobs_ = 0;  ///< Each is reported once, so that it spoils no later scenario.
};

}  // namespace docent::testing
