// A program that runs examples. The Python files in this folder fork, limit and watch it.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

namespace docent::checks::tools {

/// What a runner accepts, and so what docent may ask of an example and propose for it.
struct Manners {
    bool outdented_output = false;  ///< A line to the left of its prompt is still output.
    bool echoes_values = false;     ///< A bare expression prints its value.
    bool marks_blank_lines = false;
    bool compares_trailing_blanks = false;
    /// `>>>` may go on with a statement, and directives may take arguments or stand alone, as REQUIRES does.
    bool extended_syntax = false;
    bool parses_whole = false;  ///< So it cannot say which statement holds a syntax error.
};

struct IndentedLine {
    int indent = 0;
    std::string_view text;  ///< Empty for a blank line.
};

/// Lines from `first` up to, but not including, `end`.
struct Section {
    std::size_t first = 0;
    std::size_t end = 0;
};

struct Cut {
    std::vector<Section> tests;     ///< Each has names of its own.
    std::vector<Section> left_out;  ///< Even where a test spans them.
};

class Runner {
public:
    virtual ~Runner() = default;

    [[nodiscard]] virtual Manners manners() const = 0;
    /// How it divides a docstring.
    [[nodiscard]] virtual Cut cut(std::span<const IndentedLine> lines) const {
        return {.tests = {{0, lines.size()}}};
    }
    /// For session.py: under "probe" the module whose `run` takes a block, and that module's options.
    [[nodiscard]] virtual nlohmann::json describe() const = 0;
    /// Null, or the same for a program that it runs inside, whose module has `serve`. If "collects" is true,
    /// that program finds the examples by itself.
    [[nodiscard]] virtual nlohmann::json host() const { return {}; }
};

using RunnerPtr = std::shared_ptr<const Runner>;

}  // namespace docent::checks::tools
