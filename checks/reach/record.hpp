// Which functions each example executed, as audits saw it. It lies in the repository's cache.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checks/examples/examples.hpp"
#include "checks/reach/importers.hpp"

namespace docent::checks::reach {

/// A docstring or a page: its path, and its Source::name.
using Place = std::pair<std::string, std::string>;

class Record {
public:
    struct Example {
        Place place;
        int functions = 0;  ///< How many it executed.
    };

    /// As it holds for that tree. Nothing if there is none, or it is of a tree that git no longer has.
    [[nodiscard]] static std::optional<Record> load(const std::string& tree, const Runtime& runtime);
    /// Adds what an audit saw, in place of what was known of the same files.
    static void update(const Change& audit, const examples::Catalogue& catalogue,
                       const examples::Results& results, const Runtime& runtime);

    /// Those that executed the function, or something in the class. "" stands for the whole file.
    [[nodiscard]] std::vector<const Example*> executors(const std::string& path,
                                                        const std::string& name) const;
    [[nodiscard]] bool ran_on_import(const std::string& path, const std::string& name) const;
    /// Files whose examples it does not know as they are now.
    [[nodiscard]] const Paths& unknown() const { return unknown_; }

private:
    void forget(const Paths& paths);
    void add(const Place& place, const std::map<std::string, std::set<std::string_view>>& executed);

    std::vector<Example> examples_;
    /// By path and function, indices into `examples_` with spaces between them. Few are ever read.
    std::map<std::string, std::map<std::string, std::string>> executors_;
    std::map<std::string, std::set<std::string>> on_import_;
    Paths unknown_;
};

}  // namespace docent::checks::reach
