// What to judge.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "checks/model/settings.hpp"

namespace docent::checks {

enum class Mode {
    Review,  ///< What the head adds to its merge base with `base`.
    Audit    ///< Whole files, as if all were new.
};

struct Request {
    Mode mode = Mode::Review;
    std::filesystem::path repository;  ///< A checkout or a bare mirror.
    std::string base;                  ///< Any revision; "" for the default branch. An audit has none.
    std::optional<std::string> head;   ///< Unset for the working tree.
    std::vector<std::string> paths;    ///< Only files at or below these, if there are any.
    Settings settings;
    std::filesystem::path python;           ///< Has the project's dependencies; empty for docent's own.
    std::string environment;                ///< That interpreter's name in `docent env`, for messages.
    std::vector<std::string> capabilities;  ///< Upper case, such as GPU.
    std::filesystem::path cache_dir;
    std::string repository_key;  ///< Nothing cached under one key serves another.
    std::string report_key;      ///< Names the pull request. If set, its last report may be reused.
};

}  // namespace docent::checks
