// The files that one run of a tool reads.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace re2 {
class RE2;
}

namespace docent::checks {

/// Paths and globs start at the top of the repository, and cover all below what they match.
class FileScope {
public:
    [[nodiscard]] bool covers(std::string_view path) const;

    /// The files, folders and globs that the tool is given; "" is the whole repository.
    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
    /// False if nothing names any, and `paths` is only the tool's folder.
    [[nodiscard]] bool is_stated() const { return stated_; }
    /// The globs and regular expressions that leave files out, and those that files must match, as written.
    [[nodiscard]] const std::vector<std::string>& left_out() const { return left_out_; }
    [[nodiscard]] const std::vector<std::string>& required() const { return required_; }

    void add(const std::string& glob, bool stated = true);
    /// A file that `add` named itself stays, as it does with the tools.
    void leave_out(const std::string& glob);
    /// These search a path from `folder` on with one of Python's regular expressions. They return false
    /// for one that RE2 cannot read.
    bool leave_out_matches(const std::string& expression, const std::string& folder);
    bool require_match(const std::string& expression);

private:
    struct Pattern {
        std::shared_ptr<const re2::RE2> expression;
        std::string folder;
        bool negated = false;

        [[nodiscard]] bool matches(std::string_view path) const;
    };

    std::vector<std::string> paths_;
    std::vector<std::string> left_out_;
    std::vector<std::string> required_;
    bool stated_ = false;
    std::vector<Pattern> any_;
    std::vector<Pattern> all_;
    std::vector<Pattern> none_;
};

}  // namespace docent::checks
