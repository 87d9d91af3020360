#include "service/config/repository.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "service/config/check_settings.hpp"
#include "service/config/near_miss.hpp"
#include "service/config/small_file.hpp"
#include "service/config/yaml.hpp"
#include "service/messages/messages.hpp"

namespace docent::config {

namespace {

std::vector<std::string> read_languages(const Value& value) {
    std::vector<std::string> languages;
    for (const Value& item : value.list()) {
        std::string language = item.one_of(messages::known_languages());
        if (!std::ranges::contains(languages, language)) languages.push_back(std::move(language));
    }
    if (languages.empty()) value.reject("config.no-value");
    return languages;
}

std::string read_url(const Value& value) {
    static const RE2 address(R"((?i)https?://[^\s/]+\S*)");
    if (!RE2::FullMatch(value.name(), address)) value.reject("config.not-url");
    return value.name();
}

/// One value for every language, or a mapping from languages to values.
Translated read_translated(const Value& value, const std::function<std::string(const Value&)>& read) {
    if (!value.is_map()) return {{{"", read(value)}}};
    Translated translated;
    for (const auto& [language, text] : value.entries()) {
        translated.by_language[language.one_of(messages::known_languages())] = read(text);
    }
    if (translated.by_language.empty()) value.reject("config.no-value");
    return translated;
}

WelcomeLink read_link(const Value& value) {
    WelcomeLink link;
    value.fields({
        {"title", [&](const Value& v) { link.title = read_translated(v, &Value::name); }, true},
        {"url", [&](const Value& v) { link.url = read_translated(v, read_url); }, true},
    });
    // A link in another language serves better than none.
    for (Translated* part : {&link.title, &link.url}) {
        part->by_language.try_emplace("", part->by_language.begin()->second);
    }
    return link;
}

Welcome read_welcome(const Value& value) {
    using enum Welcome::When;
    const std::map<std::string, Welcome::When> times{{"first", First}, {"always", Always}, {"never", Never}};
    Welcome welcome;
    value.fields({
        {"when", [&](const Value& v) { welcome.when = v.choice(times); }},
        {"text", [&](const Value& v) { welcome.text = read_translated(v, &Value::name); }},
        {"claims", [&](const Value& v) { welcome.claims = v.boolean(); }},
        {"links", [&](const Value& v) { welcome.links = v.each(read_link); }},
    });
    return welcome;
}

std::string read_label(const Value& value) {
    static const RE2 within_githubs_limit(".{1,50}");
    if (value.is_null() || value.text().empty() || caseless(value.text()) == "false") return "";
    if (!RE2::FullMatch(value.name(), within_githubs_limit)) value.reject("config.not-label");
    return value.name();
}

TurnLabels read_turn_labels(const Value& value) {
    TurnLabels labels;
    value.fields({
        {"author", [&](const Value& v) { labels.author = read_label(v); }},
        {"reviewer", [&](const Value& v) { labels.reviewer = read_label(v); }},
        {"approved", [&](const Value& v) { labels.approved = read_label(v); }},
    });
    return labels;
}

std::string read_repository_name(const Value& value) {
    static const RE2 full_name(R"([\w-]+/[\w.-]+)");
    if (!RE2::FullMatch(value.name(), full_name)) value.reject("config.not-repository");
    return value.name();
}

std::string read_workflow(const Value& value) {
    static const RE2 file(R"((?:\.github/workflows/)?([^/]+\.ya?ml))");
    std::string name;
    if (!RE2::FullMatch(value.name(), file, &name)) value.reject("config.not-workflow");
    return name;
}

Venue read_venue(const Value& value) {
    Venue venue;
    value.fields({
        {"run_in", [&](const Value& v) { venue.in_actions = v.one_of({"server", "actions"}) == "actions"; }},
        {"workflow", [&](const Value& v) { venue.workflow = read_workflow(v); }},
    });
    return venue;
}

void read_root(const Value& root, const std::vector<std::string>& rule_names, RepositoryConfig& config) {
    const std::map<std::string, RunExamples> audiences{{"everyone", RunExamples::Everyone},
                                                       {"trusted", RunExamples::Trusted}};
    const std::map<std::string, Unchecked> conclusions{{"neutral", Unchecked::Neutral},
                                                       {"failure", Unchecked::Failure}};
    root.fields({
        {"preset", [&](const Value& v) { config.checks.preset = read_preset(v); }},
        {"languages", [&](const Value& v) { config.languages = read_languages(v); }},
        {"environment", [&](const Value& v) { config.environment = v.is_null() ? "" : v.name(); }},
        {"welcome", [&](const Value& v) { config.welcome = read_welcome(v); }},
        {"outsider_label", [&](const Value& v) { config.outsider_label = read_label(v); }},
        {"turn_labels", [&](const Value& v) { config.turn_labels = read_turn_labels(v); }},
        {"run_examples", [&](const Value& v) { config.run_examples = v.choice(audiences); }},
        {"unchecked", [&](const Value& v) { config.unchecked = v.choice(conclusions); }},
        {"rules", [&](const Value& v) { read_rules(v, rule_names, config.checks); }},
        {"paths", [&](const Value& v) { read_paths(v, config.checks); }},
        {"examples", [&](const Value& v) { config.checks.examples = read_examples(v); }},
        {"typing", [&](const Value& v) { config.checks.typing = read_typing(v); }},
        {"tests", [&](const Value& v) { config.checks.tests = read_tests(v); }},
        {"checks", [&](const Value& v) { config.venue = read_venue(v); }},
        {"campaigns", [&](const Value& v) { config.campaigns = read_campaigns(v); }},
        {"reports", [&](const Value& v) { config.reports = read_reports(v); }},
        {"boards_for", [&](const Value& v) { config.boards_for = v.each(read_repository_name); }},
    });
}

}  // namespace

std::string Translated::in(const std::string& language) const {
    auto found = by_language.find(language);
    if (found == by_language.end()) found = by_language.find("");
    return found == by_language.end() ? "" : found->second;
}

checks::Result<RepositoryConfig> read_repository_config(std::string_view text,
                                                        const std::vector<std::string>& rule_names,
                                                        std::string_view file) {
    RepositoryConfig config;
    return read_yaml(text, file, [&](const Value& root) { read_root(root, rule_names, config); })
        .transform([&] { return std::move(config); });
}

checks::Result<RepositoryConfig> load_repository_config(const std::filesystem::path& file,
                                                        const std::vector<std::string>& rule_names) {
    return read_start_of(file, kMaxYamlBytes + 1).and_then([&](const std::string& text) {
        return read_repository_config(text, rule_names, file.string());
    });
}

}  // namespace docent::config
