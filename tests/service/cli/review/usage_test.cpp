#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <doctest/doctest.h>
#include <re2/re2.h>

#include "checks/system/process/process.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/results.hpp"

namespace docent::testing {
namespace {

using Words = std::vector<std::string>;

checks::process::Outcome under_locale(const std::string& locale, Words arguments) {
    arguments.insert(arguments.begin(), docent_binary());
    return must(checks::process::run({.argv = arguments, .environment = {{"LANG", locale}}}));
}

/// Its description, its line of usage, and each heading, option and subcommand.
Words entries_of_help(const std::string& locale, Words command) {
    command.emplace_back("--help");
    auto ran = under_locale(locale, command);
    CHECK(ran.succeeded());
    RE2::GlobalReplace(&ran.out, R"(\n {20,}|\n([a-z]\S* [^\[\n]*\n\n))", R"( \1)");
    return absl::StrSplit(ran.out, '\n', absl::SkipWhitespace());
}

/// Goes through the subcommands that the program itself lists, and returns how many commands it saw.
int check_help_from(const Words& command) {
    const Words english = entries_of_help("en_GB.UTF-8", command);
    const Words chinese = entries_of_help("zh_CN.UTF-8", command);
    INFO("Word it in usage.yml: docent ", absl::StrJoin(command, " "));
    for (const std::string& entry : chinese) {
        CHECK_MESSAGE(RE2::PartialMatch(entry, R"(\p{Han})"), entry);
        CHECK_MESSAGE(!RE2::PartialMatch(entry, "usage\\.|OPTIONS|SUBCOMMAND|REQUIRED"), entry);
    }
    int seen = 1;
    bool is_subcommand = false;
    for (const std::string& entry : english) {
        CHECK_MESSAGE(!RE2::PartialMatch(entry, R"(\p{Han}|usage\.)"), entry);
        Words child = command;
        if (is_subcommand && RE2::PartialMatch(entry, R"(^  (\S+))", &child.emplace_back()))
            seen += check_help_from(child);
        is_subcommand |= entry == "SUBCOMMANDS:";
    }
    return seen;
}

TEST_CASE("the help of every subcommand and option is in English, and in Chinese under a Chinese locale") {
    CHECK(check_help_from({}) >= 20);
}

TEST_CASE("a wrong command line names the word, and points to the help in the locale's language") {
    const auto ran = under_locale("zh_TW.UTF-8", {"review", "--bass"});
    CHECK(ran.exit_code == 2);
    CHECK(ran.err.contains("--bass"));
    CHECK(ran.err.contains("加上 --help"));
}

}  // namespace
}  // namespace docent::testing
