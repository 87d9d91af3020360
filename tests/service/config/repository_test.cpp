#include "service/config/repository.hpp"

#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "service/config/yaml.hpp"
#include "service/messages/messages.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/results.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::config {
namespace {

using Texts = std::vector<std::string>;

const Texts kRules{"bare-generic", "dead-example-branch", "wrong-output"};

RepositoryConfig read(std::string_view text) {
    return testing::must(read_repository_config(text, kRules));
}

std::string mistake_in(std::string_view text) {
    const auto config = read_repository_config(text, kRules);
    return config ? "none" : messages::plain(config.error().message);
}

TEST_CASE("a file with nothing in it gives the defaults") {
    for (const char* text : {"", "\uFEFF", "# later\r\n", "---\n", "{}", "rules:\nwelcome:\n"}) {
        CAPTURE(text);
        const RepositoryConfig config = read(text);
        CHECK(config.languages == Texts{"en", "zh"});
        CHECK(config.outsider_label == "contributor");
        CHECK(!config.reports);
        CHECK(!config.checks.examples.setup);
    }
}

TEST_CASE("the manual's example is read whole") {
    const std::string page = testing::read_file(testing::source_dir() / "docs/configuration.md");
    const std::size_t start = page.find("```yaml\n") + 8;
    const RepositoryConfig config = read(page.substr(start, page.find("```", start) - start));
    CHECK(config.checks.preset == checks::Preset::Paddle);
    CHECK(config.languages == Texts{"zh", "en"});
    CHECK(config.environment == "paddle-cpu");
    CHECK(config.run_examples == RunExamples::Trusted);
    CHECK(config.unchecked == Unchecked::Failure);
    CHECK(config.checks.enable == Texts{"bare-generic"});
    CHECK(config.checks.disable == Texts{"dead-example-branch"});
    CHECK(config.checks.import_roots == Texts{"python"});
    CHECK(config.checks.examples.timeout == 30);
    CHECK(config.welcome.text.in("zh").starts_with("有问题"));
    CHECK(config.welcome.links.at(0).title.in("zh") == "贡献指南");
    CHECK(config.welcome.links.at(0).url.in("en") == "https://example.org/contributing");
    CHECK(config.campaigns.at(0).issue == 120);
    CHECK(config.reports->timezone == "Asia/Shanghai");
}

TEST_CASE("every setting of examples can be given") {
    const auto examples = read(R"(examples:
  dialect: xdoctest
  setup: [import a, import b]
  forbidden_imports: a.old
  code_blocks_only: yes
  module_globals: false
  ignore_whitespace: True
  bad_statements: off
  round_digits: 0
  rewrites: [{pattern: '0x\w+', replacement: ''}]
)")
                              .checks.examples;
    CHECK(examples.dialect == checks::Dialect::Xdoctest);
    CHECK(examples.setup == "import a\nimport b");
    CHECK(examples.forbidden_imports == Texts{"a.old"});
    CHECK(examples.code_blocks_only == true);
    CHECK(examples.module_globals == false);
    CHECK(examples.ignore_whitespace == true);
    CHECK(examples.bad_statements == false);
    CHECK(examples.round_digits == 0);
    CHECK(examples.rewrites->at(0).pattern == "0x\\w+");
}

TEST_CASE("the same settings read alike however they were typed or saved") {
    for (const char* text : {
             "languages: [zh, en]\nexamples:\n  timeout: 30\n  setup: import a\n",
             "\uFEFFlanguages:\r\n- zh\r\n- en\r\nexamples: {timeout: 30, setup: import a}",
             "{\n\t\"languages\":[\"zh\",\"en\"],\n\t\"examples\":{\"timeout\":30,\"setup\":\"import a\"}\n}",
             "languages：［ZH，en］\nexamples：\n\u3000timeout：\u3000３０\n\u3000setup：“import a”\n",
             "languages:\u00A0[zh、en]\nexamples：｛setup：import a，timeout：30｝",
         }) {
        CAPTURE(text);
        const RepositoryConfig config = read(text);
        CHECK(config.languages == Texts{"zh", "en"});
        CHECK(config.checks.examples.timeout == 30);
        CHECK(config.checks.examples.setup == "import a");
    }
}

TEST_CASE("full-width punctuation within a text stays as it is") {
    const std::string text = "Note：“你好”，朋友、同学";
    for (const char* form : {"welcome:\n  text: %", "welcome: {text: %, when: first}",
                             "welcome:\n  text: '%'", "welcome:\n  text: |\n    %\n  when：first"}) {
        // Only in a flow mapping could a word and a colon be another key.
        const std::string typed = std::string_view(form).contains('{') ? text.substr(4) : text;
        CAPTURE(form);
        CHECK(read(absl::StrReplaceAll(form, {{"%", typed}})).welcome.text.in("zh") == typed);
    }
}

TEST_CASE("a marker in Chinese brackets is one text") {
    CHECK(read("campaigns:\n- id: a\n  markers: 【Typing】\n  issue: 1").campaigns.at(0).markers.size() == 1);
}

TEST_CASE("paths are made plain, and the outsider's label can be switched off") {
    const RepositoryConfig config =
        read("paths: {exclude: [./docs/, 'a\\b.py'], import_roots: src/}\noutsider_label: false");
    CHECK(config.checks.exclude == Texts{"docs/**", "a/b.py"});
    CHECK(config.checks.import_roots == Texts{"src"});
    CHECK(config.outsider_label.empty());
}

TEST_CASE("a mistake is told with its line, and a near miss with the right spelling") {
    const std::map<std::string, std::string> mistakes{
        {"\npresets: strict", "line 2: there is no setting `presets`. Did you mean `preset`?"},
        {"examples:\n  time-out: 3",
         "line 2: there is no setting `examples.time-out`. Did you mean `timeout`?"},
        {"paths:\r\n  colour: red",
         "line 2: there is no setting `paths.colour`. The keys allowed here are `exclude`"},
        {"preset: stirct", "line 1: `preset` cannot be `stirct`. Did you mean `strict`?"},
        {"preset: loose", "Choose from `default`, `paddle`, `strict`."},
        {"preset:\n\n\nunchecked: neutral", "line 1: `preset` has no value"},
        {"rules:\n  enable:\n    - wrong_output",
         "line 3: `rules.enable` cannot be `wrong_output`. Did you mean `wrong-output`?"},
        {"rules:\n  disable: bare-generic\n  enable: bare-generic",
         "line 2: the rule `bare-generic` is both"},
        {"examples: {timeout: 1.5}", "whole number from 1 to 600, not `1.5`"},
        {"examples: {timeout: 99999999999}", "whole number from 1 to 600"},
        {"examples: {module_globals: maybe}", "must be `true` or `false`"},
        {"examples: {forbidden_imports: [a b]}", "takes module names"},
        {"languages: []", "`languages` has no value"},
        {"paths: {import_roots: [a/../..]}", "lies outside the repository"},
        {"paths: {import_roots: [/usr]}", "lies outside the repository"},
        {"welcome: never", "`welcome` takes settings of its own"},
        {"welcome: {links: [{title: a}]}", "also needs `url`"},
        {"welcome: {links: [{title: a, url: 'javascript:b'}]}", "must be an http or https address"},
        {"outsider_label: " + std::string(51, 'a'), "at most 50 characters"},
        {"boards_for: [nobody]", "as `owner/name`"},
        {"preset: strict\n\npreset: paddle", "line 3: `preset` was already given on line 1"},
        {"preset: strict\n---\npreset: paddle", "line 3: a second YAML document"},
        {"campaigns:\n- id: a\n  markers: 【\"[Typing]\"】\n  issue: 1", "Write a list between `[` and `]`"},
        {"paths:\n  exclude: 【tests，docs】", "line 2: `paths.exclude` reads `【tests，docs】` as one text"},
        {"preset:strict", "with a space after the colon"},
        {"preset: strict\nrules: [a", "line 2: this is not valid YAML"},
        {",", "line 1: this is not valid YAML"},
        {"preset: strict\n# caf\xe9\n", "line 2: this is not UTF-8"},
    };
    for (const auto& mistake : mistakes) {
        const std::string told = mistake_in(mistake.first);
        CHECK_MESSAGE(told.contains(mistake.second), told);
        CHECK(told.starts_with("`.github/docent.yml`, line "));
    }
}

TEST_CASE("an alias repeats a value, but cannot make the document explode") {
    CHECK(read("paths: {exclude: &both [a], import_roots: *both}").checks.import_roots == Texts{"a"});
    std::string bomb = "a0: &a0 [x, x, x, x]\n";
    for (int i = 1; i < 40; ++i) bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    CHECK(mistake_in(bomb).contains("more than 20000 values"));
    CHECK(mistake_in("a: &a [*a]").contains("more than 20000 values"));
}

TEST_CASE("a file is read up to its limits, and refused beyond them") {
    CHECK(mistake_in(std::string(kMaxYamlBytes, '#')) == "none");
    CHECK(mistake_in(std::string(kMaxYamlBytes + 1, '#')).contains("larger than the limit of 256 KiB"));
    CHECK(mistake_in(std::string(kMaxYamlBytes, '[')).contains("nested more than 16 levels"));
}

TEST_CASE("a file that cannot be read is named") {
    const testing::TempDir folder;
    CHECK(testing::failure_key(load_repository_config(folder / "none.yml", kRules)) == "config.unreadable");
    CHECK(testing::failure_key(load_repository_config(folder.path(), kRules)) == "config.unreadable");
}

}  // namespace
}  // namespace docent::config
