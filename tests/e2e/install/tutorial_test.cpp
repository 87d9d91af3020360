#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "tests/e2e/install/machine.hpp"
#include "tests/e2e/support/world.hpp"

namespace docent::testing {
namespace {

using Block = std::pair<std::string, std::string>;

/// "sh" is run here, "text" is part of what that printed, and "shell" needs an account on GitHub.
std::vector<Block> blocks_of(const std::string& page) {
    static const RE2 kFence(R"((?ms)^```(\w+)\n(.*?)^```$)");
    const std::string text = read_file(source_dir() / page);
    std::string_view rest = text;
    std::vector<Block> blocks;
    for (Block block; RE2::FindAndConsume(&rest, kFence, &block.first, &block.second);)
        blocks.push_back(block);
    return blocks;
}

TEST_CASE_FIXTURE(Machine, "the tutorial leads from nothing to a reviewed pull request and a board") {
    std::string script;
    std::vector<std::string> shown;
    for (const auto& [language, text] : blocks_of("docs/tutorial.md")) {
        if (language == "sh") script += text;
        if (language == "text") shown.append_range(std::vector<std::string>(absl::StrSplit(text, '\n')));
    }
    absl::StrReplaceAll({{"https://github.com/OWNER/docent/releases/latest/download",
                          variables["DOCENT_RELEASES"] + "/latest"},
                         {"docent review  ", "! docent review  "}},
                        &script);
    const auto ran = shell(script);
    INFO(ran.out);
    REQUIRE(ran.succeeded());
    for (const std::string& line : shown) CHECK_MESSAGE(ran.out.contains(line), line);
    const std::filesystem::path project = home / "shapes";
    const auto linted =
        shell("actionlint .github/workflows/docent.yml && git diff --quiet main topic -- .github", project);
    CHECK_MESSAGE(linted.succeeded(), linted.out);

    const auto at = [&](const std::string& revision, const std::string& path) {
        return shell(fmt::format("git show {}:{}", revision, path), project).out;
    };
    World world;
    Repo repo = world.github.create_repository(
        "example/shapes",
        {{".github/docent.yml",
          absl::StrReplaceAll(read_file(project / ".github/docent.yml"), {{"issue: 2", "issue: 1"}})},
         {"shapes.py", at("main", "shapes.py")}});
    const int board = repo.open_issue("maintainer", "Annotate shapes", read_file(home / "board.md"));
    const int pull = repo.open_pull("newcomer", "Annotate area", {{"shapes.py", at("topic", "shapes.py")}});
    world.say(repo, board, "newcomer", "/claim 1");
    CHECK(repo.thread(board).body.contains("@newcomer"));
    CHECK(with_suggestions(at("topic", "shapes.py"), "shapes.py", repo.thread(pull).line_comments)
              .contains("    12\n"));
}

TEST_CASE("each link of the manual leads to a file") {
    std::vector pages{source_dir() / "README.md", source_dir() / "README.zh.md"};
    pages.append_range(std::filesystem::recursive_directory_iterator(source_dir() / "docs"));
    for (const std::filesystem::path& page : pages) {
        const std::string text = page.extension() == ".md" ? read_file(page) : "";
        std::string_view rest = text;
        for (std::string target; RE2::FindAndConsume(&rest, R"(\]\(([\w./-]+\.(?:md|png))[#)])", &target);)
            CHECK_MESSAGE(std::filesystem::exists(page.parent_path() / target), target, " in ", page);
    }
}

TEST_CASE("the Chinese pages give the same commands as the English ones") {
    for (const auto& [english, chinese] :
         {Block{"docs/tutorial.md", "docs/zh/tutorial.md"}, Block{"README.md", "README.zh.md"}}) {
        const auto commands = [](const std::string& page) {
            std::string all;
            for (const Block& block : blocks_of(page)) all += block.second;
            RE2::GlobalReplace(&all, R"(  +# .*)", "");
            return all;
        };
        CHECK(commands(english) == commands(chinese));
    }
    const std::string commands = read_file(source_dir() / "docs/commands.md");
    std::string_view rest = commands;
    for (std::string usage; RE2::FindAndConsume(&rest, R"(\n\| (`/[^`]+`) \|)", &usage);)
        CHECK_MESSAGE(read_file(source_dir() / "docs/zh/commands.md").contains(usage), usage);
}

}  // namespace
}  // namespace docent::testing
