// A real review of a small repository that is made for it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/model/report.hpp"
#include "checks/model/request.hpp"
#include "checks/python/syntax/module.hpp"

namespace docent::testing {

using Texts = std::map<std::string, std::string>;

struct Sample {
    Texts base;
    Texts head;          ///< All of it: a file of the base that is not here was deleted.
    std::string config;  ///< The text of docent.yml.
    std::vector<std::string>
        rules;  ///< The only ones that are on. If there are none, the configuration decides.
    checks::Mode mode = checks::Mode::Review;
    checks::Goal goal = checks::Goal::None;
};

/// Has a cache folder, which the tests of one build share as the repositories of one server do.
[[nodiscard]] checks::Host host_for(const std::filesystem::path& repository);

/// Throws if there is no report.
[[nodiscard]] checks::Report review(const Sample& sample);

/// The files after every fix that the report offers.
[[nodiscard]] Texts with_fixes(Texts files, const checks::Report& report);

/// Everything in the report, in English, for a failing test to show.
[[nodiscard]] std::string describe(const checks::Report& report);

/// Parsed by the real parser.
[[nodiscard]] checks::ModulePtr parsed(std::string_view bytes);

}  // namespace docent::testing
