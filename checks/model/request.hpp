// What to judge, and where.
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

/// Holds nothing of a machine, so that it can be sent to another.
struct Request {
    Mode mode = Mode::Review;
    std::string base;                 ///< Any revision; "" for the default branch. An audit has none.
    std::optional<std::string> head;  ///< Unset for the working tree.
    std::vector<std::string> paths;   ///< Only files at or below these, if there are any.
    Settings settings;
    std::string environment;  ///< The name in `docent env` of the one to use, or "auto", if any.
    /// For an audit: a commit that was audited. Only what the commits after it can have affected is checked.
    std::string since;
    bool with_fixes = true;
    /// If set, no example or test runs here. This is what the project's CI made of them: see merge_jobs.
    std::optional<Report> ci_report;
};

/// What the machine that runs a request provides for it.
struct Host {
    std::filesystem::path repository;       ///< A checkout or a bare mirror.
    std::filesystem::path python;           ///< Has the project's dependencies; empty for docent's own.
    std::vector<std::string> capabilities;  ///< Upper case, such as GPU.
    std::filesystem::path cache_dir;
    std::string repository_key;  ///< Nothing cached under one key serves another.
    std::string packages;        ///< For an automatic environment: see package_source.hpp.
};

}  // namespace docent::checks
