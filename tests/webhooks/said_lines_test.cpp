#include "webhooks/said_lines.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace docent::webhooks {
namespace {

std::string said(std::string_view markdown) {
    return fmt::to_string(fmt::join(said_lines(markdown), "|"));
}

std::string repeated(std::string_view text, int times) {
    return fmt::to_string(fmt::join(std::vector(times, text), ""));
}

TEST_CASE("full-width forms become ASCII and Chinese brackets stay") {
    CHECK(said("【报名】：Ａ－１、２\r\n\r\n\u3000好") == "【报名】:A-1、2|好");
}

TEST_CASE("Markdown keeps its marks in one spelling") {
    CHECK(said("## Title\n* one\n\n1. two\n\n__bold__ ~~1~2~~ [报名]: 3") ==
          "## Title|- one|- two|**bold** ~~1~2~~ [报名]: 3");
}

TEST_CASE("a sign-up in square brackets is not taken for a link's definition") {
    CHECK(said("[报名]: 3") == "[报名]: 3");
    CHECK(said("[报名]:A-1\n[取消报名]: 4") == "[报名]:A-1|[取消报名]: 4");
}

TEST_CASE("inline code leaves a mark in its place") {
    CHECK(said("Write `A-1 放弃` to give up") == "Write \uFFFC to give up");
}

TEST_CASE("prose about someone writing does not end the comment") {
    CHECK(said("On reflection, a maintainer wrote:\n> no\n\nmine") ==
          "On reflection, a maintainer wrote:|mine");
}

TEST_CASE("a long line is normalised across its pieces") {
    CHECK(said("x" + repeated("Ａ好", 500)) == "x" + repeated("A好", 500));
}

TEST_CASE("a list nested deeper than anyone writes is not read") {
    CHECK(said(repeated("- ", 32) + "shallow").ends_with("shallow"));
    for (const char* before : {"", "\uFEFF", "first\r", "first\n\n"}) {
        const std::string text =
            said(before + repeated("- ", 16'000) + "deep" + repeated("\n", 32'000) + "last");
        CHECK_FALSE(text.contains("deep"));
        CHECK(text.ends_with("|last"));
    }
}

TEST_CASE("deep nesting and long runs of marks leave the other lines readable") {
    for (const char* piece : {">", "- ", "[", "*a ", "<code></code>", "\u0301\u0316"}) {
        CAPTURE(std::string(piece));
        CHECK(said_lines(repeated(piece, 10'000) + "x\n\nlast").back() == "last");
    }
}

}  // namespace
}  // namespace docent::webhooks
