// What a review found.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/model/brief.hpp"
#include "checks/model/message.hpp"

namespace docent::checks {

/// 1-based and inclusive.
struct LineRange {
    int first = 1;
    int last = 1;

    [[nodiscard]] bool contains(int line) const { return first <= line && line <= last; }
    [[nodiscard]] bool overlaps(LineRange other) const { return first <= other.last && other.first <= last; }
    auto operator<=>(const LineRange&) const = default;
};

/// Replaces whole lines of the head. The replacement is UTF-8 and ends each line with LF; "" deletes.
struct Edit {
    std::string path;
    LineRange lines;
    std::string replacement;
    std::string original;  ///< The lines it replaces, for showing the edit as a diff.

    auto operator<=>(const Edit&) const = default;
};

/// Edits that were applied together and re-checked. Findings on the same lines may share one fix.
struct Fix {
    std::vector<Edit> edits;
    /// False where GitHub's button would damage the file: it is not UTF-8, or mixes its line ends.
    bool one_click = true;

    bool operator==(const Fix&) const = default;
};

enum class Severity { Error, Note };

[[nodiscard]] constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::Error ? "error" : "note";
}

struct Finding {
    std::string id;  ///< Holds no line number, so it survives a rebase.
    std::string rule;
    Severity severity = Severity::Error;
    std::string path;
    LineRange lines;
    std::string symbol;
    Message message;
    std::optional<Fix> fix;
    /// Where a finding outside the diff comes from: the changed lines of the same definition, if any.
    std::optional<LineRange> cause;
};

struct NotChecked {
    std::string path;  ///< Empty when it concerns the whole change.
    Message reason;

    bool operator==(const NotChecked&) const = default;
};

/// What became of one block on one machine.
struct ExampleOutcome {
    enum class State { NotChecked, Skipped, Passed, Failed };  ///< Each says more than the one before.
    std::string id;                                            ///< The same on every machine.
    std::string path;
    State state = State::NotChecked;
    std::set<std::string> lacking;  ///< The capabilities that it asks for in vain.
    std::vector<int> ran;           ///< The lines of the statements that ran, and of their output.
};

/// Blocks at the head.
struct ExampleCounts {
    int passed = 0;
    int failed = 0;
    int skipped = 0;
    std::map<std::string, int> skipped_for;  ///< By missing capability.
    std::set<std::string> stood_in_for;      ///< The project's runners that docent's own had to replace.
    std::vector<ExampleOutcome> outcomes;
};

/// The annotation of one parameter or result.
struct AnnotationSite {
    std::string symbol;
    std::string parameter;  ///< Empty for the result.
    LineRange lines;
    bool is_any = false;
};

/// What a campaign still has to do in one checked file, whoever left it so.
struct FileProgress {
    std::string path;
    std::vector<std::string> unannotated;      ///< Public APIs, by qualified name.
    std::vector<std::string> unconverted;      ///< Definitions whose examples have no prompts.
    std::vector<std::string> without_example;  ///< Public APIs with no example that runs.
    std::vector<AnnotationSite> annotations;   ///< Only under Goal::Annotations.
};

/// Of an automatic environment. What it lacks of the project's own needs is in `not_checked`.
struct EnvironmentReport {
    std::string python;              ///< "3.12"; empty if there was none.
    std::vector<Message> remarks;    ///< What was left out, replaced or added.
    std::vector<std::string> added;  ///< The requirements that the change adds, installed or not.
};

struct Report {
    std::string base;
    std::string head;  ///< A commit, or "" for the working tree.
    std::vector<Finding> findings;
    std::vector<Finding> preexisting;  ///< Failures that the base has too. Never the change's fault.
    int preexisting_total = 0;         ///< That list holds only the first of them.
    ExampleCounts examples;
    std::vector<NotChecked> not_checked;
    std::vector<FileProgress> files;
    /// Set if Request::since narrowed an audit: the paths that it speaks for, deleted ones included.
    std::optional<std::set<std::string>> audited;
    Brief brief;  ///< Empty in an audit.
    EnvironmentReport environment;
    /// What is left of the tasks that a pull request's title names. The service adds it.
    std::optional<Message> unfinished;
};

}  // namespace docent::checks
