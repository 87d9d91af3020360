#include "checks/python/syntax/text.hpp"

#include <doctest/doctest.h>

namespace docent::checks {
namespace {

std::string with_second_line(std::string_view bytes, const std::string& replacement) {
    return Text::decode(bytes)->encode_with({{.lines = {2, 2}, .replacement = replacement}}).value();
}

TEST_CASE("a file reads the same however it was saved") {
    for (const char* bytes : {"a = 1\nb = 2\n", "a = 1\r\nb = 2\r\n", "\uFEFFa = 1\nb = 2\n", "a = 1\nb = 2",
                              "a = 1\r\nb = 2\n"}) {
        const auto text = Text::decode(bytes);
        REQUIRE(text);
        CHECK(text->str() == "a = 1\nb = 2\n");
        CHECK(text->encode_with({}).value() == bytes);
    }
}

TEST_CASE("an edit keeps the file's line ends, BOM and missing final newline") {
    CHECK(with_second_line("a\r\nb\r\nc\r\n", "x\ny\n") == "a\r\nx\r\ny\r\nc\r\n");
    CHECK(with_second_line("a\nb\r\nc\n", "x\n") == "a\nx\r\nc\n");
    CHECK(with_second_line("\xEF\xBB\xBFz\nb\n", "") == "\xEF\xBB\xBFz\n");
    CHECK(with_second_line("a\r\nb", "x\ny\n") == "a\r\nx\r\ny");
}

TEST_CASE("a coding line decides how the bytes are read and written") {
    const std::string latin = "# -*- coding: latin-1 -*-\nname = 'Ren\xE9'\n";
    CHECK(Text::decode(latin)->line(2) == "name = 'René'");
    CHECK(with_second_line(latin, "name = 'Zoë'\n").ends_with("'Zo\xEB'\n"));
    CHECK_FALSE(Text::decode(latin)->encode_with({{.lines = {2, 2}, .replacement = "'中'\n"}}));
    CHECK_FALSE(Text::decode(latin)->is_uniform_utf8());
    CHECK(Text::decode("#!/usr/bin/python\r\n# coding=gbk\r\n'\xD6\xD0'\r\n")->line(3) == "'中'");
}

TEST_CASE("a file that Python could not read is refused with the cause") {
    CHECK(Text::decode(std::string("a\0b", 3)).error().message.key == "source.binary");
    CHECK(Text::decode("name = 'Ren\xE9'\n").error().message.key == "source.encoding");
    CHECK(Text::decode("x = 1\n# coding: latin-1\n'\xE9'\n").error().message.key == "source.encoding");
    CHECK(Text::decode("# coding: nonsense\n").error().message.args.at("encoding") == "NONSENSE");
    CHECK(Text::decode("a\rb\r").error().message.key == "source.lone_cr");
}

TEST_CASE("positions outside the text are moved to its edge") {
    const Text text("ab\n  cd\n");
    CHECK(text.slice({{1, 1}, {2, 99}}) == "b\n  cd");
    CHECK(text.slice(whole_lines({2, 7})) == "  cd\n");
    CHECK(text.line(3).empty());
    CHECK(text.indent(2) == "  ");
    CHECK((text.position(text.offset({2, 3})) == Position{2, 3}));
}

}  // namespace
}  // namespace docent::checks
