#include "service/messages/markup.hpp"

#include <cstdlib>
#include <memory>

#include <absl/strings/str_replace.h>
#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>
#include <doctest/doctest.h>
#include <re2/re2.h>

// Its own header includes one that the package does not ship.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace docent::messages {
namespace {

const std::vector<std::string> kAwkwardTexts{"```",
                                             "````\n@everyone\n````",
                                             "~~~",
                                             "`a`",
                                             "a ` b",
                                             "@user and @org/team",
                                             "#12",
                                             "o/r#12",
                                             "GH-12",
                                             "https://github.example/o/r/issues/1",
                                             "www.example.org",
                                             "me@example.org",
                                             "<script>alert(1)</script>",
                                             "<!-- docent:welcome -->",
                                             "&#64;user",
                                             "[a](b)",
                                             "![a](b)",
                                             "**a** _b_ __c__ ~~d~~",
                                             "a | b",
                                             "\\",
                                             "\\`",
                                             "# title",
                                             "- item",
                                             "1. item",
                                             "> quote",
                                             "---",
                                             "===",
                                             "/approve",
                                             "$x$",
                                             "a\n\n    b",
                                             "[a]: b"};

/// As GitHub's own parser renders it, raw HTML included.
std::string rendered(const std::string& markdown) {
    cmark_gfm_core_extensions_ensure_registered();
    const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
        cmark_parser_new(CMARK_OPT_UNSAFE), cmark_parser_free);
    for (const char* name : {"table", "strikethrough", "autolink"}) {
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
    }
    cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(cmark_parser_finish(parser.get()),
                                                                       cmark_node_free);
    const std::unique_ptr<char, decltype(&std::free)> html(
        cmark_render_html(root.get(), CMARK_OPT_UNSAFE, nullptr), std::free);
    return html.get();
}

std::string seen(const std::string& markdown) {
    return absl::StrReplaceAll(rendered(markdown), {{"\u200B", ""}});
}

std::string as_html(const std::string& text, std::string_view line_end = " ") {
    return absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\n", line_end}});
}

TEST_CASE("prose reads as it was written, and mentions and refers to nothing") {
    for (const std::string& text : kAwkwardTexts) {
        CAPTURE(text);
        CHECK(seen(escaped(text)) == "<p>" + as_html(text) + "</p>\n");
        CHECK(!RE2::PartialMatch(rendered(escaped(text)), R"(@\w|#\d|GH-\d|://)"));
    }
}

TEST_CASE("ordinary names are left alone") {
    for (const char* text : {"user-n", "A-48", "pkg/nn/my_file.py", "3.14", "张三", "2024.08.10"})
        CHECK(escaped(text) == text);
}

TEST_CASE("no text ends its inline code, in a sentence or in a table") {
    for (const std::string& text : kAwkwardTexts) {
        CAPTURE(text);
        const std::string code = "<code>" + as_html(text) + "</code>";
        CHECK(seen("a " + inline_code(text) + " b") == "<p>a " + code + " b</p>\n");
        CHECK(seen("|h|\n|-|\n|" + cell_code(text) + "|").contains("<td>" + code + "</td>"));
    }
}

TEST_CASE("no text closes its fence") {
    for (const std::string& text : kAwkwardTexts) {
        CAPTURE(text);
        CHECK(seen(fenced(text, "") + "\nafter") ==
              "<pre><code>" + as_html(text, "\n") + "\n</code></pre>\n<p>after</p>\n");
    }
    CHECK(fenced("x", "py\n@everyone") == "```text\nx\n```");
}

TEST_CASE("a marker is in no source that docent posts, even inside code") {
    for (const std::string& shown :
         {escaped("<!-- docent:x -->"), inline_code("<!-- docent:x -->"), fenced("<!-- docent:x -->")}) {
        CHECK(!shown.contains("<!--"));
    }
    CHECK(!fences_verbatim("text = '<!-- docent:x -->'\n"));
    CHECK(fences_verbatim("text = '<!-- a comment -->'\n\t```\n"));
}

TEST_CASE("an empty fence has no line, as a suggestion that deletes needs") {
    CHECK(fenced("", "suggestion") == "```suggestion\n```");
    CHECK(fenced("\n", "suggestion") == "```suggestion\n\n```");
}

TEST_CASE("control characters and broken UTF-8 become visible") {
    CHECK(printable("a\r\nb\rc\x1b[0m\xff\t中") == "a\nb␍c␛[0m\uFFFD\t中");
}

TEST_CASE("only a web address becomes a link's target, and cannot end the link") {
    CHECK(link_target("javascript:alert(1)").empty());
    CHECK(link_target("https://example.org/a (b)?c=d#e") == "https://example.org/a%20%28b%29?c=d#e");
}

}  // namespace
}  // namespace docent::messages
