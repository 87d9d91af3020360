// A report for a person at a terminal.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "checks/model/report.hpp"

namespace docent::cli {

struct TextStyle {
    std::string language = "en";
    bool colour = false;
};

/// The bytes of a file at the head, if they can be had.
using SourceReader = std::function<std::optional<std::string>(const std::string& path)>;

[[nodiscard]] std::string format_text(const checks::Report& report, const TextStyle& style,
                                      const SourceReader& read);

}  // namespace docent::cli
