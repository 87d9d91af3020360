#include "service/commands/orders.hpp"

#include <doctest/doctest.h>

#include "service/commands/table.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::commands {
namespace {

std::string added_by(std::string_view before, std::string_view after) {
    std::string text;
    for (const auto& order : orders_added(orders_in(after), keys_of(orders_in(before)))) {
        text += fmt::format("[{}|{}]", order.command != nullptr ? order.command->name : "?", order.arguments);
    }
    return text;
}

TEST_CASE("docs/commands.md holds the table that /help shows") {
    const auto table = command_table({"en"});
    CHECK_MESSAGE(testing::read_file(testing::source_dir() / "docs/commands.md").contains(table), table);
}

TEST_CASE("every command is found by its own example, and described in every language") {
    for (const auto& command : all_commands()) {
        const auto orders = orders_in(fmt::format("/docent {} {}", command.name, command.example));
        REQUIRE(orders.size() == 1);
        CHECK(orders.front().command == &command);
    }
    CHECK_FALSE(command_table(messages::known_languages()).contains("commands.about"));
}

TEST_CASE("other bots' commands are left alone, and a slip in one of docent's is not") {
    CHECK(added_by("", "/re-run all-failed\n/reviewer x").empty());
    CHECK(added_by("", "/docent re-run") == "[?|re-run]");
    CHECK(added_by("", "/task finish 1") == "[?|task finish 1]");
    CHECK(added_by("", "/Task Done A-1") == "[task done|A-1]");
}

TEST_CASE("a mention is a command only with a slash or as one word, and else asks for the pointer") {
    for (const char* comment : {"@docent /fix", "@Docent: fix", "＠docent　fix。", "@docent-acme[bot] /fix"})
        CHECK(added_by("", comment) == "[fix|]");
    for (const char* comment :
         {"@docent fix is wrong", "@docent thanks", "Why, @docent?", "请问@docent为什么"})
        CHECK(added_by("", comment) == "[?|]");
    for (const char* comment :
         {"@docent-fan fix", "> @docent why", "`@docent`", "me@docent.org", "@docent/team"})
        CHECK(added_by("", comment).empty());
    CHECK(added_by("", "Hello @docent\n/help") == "[help|]");
}

TEST_CASE("commands and sign-ups run in the order they were written") {
    CHECK(added_by("", "/task reopen 1\n认领 1\n/tasks") == "[task reopen|1][claim|1][tasks|]");
}

TEST_CASE("an edit runs only what it added") {
    CHECK(added_by("/help\n/claim 1", "Hello\n/help\n/claim 1").empty());
    CHECK(added_by("【报名】：1", "【报名】：1、2、3\n/tasks") == "[claim|2,3][tasks|]");
    CHECK(added_by("/claim x:1", "/claim x:1-3") == "[claim|x:2,x:3]");
    CHECK(added_by("【报名】：9-3", "【报名】：3") == "[claim|3]");
}

TEST_CASE("striking out gives up only what that comment had claimed") {
    CHECK(added_by("【报名】：1、2", "【报名】：~~1~~、2") == "[unclaim|1]");
    CHECK(added_by("", "【报名】：~~1~~、2") == "[claim|2]");
    CHECK(added_by("【报名】：1、2", "【报名】：2").empty());
}

}  // namespace
}  // namespace docent::commands
