// The change under review, as checkers and rules see it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "checks/project/habits.hpp"
#include "checks/project/project.hpp"
#include "checks/system/workspace/cache.hpp"
#include "checks/system/workspace/workspace.hpp"

namespace docent::checks {

/// A .py or .pyi file that parses at the head.
struct ChangedFile {
    std::string path;
    std::string base_path;  ///< Empty if the file is new, and in an audit.
    ModuleName module;
    ModulePtr head;
    ModulePtr base;  ///< Null if the file is new or did not parse, and in an audit.
    std::vector<Hunk> hunks;

    [[nodiscard]] bool is_stub() const { return path.ends_with(".pyi"); }
    /// Whether the change wrote any of these lines of the head.
    [[nodiscard]] bool wrote(LineRange lines) const;
    /// The same, or removed lines from between them.
    [[nodiscard]] bool touched(LineRange lines) const;
    /// Where an unchanged line is in the other version.
    [[nodiscard]] std::optional<int> base_line(int head_line) const;
    [[nodiscard]] std::optional<int> head_line(int base_line) const;
    /// The base's version of a definition of the head, if it has one.
    [[nodiscard]] const Definition* before(const Definition& definition) const;
    /// "pkg.a.Graph.add_node".
    [[nodiscard]] std::string symbol(const Definition& definition) const;
};

struct Change {
    Mode mode = Mode::Review;
    Settings settings;
    std::shared_ptr<const Project> base;  ///< Trusted: tools take their settings from here.
    std::shared_ptr<const Project> head;
    std::shared_ptr<const Habits> habits = std::make_shared<Habits>();  ///< The base's. Never null.
    /// The head's, by which its examples are run: the tools that do so read the head's settings.
    std::shared_ptr<const Habits> head_habits = habits;
    std::vector<ChangedFile> files;  ///< Those to judge. A re-check keeps the ModulePtr of an unfixed file.
    std::vector<ChangedFile> pages;  ///< Documentation that may show code. Its trees are empty.
    std::vector<PathChange> paths;   ///< All that differs from the base, Python or not.

    /// Among the files and the pages.
    [[nodiscard]] const ChangedFile* find(std::string_view path) const;
};

/// What checkers work with.
struct Runtime {
    const Request& request;
    const Host& host;
    const Pythons& pythons;
    Parser& parser;
    const Cache& cache;
    std::stop_token stop;
    std::function<void(const Message&)> progress;  ///< Thread-safe.
};

}  // namespace docent::checks
