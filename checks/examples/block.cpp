#include "checks/examples/block.hpp"

#include <algorithm>
#include <ranges>

#include <absl/strings/str_join.h>

namespace docent::checks::examples {

std::string Block::source_text(const Statement& statement) const {
    return absl::StrJoin(source(statement), "\n",
                         [](std::string* out, const Line& line) { *out += line.code; });
}

std::string Block::shown_text(const Statement& statement) const {
    std::string shown;
    int margin = text[statement.first].indent;
    if (script != Script::No && statement.shows_output()) {
        auto filled =
            output(statement) | std::views::filter([](const Line& line) { return !line.text.empty(); });
        margin = std::ranges::min(filled | std::views::transform(&Line::indent));
    }
    for (const Line& line : output(statement)) {
        shown.append(std::max(0, line.indent - margin), ' ');
        shown += line.text + '\n';
    }
    return shown;
}

bool Block::is_collected() const {
    const nlohmann::json host = runner->host();
    return as_in_file && !statements.empty() && !host.is_null() && host.at("collects") == true;
}

Position Block::origin(Position in_code) const {
    const Position start = origins[std::clamp(in_code.line, 1, static_cast<int>(origins.size())) - 1];
    return {start.line, start.column + in_code.column};
}

std::size_t Block::statement_at(std::size_t line) const {
    const auto after = std::ranges::upper_bound(statements, line, {}, &Statement::first);
    return after == statements.begin() ? 0 : after - statements.begin() - 1;
}

std::size_t Block::statement_at(Position in_code) const {
    return statement_at(line_at(in_code));
}

std::size_t Block::line_at(Position in_code) const {
    int rows = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index].is_source() && ++rows >= in_code.line) return index;
    }
    return statements.back().output - 1;
}

const Directive* Block::directive(std::string_view directive_name) const {
    const auto found = std::ranges::find_if(directives, [&](const Directive& candidate) {
        return candidate.on && candidate.name == directive_name;
    });
    return found == directives.end() ? nullptr : &*found;
}

std::string Block::runnable_text() const {
    const int margin = statements.empty() ? 0 : text[statements.front().first].indent;
    const auto runs = [](const Line& line) { return line.is_source() || line.role == Role::Output; };
    int least = margin;
    for (const Line& line : text) {
        if (runs(line) && !line.text.empty()) least = std::min(least, line.indent);
    }
    std::string result;
    for (const Line& line : text) {
        if (runs(line) && !line.text.empty()) result += std::string(line.indent - least, ' ') + line.text;
        result += '\n';
    }
    return result;
}

}  // namespace docent::checks::examples
