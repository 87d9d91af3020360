#include "service/messages/catalogue.hpp"

#include <filesystem>
#include <map>
#include <set>

#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include "service/messages/messages.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::messages {
namespace {

namespace fs = std::filesystem;

/// Read from the checkout by a whole YAML parser, unlike the program's own index.
std::multimap<std::string, std::string> entries_in(const std::string& language) {
    std::multimap<std::string, std::string> entries;
    for (const auto& file :
         fs::directory_iterator(testing::source_dir() / "service/messages/catalogue" / language)) {
        for (const auto& entry : YAML::LoadFile(file.path())) {
            auto text = entry.second.as<std::string>();
            entries.emplace(entry.first.as<std::string>(), text.substr(0, text.find_last_not_of('\n') + 1));
        }
    }
    return entries;
}

std::set<std::string> matches(std::string_view text, const RE2& pattern) {
    std::set<std::string> found;
    for (std::string match; RE2::FindAndConsume(&text, pattern, &match);) found.insert(match);
    return found;
}

std::set<std::string> placeholders_in(const std::string& text) {
    static const RE2 placeholder(R"(\{\{|(\{\w+(?::\w+)?\}))");
    std::set<std::string> found = matches(text, placeholder);
    found.erase("");
    return found;
}

/// By path, the product's files that end in `extension`.
std::map<std::string, std::string> sources(std::string_view extension) {
    std::map<std::string, std::string> found;
    for (const char* folder : {"checks", "service", "storage", "webhooks"}) {
        for (const auto& file : fs::recursive_directory_iterator(testing::source_dir() / folder)) {
            if (file.path().string().ends_with(extension))
                found.emplace(file.path().string(), testing::read_file(file));
        }
    }
    return found;
}

bool is_probe(const std::string& module) {
    return fs::exists(testing::source_dir() / "checks/python/interpreter/probe" /
                      (absl::StrReplaceAll(module, {{".", "/"}}) + ".py"));
}

TEST_CASE("the program finds each entry of the catalogue files, and no key is there twice") {
    CHECK(known_languages() == Languages{"en", "zh"});
    for (const std::string& language : known_languages()) {
        const auto entries = entries_in(language);
        CHECK(keys_starting_with(language, "").size() == entries.size());
        for (const auto& entry : entries) {
            INFO(language, " ", entry.first);
            CHECK(entries.count(entry.first) == 1);
            CHECK(wording(language, entry.first) == entry.second);
            CHECK(!entry.second.empty());
        }
    }
}

TEST_CASE("every entry is translated, with the same placeholders") {
    for (const std::string& one : known_languages()) {
        for (const std::string& other : known_languages()) {
            for (const std::string& key : keys_starting_with(one, "")) {
                INFO(key, " in ", other);
                CHECK(wording(other, key).has_value());
                CHECK(placeholders_in(*wording(one, key)) ==
                      placeholders_in(wording(other, key).value_or("")));
            }
        }
    }
}

TEST_CASE("no Chinese entry is an English sentence left as it was") {
    const RE2 sentence("[A-Za-z]+ [a-z]+ [a-z]+");
    const RE2 chinese(R"(\p{Han})");
    for (const std::string& key : keys_starting_with("zh", "")) {
        const std::string text = *wording("zh", key);
        INFO(key);
        CHECK((RE2::PartialMatch(text, chinese) || !RE2::PartialMatch(text, sentence)));
    }
}

TEST_CASE("every placeholder is of a known kind") {
    const RE2 known(R"(\{\w+(:(codes?|keys|users?|refs?|url|raw))?\})");
    for (const std::string& key : keys_starting_with("en", "")) {
        for (const std::string& placeholder : placeholders_in(*wording("en", key))) {
            INFO(key, " ", placeholder);
            CHECK(RE2::FullMatch(placeholder, known));
        }
    }
}

TEST_CASE("every key that the source uses is in the catalogue") {
    const RE2 in_the_place_of_a_key(
        R"re((?:\b(?:fail|refusal|reject)\((?:[\w:]+,\s*)?|\.(?:key|label) = )"([a-z][\w-]*(?:\.[\w-]+)+)")re");
    const RE2 like_a_key(R"re("([a-z][\w-]*(?:\.[\w-]+)+)")re");
    // Files, a delivery's fields, Python's names and git's settings look much the same.
    const RE2 something_else(
        R"(.*\.(hpp|pyi?|json|ya?ml|toml|cfg|ini|txt|md|db|lock|git|tmp|id)|typing\.([A-Z].*|overload|final|cast))");
    std::size_t used = 0;
    for (const auto& source : sources("pp")) {
        std::set<std::string> keys = matches(source.second, in_the_place_of_a_key);
        for (const std::string& literal : matches(source.second, like_a_key)) {
            const bool has_a_topic =
                !keys_starting_with("en", literal.substr(0, literal.find('.') + 1)).empty();
            if (has_a_topic && !RE2::FullMatch(literal, something_else) && !is_probe(literal))
                keys.insert(literal);
        }
        used += keys.size();
        for (const std::string& key : keys)
            CHECK_MESSAGE(wording("en", key).has_value(), key, " in ", source.first);
    }
    CHECK(used > 200);
}

TEST_CASE("every key that the dashboard page uses is in the catalogue") {
    const RE2 use(
        R"re((?:\b(?:say|empty)\(|\["|, ")"?((?:column|tile|tab|error)\.[\w-]+)"|\b(?:say|empty)\("([\w.-]+)")re");
    std::size_t used = 0;
    for (const auto& source : sources(".js")) {
        std::string_view rest = source.second;
        for (std::string listed, direct; RE2::FindAndConsume(&rest, use, &listed, &direct); ++used) {
            const std::string key = "page." + listed + direct;
            CHECK_MESSAGE(wording("en", key).has_value(), key, " in ", source.first);
        }
    }
    CHECK(used > 50);
}

}  // namespace
}  // namespace docent::messages
