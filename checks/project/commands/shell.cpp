#include "checks/project/commands/shell.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>

namespace docent::checks {

namespace {

/// `A=$A$A`, repeated, must not fill the memory.
constexpr std::size_t kMaxValueBytes = 4096;

/// Python's shlex knows quotes, but not where a command ends, nor `$(...)` and here-documents.
class ScriptReader {
public:
    ScriptReader(std::string_view script, ShellVariables environment)
        : rest_(script), variables_(environment), exported_(std::move(environment)) {}

    std::vector<ShellCommand> read() && {
        while (!rest_.empty()) step();
        end_command();
        return std::move(commands_);
    }

private:
    void step() {
        static const RE2 kRedirection(R"((?:&>>?|[<>]+&?)[ \t]*(?:"[^"]*"|[^\s;|&()]*))", RE2::Latin1);
        static const RE2 kHereDocument(R"(<<-?[ \t]*["']?(\w+)["']?)", RE2::Latin1);
        static const RE2 kExcuse(R"(\|\|\s*(?:true|:|echo|exit 0)(?:\s|;|$))", RE2::Latin1);
        const char c = rest_.front();
        if (absl::ConsumePrefix(&rest_, "\\\n")) return;
        if (c == '#' && !word_) {
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        } else if (c == '<' || c == '>' || rest_.starts_with("&>")) {
            if (word_ == "1" || word_ == "2") word_.reset();
            if (!RE2::Consume(&rest_, kHereDocument, &here_end_)) RE2::Consume(&rest_, kRedirection);
        } else if (std::string_view("\n;&|()").contains(c)) {
            std::string_view ahead = rest_;
            current_.may_fail = c == '|' && RE2::Consume(&ahead, kExcuse);
            end_command();
            rest_.remove_prefix(1);
            if (c == '(') commands_.push_back({.words = {"pushd", "."}});
            if (c == ')') commands_.push_back({.words = {"popd"}});
            if (c == '\n') skip_here_document();
        } else if (c == ' ' || c == '\t') {
            end_word();
            rest_.remove_prefix(1);
        } else if (absl::ConsumePrefix(&rest_, "'")) {
            append(take_until('\''));
        } else if (absl::ConsumePrefix(&rest_, "\"")) {
            append("");
            while (!rest_.empty() && !absl::ConsumePrefix(&rest_, "\"")) take_piece(true);
        } else {
            take_piece(false);
        }
    }

    void take_piece(bool quoted) {
        const auto value = take_expansion();
        if (!value) {
            if (rest_.size() > 1 && rest_[0] == '\\') rest_.remove_prefix(1);
            append(rest_.substr(0, 1));
            rest_.remove_prefix(1);
            return;
        }
        for (const char c : *value) {
            if (!quoted && (c == ' ' || c == '\n')) {
                end_word();
            } else {
                append({&c, 1});
            }
        }
    }

    std::optional<std::string> take_expansion() {
        static const RE2 kPlain(R"(\$(\w+|[@*?#]))", RE2::Latin1);
        static const RE2 kBraced(R"(\$\{(\w+|[@*])(:?[-=])?([^{}]*)\})", RE2::Latin1);
        static const RE2 kOther(R"(\$\{\{.*?\}\}|\$\{[^}]*\}|`[^`]*`|\$\((?:[^()]|\([^()]*\))*\))",
                                RE2::Latin1);
        if (rest_[0] != '$' && rest_[0] != '`') return std::nullopt;
        std::string name;
        std::string has_default;
        std::string otherwise;
        if (!RE2::Consume(&rest_, kPlain, &name) &&
            !RE2::Consume(&rest_, kBraced, &name, &has_default, &otherwise)) {
            return RE2::Consume(&rest_, kOther) ? std::optional(std::string(kUnknown)) : std::nullopt;
        }
        const bool is_cut = has_default.empty() && !otherwise.empty();
        if (const auto set = variables_.find(name); set != variables_.end() && !is_cut)
            return set->second.substr(0, kMaxValueBytes);
        if (!has_default.empty() && !otherwise.contains('$')) return otherwise;
        return name == "@" || name == "*" ? "" : std::string(kUnknown);
    }

    std::string_view take_until(char end) {
        const std::string_view taken = rest_.substr(0, rest_.find(end));
        rest_.remove_prefix(std::min(taken.size() + 1, rest_.size()));
        return taken;
    }

    void skip_here_document() {
        while (!here_end_.empty() && !rest_.empty()) {
            if (absl::StripAsciiWhitespace(take_until('\n')) == here_end_) here_end_.clear();
        }
    }

    void append(std::string_view text) { (word_ ? *word_ : word_.emplace()) += text; }

    void end_word() {
        static const RE2 kAssignment(R"((?s)([A-Za-z_]\w*)=(.*))", RE2::Latin1);
        static const std::set<std::string> kKeywords{"if", "then", "elif", "else", "do", "!", "{", "exec"};
        const auto word = std::exchange(word_, std::nullopt);
        if (!word || word->empty()) return;
        std::string name;
        std::string value;
        const bool is_first = current_.words.empty();
        if (is_first && RE2::FullMatch(*word, kAssignment, &name, &value)) {
            current_.environment[name] = value;
        } else if (is_first && *word == "export") {
            exporting_ = true;
        } else if (!is_first || !kKeywords.contains(*word)) {
            current_.words.push_back(*word);
        }
    }

    void end_command() {
        end_word();
        ShellCommand command = std::exchange(current_, {});
        if (command.words.empty()) {
            for (const auto& [name, value] : command.environment) {
                variables_[name] = value;
                if (exporting_) exported_[name] = value;
            }
        } else {
            command.environment.insert(exported_.begin(), exported_.end());
            commands_.push_back(std::move(command));
        }
        exporting_ = false;
    }

    std::string_view rest_;
    ShellVariables variables_;
    ShellVariables exported_;
    std::optional<std::string> word_;
    std::string here_end_;
    bool exporting_ = false;
    ShellCommand current_;
    std::vector<ShellCommand> commands_;
};

}  // namespace

std::vector<ShellCommand> split_script(std::string_view script, ShellVariables environment) {
    return ScriptReader(script, std::move(environment)).read();
}

Words split_words(std::string_view line) {
    const auto commands = split_script(": " + absl::StrReplaceAll(line, {{"\n", "\n: "}}));
    Words words;
    for (const ShellCommand& command : commands) words.append_range(command.words | std::views::drop(1));
    return words;
}

}  // namespace docent::checks
