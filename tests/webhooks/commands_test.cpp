#include "webhooks/commands.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace docent::webhooks {
namespace {

std::string spelled(const std::vector<Command>& commands) {
    std::string text;
    for (const Command& command : commands) text += fmt::format("{}({})", command.name, command.arguments);
    return text;
}

TEST_CASE("a command reads the same however it was typed") {
    for (const char* comment :
         {"/claim A-1", "/docent claim A-1", "/Docent /CLAIM  A-1  ", "  /claim\tA-1\r\n", "\uFEFF/claim A-1",
          "／ｃｌａｉｍ\u3000Ａ－１", "\u3000/claim：A-1", "\u200B/claim\u00A0A-1", "/claim `A-1`",
          "Hello\r\n/claim A-1\r\nThanks", "/claim A-1 <!-- B-2 -->", "/claim A-1\n---",
          "> Take one\n\n/claim A-1", "```\ncode\n```\n/claim A-1",
          "<blockquote>\n\nquoted\n\n</blockquote>\n\n/claim A-1", "/claim A-1\n/docent claim A-1",
          "\xFF\n/claim A-1",
          "/claim A-1\n\nOn Mon, 5 Aug 2024, someone ***@***.***> wrote:\n /unclaim A-1"}) {
        CAPTURE(std::string(comment));
        CHECK(spelled(commands_in(comment)) == "claim(A-1)");
    }
}

TEST_CASE("what is quoted, pasted or hidden is no command") {
    for (const char* comment :
         {"",
          "Type /claim 1",
          "> /claim 1",
          "> quoted\n/claim 1",
          "＞ /claim 1",
          "```\n/claim 1\n```",
          "~~~\n/claim 1",
          "````\n```\n/claim 1\n```\n````",
          "    /claim 1",
          "`/claim 1`",
          "`x` /claim 1",
          "``a\n/claim 1\nb``",
          "<!--\n\n/claim 1\n\n-->",
          "text <!--\n/claim 1\n-->",
          "<div><!--\n\n/claim 1\n\n--></div>",
          "<pre>\n\n/claim 1\n</pre>",
          "<BLOCKQUOTE>\n\n/claim 1\n\n</BLOCKQUOTE>",
          "<code>/claim 1</code>",
          "<code>x</code> /claim 1",
          "- /claim 1",
          "# /claim 1",
          "~~/claim 1~~",
          "*/claim 1*",
          "[/claim 1](https://a.example)",
          "![\n/claim 1](a.png)",
          "| /claim 1 |\n|---|",
          "/usr/bin/python",
          "/setup.py fails",
          "// claim",
          "/ claim",
          "Thanks\n\n------------------&nbsp;原始邮件&nbsp;------------------\n/claim 1",
          "Thanks\r\n\r\n-----Original Message-----\r\n/claim 1",
          "好的\n\n在 2024-08-10 10:00:00，某人 写道：\n/claim 1"}) {
        CAPTURE(std::string(comment));
        CHECK(spelled(commands_in(comment)) == "");
    }
}

TEST_CASE("several commands keep their order") {
    CHECK(spelled(commands_in("/ok-to-test.\n/task assign 1 @a_b\n\n/claim【3】、4")) ==
          "ok-to-test()task(assign 1 @a_b)claim(【3】、4)");
}

TEST_CASE("docent's name marks a command as meant for it") {
    CHECK(commands_in("/docent clam").at(0).addressed);
    CHECK_FALSE(commands_in("/re-run").at(0).addressed);
    CHECK(spelled(commands_in("/docent")) == "help()");
}

TEST_CASE("an edit gives only the commands it added") {
    CHECK(spelled(commands_added("/claim 1", "Hello\n/docent claim  1\n/claim 2")) == "claim(2)");
    CHECK(spelled(commands_added("`/claim 1`", "/claim 1")) == "claim(1)");
    CHECK(spelled(commands_added("/claim 1\n/help", "/help")) == "");
}

}  // namespace
}  // namespace docent::webhooks
