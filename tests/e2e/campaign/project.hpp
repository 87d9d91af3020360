// A repository with a campaign, in the one World that these tests share.
#pragma once

#include <string>
#include <string_view>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/e2e/support/world.hpp"

namespace docent::testing {

inline constexpr std::string_view kBoard = R"(Pick a task.

| 序号 | 文件 | 认领人 | PR |
| ---- | ---- | ---- | ---- |
| 🔵A-1 | `pkg/a.txt` |  |  |
| 🔵A-2 | `pkg/b.py` |  |  |
| 🚧A-3 | `pkg/c.txt` | 🚧@user-c | #900 |
)";

inline World& shared_world() {
    static World world(Variables{{"DOCENT_PUBLIC_URL", "https://docent.example"}});
    return world;
}

inline Repo new_repository(const std::string& config, std::string name = {}) {
    static int count = 0;
    if (name.empty()) name = fmt::format("example/project-{}", ++count);
    return shared_world().github.create_repository(
        name, {{".github/docent.yml", "welcome: {when: never}\n" + config},
               {"pkg/b.py", "def f(x):\n    return x\n"}});
}

struct Project {
    /// `keys` are added to the campaign's settings, and `config` to the repository's.
    explicit Project(std::string_view keys = "", std::string_view config = "")
        : repo(new_repository(fmt::format(
              "campaigns: [{{id: typing, markers: ['[Typing]'], issue: 1, {}}}]\n{}", keys, config))) {}

    void open_board(std::string_view author = "maintainer", std::string_view body = kBoard) {
        repo.open_issue(author, "Annotate the package", body);
        world.settle();
    }

    std::string say(std::string_view author, std::string_view text, int number = 1) {
        return world.say(repo, number, author, text);
    }

    int open_pull(std::string_view author, std::string_view title,
                  const Files& files = {{"pkg/a.txt", "a\n"}}) {
        const int number = repo.open_pull(author, title, files, "For #1.");
        world.settle();
        return number;
    }

    [[nodiscard]] std::string body(int number = 1) const { return repo.thread(number).body; }

    void edit(std::string_view editor, std::string_view from, std::string_view to, int number = 1) {
        repo.edit_body(number, editor, absl::StrReplaceAll(body(number), {{from, to}}));
    }

    nlohmann::json api(std::string_view name) {
        world.settle();
        return world.get_json(fmt::format("/api/v1/repos/{}/{}", repo.full_name(), name));
    }

    /// Its status and claimants, as "claimed user-n"; empty if there is no such task.
    std::string task(std::string_view id) {
        const auto listed = api("tasks");
        for (const auto& task : listed["tasks"]) {
            if (task["id"] != id) continue;
            auto words = task["claimants"].get<std::vector<std::string>>();
            words.insert(words.begin(), task["status"]);
            return absl::StrJoin(words, " ");
        }
        return {};
    }

    World& world = shared_world();
    Repo repo;
};

}  // namespace docent::testing
