// A repository's files of settings, each read by a real parser and handed on as JSON.
#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "checks/model/report.hpp"
#include "checks/python/interpreter/interpreter.hpp"
#include "checks/system/workspace/cache.hpp"
#include "checks/system/workspace/snapshot.hpp"

namespace docent::checks {

using Document = nlohmann::json;

/// For one thread. TOML, INI and Python go to probe/documents.py, whose answers are cached by content.
class Documents {
public:
    Documents(Snapshot files, const Pythons& pythons, const Cache& cache, std::stop_token stop)
        : files_(std::move(files)), pythons_(pythons), cache_(cache), stop_(std::move(stop)) {}

    [[nodiscard]] const Snapshot& files() const { return files_; }
    /// With no BOM and LF line ends. Empty if the file is missing or too large for settings.
    [[nodiscard]] std::string text(const std::string& path) const;

    /// By its ending: TOML, YAML, JSON with comments, Python, or else INI. Null if it is missing or
    /// unreadable. An INI file's keys are in lower case, and all of YAML's scalars are strings.
    const Document& read(const std::string& path);
    /// INI text that another file holds.
    const Document& read_inner(const std::string& path, const std::string& text);
    /// Parses these in one process, so that `read` starts none.
    void read_ahead(const std::vector<std::string>& paths);

    [[nodiscard]] const std::vector<NotChecked>& unreadable() const { return unreadable_; }
    /// Set if the probe could not run, and so nothing that was read can be trusted to be whole.
    [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

private:
    struct Pending {
        std::string path;
        std::string kind;
        std::string text;
        std::string key;
    };
    void parse(std::vector<Pending> pending);
    void keep(const std::string& path, Document answer);

    Snapshot files_;
    const Pythons& pythons_;
    const Cache& cache_;
    std::stop_token stop_;
    std::map<std::string, Document> known_;
    std::vector<NotChecked> unreadable_;
    std::optional<Failure> failure_;
};

/// The value at "tool/mypy/files"; null if there is none.
[[nodiscard]] const Document& value_at(const Document& document, std::string_view keys);
/// Empty for what is not a string.
[[nodiscard]] std::string text_of(const Document& value);
/// A list's strings, or a string's pieces between any of `separators`, trimmed and not empty.
[[nodiscard]] std::vector<std::string> texts_of(const Document& value, std::string_view separators = "\n");
/// `true`, or a string that INI or YAML reads so.
[[nodiscard]] bool is_true(const Document& value);

}  // namespace docent::checks
