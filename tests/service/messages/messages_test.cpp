#include "service/messages/messages.hpp"

#include <doctest/doctest.h>

#include "service/messages/catalogue.hpp"

namespace docent::messages {
namespace {

const Message kMisspelt{.key = "settings.misspelt", .args = {{"name", "*A*"}, {"meant", "B"}}};

/// How a placeholder of that kind shows `value`, in the first English entry that has one.
std::string placed(const std::string& kind, const std::string& value) {
    for (const std::string& key : keys_starting_with("en", "")) {
        const std::string text = *wording("en", key);
        const std::size_t end = text.find(":" + kind + "}");
        if (end == std::string::npos) continue;
        const std::size_t start = text.rfind('{', end) + 1;
        return markdown({.key = key, .args = {{text.substr(start, end - start), value}}}, {"en"});
    }
    throw std::runtime_error("no entry has a placeholder of the kind " + kind);
}

TEST_CASE("a message has a paragraph for each language, in the order asked for") {
    CHECK(markdown(kMisspelt, {"zh", "en"}) ==
          "没有 \\*A\\* 这项设置，是想写 B 吗？\n\nThere is no setting \\*A\\*. Did you mean B?");
    CHECK(plain_line(kMisspelt, {"en", "zh"}) ==
          "There is no setting *A*. Did you mean B? / 没有 *A* 这项设置，是想写 B 吗？");
}

TEST_CASE("excerpts follow once, under a label in each language") {
    const Message message{.key = "page.lock",
                          .excerpts = {{.label = "page.history", .text = "a\nb\n", .syntax = "python"}}};
    CHECK(markdown(message, {"en", "zh"}) ==
          "Lock\n\n锁定\n\n**History / 变更记录**\n\n```python\na\nb\n```");
    CHECK(plain(message) == "Lock\n  History:\n    a\n    b");
    CHECK(markdown_line(message, {"en", "zh"}) == "Lock / 锁定");
}

TEST_CASE("lists are joined in each language's own way") {
    const Message message{.key = "doctor.owners", .args = {{"owners", "a\nb\n"}}};
    CHECK(plain(message, "en").contains("`a`, `b`."));
    CHECK(plain(message, "zh").contains("`a`、`b`。"));
}

TEST_CASE("only a login is mentioned, and only a number or a full reference is referred to") {
    CHECK(placed("user", "user-n").contains("@user-n"));
    CHECK(!placed("user", "org/team").contains("@org"));
    CHECK(!placed("user", "a @everyone").contains("@everyone"));
    CHECK(placed("users", "a\nb").contains("@a, @b"));
    CHECK(placed("ref", "12").contains("#12"));
    CHECK(placed("ref", "o/r#12").contains("o/r#12"));
    CHECK(!placed("ref", "1, #2").contains("#2"));
}

TEST_CASE("an argument is never read as a placeholder") {
    CHECK(plain({.key = "settings.misspelt", .args = {{"name", "{meant}"}, {"meant", "B"}}})
              .contains("setting {meant}."));
}

TEST_CASE("a key that lists itself comes to an end") {
    CHECK(plain({.key = "settings.bad-value", .args = {{"form", "settings.bad-value"}}})
              .contains("{form:keys}"));
}

TEST_CASE("plain text holds no control characters, and a huge argument is cut between characters") {
    std::string huge;
    for (int i = 0; i < 5000; ++i) huge += "中";
    const std::string text =
        plain({.key = "settings.misspelt", .args = {{"name", "\x1b[2J\n"}, {"meant", huge}}});
    CHECK(text.find_first_of("\x1b\n") == std::string::npos);
    CHECK(text.ends_with("中…?"));
}

TEST_CASE("an unknown language falls back to English, and an unknown key loses none of its arguments") {
    CHECK(plain(kMisspelt, "fr") == plain(kMisspelt, "en"));
    CHECK(markdown({.key = "gone.key", .args = {{"a", "b"}}}, {"en", "zh"}) == "gone.key a=b");
}

}  // namespace
}  // namespace docent::messages
