// A repository's own configuration, .github/docent.yml. Every key is in docs/configuration.md.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"
#include "checks/model/settings.hpp"
#include "service/config/campaigns.hpp"

namespace docent::config {

inline constexpr std::string_view kRepositoryConfigPath = ".github/docent.yml";

/// Text that a maintainer wrote, by language code. The code "" stands for every language.
struct Translated {
    std::map<std::string, std::string> by_language;

    /// Empty if there is nothing for that language.
    [[nodiscard]] std::string in(const std::string& language) const;
};

struct WelcomeLink {
    Translated title;  ///< Plain text. Every known language has one.
    Translated url;    ///< http or https. Every known language has one.
};

struct Welcome {
    enum class When { First, Always, Never };

    When when = When::First;
    Translated text;  ///< Markdown, shown after docent's greeting in the same language.
    std::vector<WelcomeLink> links;
    std::optional<bool> claims;  ///< Whether a first claim is told the next step. Unless set, as `when` says.
};

/// Each is empty for no label.
struct TurnLabels {
    std::string author;
    std::string reviewer;
    std::string approved;

    bool operator==(const TurnLabels&) const = default;
};

enum class RunExamples { Everyone, Trusted };
enum class Unchecked { Neutral, Failure };

/// The keys under `checks:`.
struct Venue {
    bool in_actions = false;              ///< Examples run in the project's own CI.
    std::string workflow = "docent.yml";  ///< The file that runs them there.

    [[nodiscard]] std::string workflow_path() const { return ".github/workflows/" + workflow; }
};

struct RepositoryConfig {
    checks::Settings checks;  ///< `preset`, `rules`, `paths` and `examples`.
    std::vector<std::string> languages{"en", "zh"};
    std::string environment;  ///< A name from `docent env`; empty for docent's own Python.
    Venue venue;
    Welcome welcome;
    std::string outsider_label = "contributor";  ///< Empty for no label.
    TurnLabels turn_labels;
    RunExamples run_examples = RunExamples::Everyone;
    Unchecked unchecked = Unchecked::Neutral;
    std::vector<Campaign> campaigns;
    std::optional<Reports> reports;  ///< Set if weekly reports are on.
    /// Other repositories, as owner/name, whose campaigns may keep their board in this one.
    std::vector<std::string> boards_for;
};

/// An empty text gives the defaults. A mistake is a `User` failure that names `file` and the line.
/// `rule_names` are those of checks::list_rules().
[[nodiscard]] checks::Result<RepositoryConfig> read_repository_config(
    std::string_view text, const std::vector<std::string>& rule_names,
    std::string_view file = kRepositoryConfigPath);

/// The same for a file on disk, which must exist.
[[nodiscard]] checks::Result<RepositoryConfig> load_repository_config(
    const std::filesystem::path& file, const std::vector<std::string>& rule_names);

}  // namespace docent::config
