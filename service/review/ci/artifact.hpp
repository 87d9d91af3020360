// The file that a job of the project's CI uploads for the App. Whoever opens a pull request can write it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "checks/model/report.hpp"
#include "checks/model/settings.hpp"

namespace docent::review::ci {

// action.yml and its script have these two as well.
inline constexpr std::string_view kArtifactPrefix = "docent-report-";
inline constexpr const char* kReportFile = "docent-report.json";

inline constexpr std::size_t kMaxZipBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxReportBytes = std::size_t{4} << 20;

/// What a report is about.
struct Subject {
    std::int64_t repository_id = 0;
    int pull = 0;
    std::string head;
    std::int64_t run_id = 0;
    checks::Preset preset = checks::Preset::Default;  ///< A title can change it, and it decides what passes.
};

/// The text of `kReportFile`.
[[nodiscard]] std::string write_artifact(const Subject& subject, checks::Report report);

/// The report in an artifact's zip file, if it is about `expected` and all its messages are inert. The
/// failure's key continues the sentence "examples.ci.refused".
[[nodiscard]] checks::Result<checks::Report> read_artifact(std::string_view zip, const Subject& expected);

}  // namespace docent::review::ci
