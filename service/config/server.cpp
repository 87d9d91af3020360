#include "service/config/server.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>

#include "checks/model/package_source.hpp"
#include "service/config/near_miss.hpp"
#include "service/config/queue_address.hpp"

namespace docent::config {

namespace {

using checks::Result;

template <typename Number>
bool read_number(std::string_view text, Number least, Number most, Number& number) {
    return absl::SimpleAtoi(text, &number) && least <= number && number <= most;
}

template <typename Duration>
bool read_duration(std::string_view text, int least, int most, Duration& duration) {
    int count = 0;
    if (!read_number(text, least, most, count)) return false;
    duration = Duration(count);
    return true;
}

bool read_listen(std::string_view text, ServerSettings& settings) {
    static const RE2 address(R"((?:\[([0-9a-fA-F:.]+)\]|([\w.-]+)):(\d{1,5}))");
    std::string ipv6;
    std::string host;
    if (!RE2::FullMatch(text, address, &ipv6, &host, &settings.port)) return false;
    settings.host = ipv6 + host;
    return settings.port > 0 && settings.port <= UINT16_MAX;
}

enum class PlainHttp { Anywhere, LoopbackOnly };

bool read_url(std::string_view text, PlainHttp plain_http, std::string& url) {
    static const RE2 address(R"((https?)://(\[[0-9a-fA-F:.]+\]|[\w.-]+)(?::\d{1,5})?(?:/[\w.~%-]+)*)");
    static const RE2 loopback(R"(localhost|127(\.\d{1,3}){3}|\[::1\])");
    url = absl::StripSuffix(text, "/");
    std::string_view scheme;
    std::string_view host;
    return RE2::FullMatch(url, address, &scheme, &host) &&
           (scheme == "https" || plain_http == PlainHttp::Anywhere || RE2::FullMatch(host, loopback));
}

bool read_words(std::string_view text, std::vector<std::string>& words) {
    static const RE2 word(R"([\w.-]+)");
    words = absl::StrSplit(absl::StrReplaceAll(caseless(text), {{"、", ","}, {"@", ""}}),
                           absl::ByAnyChar(", \t\n"), absl::SkipEmpty());
    return !words.empty() &&
           std::ranges::all_of(words, [](const auto& w) { return RE2::FullMatch(w, word); });
}

bool read_capabilities(std::string_view text, ServerSettings& settings) {
    if (!read_words(text, settings.capabilities)) return false;
    for (std::string& capability : settings.capabilities) absl::AsciiStrToUpper(&capability);
    return true;
}

bool read_disk_budget(std::string_view text, ServerSettings& settings) {
    static const RE2 size(R"((\d{1,6})\s*([kmgt])(?:i?b)?)");
    std::uintmax_t count = 0;
    char unit = 0;
    if (!RE2::FullMatch(caseless(text), size, &count, &unit)) return false;
    settings.disk_budget = count << (10 * (1 + std::string_view("kmgt").find(unit)));
    return true;
}

bool read_packages(std::string_view text, ServerSettings& settings) {
    settings.packages = text.contains('/') ? std::string(text) : caseless(text);
    return checks::package_source_of(settings.packages).has_value();
}

bool read_packages_allow(std::string_view text, ServerSettings& settings) {
    static const RE2 pattern(R"(\*|[\w.-]+/(\*|[\w.-]+))");
    settings.packages_allow = absl::StrSplit(absl::StrReplaceAll(caseless(text), {{"、", ","}}),
                                             absl::ByAnyChar(", \t\n"), absl::SkipEmpty());
    return std::ranges::all_of(settings.packages_allow,
                               [](const auto& each) { return RE2::FullMatch(each, pattern); });
}

bool read_log_format(std::string_view text, ServerSettings& settings) {
    settings.log_format = caseless(text) == "json" ? LogFormat::Json : LogFormat::Text;
    return caseless(text) == "json" || caseless(text) == "text";
}

bool read_log_level(std::string_view text, ServerSettings& settings) {
    static const RE2 level("debug|info|warning|error");
    settings.log_level = caseless(text) == "warn" ? "warning" : caseless(text);
    return RE2::FullMatch(settings.log_level, level);
}

struct Setting {
    std::string name;
    std::string form;  ///< The catalogue key that describes a good value.
    bool (*read)(std::string_view text, ServerSettings& settings);
};

const std::vector<Setting>& known_settings() {
    using S = ServerSettings;
    using Text = std::string_view;
    using enum PlainHttp;
    static const std::vector<Setting> settings{
        {"DOCENT_APP_ID", "settings.form.app-id",
         [](Text t, S& s) { return read_number<std::int64_t>(t, 1, INT64_MAX, s.app_id); }},
        {"DOCENT_LISTEN", "settings.form.listen", read_listen},
        {"DOCENT_PUBLIC_URL", "settings.form.url",
         [](Text t, S& s) { return read_url(t, Anywhere, s.public_url); }},
        {"DOCENT_GITHUB_URL", "settings.form.secure-url",
         [](Text t, S& s) { return read_url(t, LoopbackOnly, s.github_url); }},
        {"DOCENT_GITHUB_API_URL", "settings.form.secure-url",
         [](Text t, S& s) { return read_url(t, LoopbackOnly, s.github_api_url); }},
        {"DOCENT_ALLOWED_OWNERS", "settings.form.names",
         [](Text t, S& s) { return read_words(t, s.allowed_owners); }},
        {"DOCENT_CAPABILITIES", "settings.form.names", read_capabilities},
        {"DOCENT_PACKAGES", "settings.form.packages", read_packages},
        {"DOCENT_PACKAGES_ALLOW", "settings.form.repositories", read_packages_allow},
        {"DOCENT_LOG_FORMAT", "settings.form.log-format", read_log_format},
        {"DOCENT_LOG_LEVEL", "settings.form.log-level", read_log_level},
        {"DOCENT_CHECK_WORKERS", "settings.form.workers",
         [](Text t, S& s) { return read_number(t, 0, 64, s.check_workers); }},
        {"DOCENT_QUEUE_LEASE_MS", "settings.form.lease",
         [](Text t, S& s) { return read_duration(t, 500, 600'000, s.queue_lease); }},
        {"DOCENT_WRITE_INTERVAL_MS", "settings.form.milliseconds",
         [](Text t, S& s) { return read_duration(t, 0, 60'000, s.write_interval); }},
        {"DOCENT_WRITES_PER_HOUR", "settings.form.writes",
         [](Text t, S& s) { return read_number(t, 0, 100'000, s.writes_per_hour); }},
        {"DOCENT_RETRY_DELAY_MS", "settings.form.milliseconds",
         [](Text t, S& s) { return read_duration(t, 0, 60'000, s.retry_delay); }},
        {"DOCENT_LATE_WRITE_MS", "settings.form.milliseconds",
         [](Text t, S& s) { return read_duration(t, 0, 60'000, s.late_write); }},
        {"DOCENT_CATCH_UP_SECONDS", "settings.form.seconds",
         [](Text t, S& s) { return read_duration(t, 1, 86'400, s.catch_up_interval); }},
        {"DOCENT_WATCH_SECONDS", "settings.form.seconds-or-never",
         [](Text t, S& s) { return read_duration(t, 0, 86'400, s.watch_interval); }},
        {"DOCENT_DISK_BUDGET", "settings.form.size", read_disk_budget},
        // GitHub can send a delivery again for three days, and only a stored one is known for a repeat.
        {"DOCENT_KEEP_DAYS", "settings.form.days",
         [](Text t, S& s) { return read_number(t, 3, 3650, s.keep_days); }},
    };
    return settings;
}

/// An Enterprise Server's token must not go to github.com because only one of its two URLs was given.
Result<void> complete_github_urls(const Variables& given, ServerSettings& settings) {
    const ServerSettings usual;
    if (!given.contains("DOCENT_GITHUB_API_URL") && settings.github_url != usual.github_url) {
        settings.github_api_url = settings.github_url + "/api/v3";
    }
    if (!given.contains("DOCENT_GITHUB_URL") && settings.github_api_url != usual.github_api_url) {
        if (!settings.github_api_url.ends_with("/api/v3"))
            return checks::fail(checks::Failure::Kind::User, "settings.api-url-alone");
        settings.github_url = absl::StripSuffix(settings.github_api_url, "/api/v3");
    }
    return {};
}

Result<void> complete_queue(Variables& given, ServerSettings& settings) {
    if (!given.contains("DOCENT_QUEUE_URL")) {
        if (settings.check_workers == 0)
            return checks::fail(checks::Failure::Kind::User, "runners.no_workers");
        return {};
    }
    return read_queue_address(given["DOCENT_QUEUE_URL"]).transform([&](QueueAddress address) {
        address.ca_file = given["DOCENT_QUEUE_CA_FILE"];
        settings.queue = std::move(address);
    });
}

Result<void> require_credentials(const ServerSettings& settings, const Variables& environment) {
    std::string missing;
    if (settings.app_id == 0) missing += "DOCENT_APP_ID\n";
    if (settings.private_key.empty()) missing += "DOCENT_PRIVATE_KEY_FILE\n";
    if (settings.webhook_secret.empty()) missing += "DOCENT_WEBHOOK_SECRET\n";
    if (missing.empty()) return {};
    return checks::fail(checks::Failure::Kind::User, "settings.missing",
                        {{"names", missing}, {"file", settings_file(environment).string()}});
}

}  // namespace

bool ServerSettings::allows_owner(std::string_view login) const {
    return allowed_owners.empty() || std::ranges::contains(allowed_owners, absl::AsciiStrToLower(login));
}

Result<ServerSettings> load_server_settings(Credentials credentials, const Variables& environment) {
    std::vector<std::string> names{"DOCENT_DATA_DIR", "DOCENT_SETTINGS_FILE", "DOCENT_QUEUE_CA_FILE"};
    for (const Setting& setting : known_settings()) names.push_back(setting.name);
    const std::vector<std::string> secrets{"DOCENT_PRIVATE_KEY", "DOCENT_WEBHOOK_SECRET",
                                           "DOCENT_DASHBOARD_TOKEN", "DOCENT_QUEUE_URL"};
    auto given = gather_variables(environment, names, secrets);
    if (!given) return std::unexpected(given.error());

    ServerSettings settings{
        .private_key = (*given)["DOCENT_PRIVATE_KEY"],
        .webhook_secret = (*given)["DOCENT_WEBHOOK_SECRET"],
        .dashboard_token = (*given)["DOCENT_DASHBOARD_TOKEN"],
        .data_dir = data_dir(given->contains("DOCENT_DATA_DIR") ? *given : environment),
    };
    for (const std::string& secret : secrets) {
        if (given->contains(secret + "_FILE"))
            settings.secret_files.emplace_back(given->at(secret + "_FILE"));
    }
    for (const Setting& setting : known_settings()) {
        const auto text = given->find(setting.name);
        if (text == given->end() || setting.read(absl::StripAsciiWhitespace(text->second), settings))
            continue;
        static const RE2 password("//[^/]*@");
        RE2::Replace(&text->second, password, "//…@");
        return checks::fail(checks::Failure::Kind::User, "settings.bad-value",
                            {{"name", setting.name}, {"value", text->second}, {"form", setting.form}});
    }
    auto complete =
        complete_github_urls(*given, settings).and_then([&] { return complete_queue(*given, settings); });
    if (complete && credentials == Credentials::Required)
        complete = require_credentials(settings, environment);
    return complete.transform([&] { return std::move(settings); });
}

}  // namespace docent::config
