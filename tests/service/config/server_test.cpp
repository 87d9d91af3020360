#include "service/config/server.hpp"

#include <doctest/doctest.h>

#include "service/messages/messages.hpp"
#include "tests/support/results.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::config {
namespace {

struct Machine {
    [[nodiscard]] checks::Result<ServerSettings> load(Variables variables,
                                                      Credentials credentials = Credentials::Optional) const {
        variables.emplace("HOME", home.path());
        return load_server_settings(credentials, variables);
    }
    [[nodiscard]] ServerSettings settings(const Variables& variables) const {
        return testing::must(load(variables));
    }
    [[nodiscard]] std::string complaint(const Variables& variables,
                                        Credentials credentials = Credentials::Optional) const {
        const auto loaded = load(variables, credentials);
        return loaded ? "none" : messages::plain(loaded.error().message);
    }

    testing::TempDir home;
    std::filesystem::path data = home / ".local/share/docent";
};

TEST_CASE_FIXTURE(Machine, "with nothing set, docent listens on loopback and serves github.com") {
    const ServerSettings usual = settings({{"DOCENT_LISTEN", ""}});
    CHECK(usual.host == "127.0.0.1");
    CHECK(usual.port == 3000);
    CHECK(usual.github_api_url == "https://api.github.com");
    CHECK(usual.data_dir == data);
    CHECK(usual.allows_owner("anyone"));
    CHECK(settings({{"XDG_DATA_HOME", home / "xdg"}}).data_dir == home / "xdg/docent");
}

TEST_CASE_FIXTURE(Machine, "missing credentials are all named at once") {
    CHECK(complaint({{"DOCENT_APP_ID", "1"}}, Credentials::Required)
              .contains("`DOCENT_PRIVATE_KEY_FILE`, `DOCENT_WEBHOOK_SECRET` must be set"));
}

TEST_CASE_FIXTURE(Machine, "values are read in the forms that people write") {
    const ServerSettings given = settings({{"DOCENT_LISTEN", "[::]:8080"},
                                           {"DOCENT_ALLOWED_OWNERS", "@Example， other-org"},
                                           {"DOCENT_CAPABILITIES", "gpu,Distributed"},
                                           {"DOCENT_DISK_BUDGET", "500 MiB"},
                                           {"DOCENT_LOG_FORMAT", "JSON"},
                                           {"DOCENT_PUBLIC_URL", "https://example.org/docent/"}});
    CHECK(given.host == "::");
    CHECK(given.allows_owner("EXAMPLE"));
    CHECK(given.allows_owner("other-org"));
    CHECK(!given.allows_owner("other"));
    CHECK(given.capabilities == std::vector<std::string>{"GPU", "DISTRIBUTED"});
    CHECK(given.disk_budget == 500U << 20U);
    CHECK(given.log_format == LogFormat::Json);
    CHECK(given.public_url == "https://example.org/docent");
}

TEST_CASE_FIXTURE(Machine, "one URL of an Enterprise Server gives the other, and never github.com's") {
    CHECK(settings({{"DOCENT_GITHUB_URL", "https://git.example"}}).github_api_url ==
          "https://git.example/api/v3");
    CHECK(settings({{"DOCENT_GITHUB_API_URL", "https://git.example/api/v3/"}}).github_url ==
          "https://git.example");
    CHECK(complaint({{"DOCENT_GITHUB_API_URL", "https://api.example"}})
              .contains("DOCENT_GITHUB_URL must name"));
}

TEST_CASE_FIXTURE(Machine, "a bad value is refused with the variable's name and the form it takes") {
    const std::multimap<std::string, std::string> bad{{"DOCENT_APP_ID", "docent"},
                                                      {"DOCENT_LISTEN", "3000"},
                                                      {"DOCENT_LISTEN", "localhost:70000"},
                                                      {"DOCENT_GITHUB_URL", "http://git.example"},
                                                      {"DOCENT_GITHUB_URL", "http://127.0.0.1.example"},
                                                      {"DOCENT_GITHUB_URL", "https://me:hunter2@git.example"},
                                                      {"DOCENT_ALLOWED_OWNERS", ","},
                                                      {"DOCENT_ALLOWED_OWNERS", "owner/repo"},
                                                      {"DOCENT_CHECK_WORKERS", "-1"},
                                                      {"DOCENT_QUEUE_LEASE_MS", "10"},
                                                      {"DOCENT_DISK_BUDGET", "20"},
                                                      {"DOCENT_LOG_LEVEL", "loud"},
                                                      {"DOCENT_KEEP_DAYS", "1"}};
    for (const auto& variable : bad) {
        const std::string told = complaint({variable});
        CAPTURE(told);
        CHECK(told.starts_with(variable.first + " is "));
        CHECK(told.contains("but must be "));
        CHECK(!told.contains("hunter2"));
    }
}

TEST_CASE_FIXTURE(Machine, "a queue needs a password unless it is on loopback, and no complaint shows that") {
    const auto queue = [&](const char* url) {
        const QueueAddress read =
            testing::must(load({{"DOCENT_QUEUE_URL", url}, {"DOCENT_CHECK_WORKERS", "0"}})).queue.value();
        return fmt::format("{} {} {} {} {} {}", read.encrypted, read.user, read.password, read.host,
                           read.port, read.database);
    };
    CHECK(queue("rediss://me:a%20b@c:%@queue.example:7000/2") == "true me a b@c:% queue.example 7000 2");
    CHECK(queue(" redis://:secret@[fd00::1]/\r\n") == "false  secret fd00::1 6379 0");
    CHECK(queue("redis://localhost") == "false   localhost 6379 0");
    CHECK(complaint({{"DOCENT_QUEUE_URL", "redis://queue.example"}}).contains("has no password"));
    for (const char* url :
         {"http://:hunter2@queue", "redis://:hunter2@queue:70000", "redis://:hunter2@", "hunter2"}) {
        const std::string told = complaint({{"DOCENT_QUEUE_URL", url}});
        CHECK(told.contains("must have the form"));
        CHECK_FALSE(told.contains("hunter2"));
    }
    CHECK(complaint({{"DOCENT_CHECK_WORKERS", "0"}}).contains("nothing would run the checks"));
}

TEST_CASE_FIXTURE(Machine, "a misspelt variable is refused, and an unrelated one is left alone") {
    CHECK(complaint({{"DOCENT_ALLOWED_OWNER", "a"}}).contains("Did you mean DOCENT_ALLOWED_OWNERS?"));
    CHECK(complaint({{"DOCENT_HOSTNAME", "a"}}) == "none");
}

TEST_CASE_FIXTURE(Machine, "the environment wins over the settings file, whose paths are relative to it") {
    testing::write_file(data / "key.pem", "KEY\n");
    testing::write_file(data / "docent.env",
                        "\uFEFF# ours\r\nDOCENT_APP_ID=1\r\nexport DOCENT_WEBHOOK_SECRET=\"a b=#c\"\r\n"
                        "DOCENT_PRIVATE_KEY_FILE=key.pem\r\nDOCENT_DASHBOARD_TOKEN_FILE=overridden\r\n");
    const auto given =
        testing::must(load({{"DOCENT_APP_ID", "2"}, {"DOCENT_DASHBOARD_TOKEN", "t"}}, Credentials::Required));
    CHECK(given.app_id == 2);
    CHECK(given.webhook_secret == "a b=#c");
    CHECK(given.private_key == "KEY");
    CHECK(given.dashboard_token == "t");
    CHECK(given.secret_files == std::vector{data / "key.pem"});
}

TEST_CASE_FIXTURE(Machine, "trouble with a secret is told without the secret") {
    testing::write_file(home / "empty", "\n");
    CHECK(complaint({{"DOCENT_WEBHOOK_SECRET_FILE", home / "empty"}}).contains("is empty"));
    CHECK(complaint({{"DOCENT_WEBHOOK_SECRET_FILE", home / "none"}})
              .contains("which DOCENT_WEBHOOK_SECRET_FILE names: No such file"));
    CHECK(
        complaint({{"DOCENT_WEBHOOK_SECRET_FILE", "a"}, {"DOCENT_WEBHOOK_SECRET", "b"}}).starts_with("Both"));
    CHECK(
        !complaint({{"DOCENT_PRIVATE_KEY_FILE", "-----BEGIN PRIVATE KEY-----hunter2"}}).contains("hunter2"));
    testing::write_file(data / "docent.env", "\nDOCENT_WEBHOOK_SECRET hunter2\n");
    CHECK(complaint({}).ends_with("line 2: expected `NAME=value`."));
}

}  // namespace
}  // namespace docent::config
