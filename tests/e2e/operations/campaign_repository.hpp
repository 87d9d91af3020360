// A repository with a small campaign, which gives the service something to keep and to lose.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "tests/e2e/support/world.hpp"

namespace docent::testing {

inline const github::Headers kWithToken{{"Authorization", "Bearer " + std::string(kDashboardToken)}};
inline constexpr int kBoard = 1;

/// Its board, issue 1, has the open tasks 1 to 3.
inline Repo create_campaign(World& world, const std::string& name) {
    Repo repo = world.github.create_repository(
        name, {{"a.py", "x = 1\n"},
               {".github/docent.yml",
                "campaigns: [{id: typing, markers: ['[Typing]'], issue: 1}]\nreports: {timezone: UTC}\n"}});
    repo.open_issue("maintainer", "Annotate",
                    "| 序号 | 文件 | 认领人 | PR |\n|---|---|---|---|\n| 🔵1 | `a.py` | | |\n| 🔵2 | `b.py` "
                    "| | |\n| 🔵3 | `c.py` | | |\n");
    world.settle();
    return repo;
}

/// How many of its tasks the dashboard shows as claimed; -1 if it does not show the repository.
inline int claimed_in(World& world, const std::string& name, const github::Headers& headers = {}) {
    const auto response = world.get("/api/v1/repos/" + name + "/tasks?status=claimed", headers);
    return response.status == 404 ? -1 : nlohmann::json::parse(response.body).at("total").get<int>();
}

}  // namespace docent::testing
