// The part of a repository's configuration that decides how a change is judged.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checks/model/report.hpp"

namespace docent::checks {

enum class Preset { Default, Strict, Paddle };
enum class Dialect { Auto, Doctest, Xdoctest };
/// What a campaign asks of a file: annotations, prompts in its examples, or an example for each API.
enum class Goal { None, Annotations, Examples, NewExamples };

/// Applied to shown and to real output before they are compared. The pattern is Python's `re`.
struct OutputRewrite {
    std::string pattern;
    std::string replacement;
};

/// Each member is the key of that name under `examples:`. Unset ones take the preset's value.
struct ExampleSettings {
    Dialect dialect = Dialect::Auto;
    int timeout = 15;  ///< Seconds for one block.
    int reach = 1000;  ///< The most examples of other files that a review runs.
    std::optional<std::string> setup;
    std::optional<std::vector<std::string>> forbidden_imports;
    std::optional<bool> code_blocks_only;  ///< Prompts outside a `code-block` are not examples.
    std::optional<bool> module_globals;    ///< Examples see the names of their module.
    std::optional<bool> ignore_whitespace;
    std::optional<bool> bad_statements;  ///< A banned import, bare SKIP or `# required:` fails the block.
    std::optional<int> round_digits;
    std::optional<std::vector<OutputRewrite>> rewrites;
    std::vector<std::string> pages;  ///< Globs of pages to run though the project does not.
};

/// Which of the requirements that a change adds may go into an automatic environment. No file sets it.
struct DependencyConsent {
    bool all = false;
    std::vector<std::string> requirements;  ///< As in EnvironmentReport::added.
};

/// The keys under `typing:`.
struct TypingSettings {
    std::string checker = "auto";    ///< Or a checker's name, or "none".
    std::vector<std::string> paths;  ///< Globs of the only files to check. If empty, the project says.
};

/// The keys under `tests:`.
struct TestSettings {
    bool evidence = true;  ///< Run the project's tests to see the types in its functions.
    int timeout = 120;     ///< Seconds for all of them.
};

struct Settings {
    Preset preset = Preset::Default;
    std::vector<std::string> enable;
    std::vector<std::string> disable;
    std::vector<std::string> exclude;       ///< Globs, in which `**` crosses folders.
    std::vector<std::string> import_roots;  ///< Found from the layout when empty.
    ExampleSettings examples;
    TestSettings tests;
    TypingSettings typing;
    std::map<std::string, Severity> severities;  ///< By rule, in place of its own judgement.
    DependencyConsent new_dependencies;
    Goal goal = Goal::None;  ///< Of the campaign that the change belongs to.
};

}  // namespace docent::checks
