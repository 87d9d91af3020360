#include "checks/tools/xdoctest/xdoctest.hpp"

#include <algorithm>

#include <re2/re2.h>

namespace docent::checks::tools {
namespace {

/// The Google-style sections whose heading matches.
std::vector<Section> sections(std::span<const IndentedLine> lines, const RE2& heading) {
    std::vector<Section> found;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (!RE2::FullMatch(lines[index].text, heading)) continue;
        std::size_t end = index + 1;
        while (end < lines.size() && (lines[end].text.empty() || lines[end].indent > lines[index].indent))
            ++end;
        if (end > index + 1) found.push_back({index, end});
        index = end - 1;
    }
    return found;
}

bool is_disabled(std::span<const IndentedLine> lines) {
    static const RE2 marker(R"((?i)^>>>\s*#\s*(?:DISABLE|UNSTABLE|FAILING|SCRIPT|SLOW_DOCTEST|pytest.skip))");
    const auto first =
        std::ranges::find_if(lines, [](const auto& line) { return line.text.starts_with(">>>"); });
    return first != lines.end() && RE2::PartialMatch(first->text, marker);
}

class Xdoctest : public Runner {
public:
    Xdoctest(std::vector<std::string> flags, bool sections_only)
        : flags_(std::move(flags)), sections_only_(sections_only) {}

    [[nodiscard]] Manners manners() const override { return {.extended_syntax = true, .parses_whole = true}; }

    [[nodiscard]] Cut cut(std::span<const IndentedLine> lines) const override {
        static const RE2 example(R"((?:Examples?|Doctest) ?::?\s*)");
        static const RE2 not_run(
            R"((?:Disable(?:Doctest|Example)|SkipDoctest|Ignore|Script|Benchmark|Sympy):\s*)");
        Cut result{.left_out = sections(lines, not_run)};
        std::vector kept(std::from_range, lines);
        for (const auto [first, end] : result.left_out)
            std::ranges::fill(std::span(kept).subspan(first, end - first), IndentedLine{});
        result.tests = sections(kept, example);
        if (result.tests.empty() && !sections_only_) result.tests = {{0, kept.size()}};
        std::erase_if(result.tests, [&](Section test) {
            return is_disabled(std::span(kept).subspan(test.first, test.end - test.first));
        });
        return result;
    }

    [[nodiscard]] nlohmann::json describe() const override {
        return {{"probe", "probe.tools.xdoctest.run"}, {"flags", flags_}};
    }

private:
    std::vector<std::string> flags_;
    bool sections_only_;
};

}  // namespace

RunnerPtr xdoctest(std::vector<std::string> flags, bool sections_only) {
    return std::make_shared<Xdoctest>(std::move(flags), sections_only);
}

}  // namespace docent::checks::tools
