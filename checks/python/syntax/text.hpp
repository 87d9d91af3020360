// A Python file's text, whatever its encoding and line ends.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/model/report.hpp"

namespace docent::checks {

/// As in Python's `ast`: lines count from 1, columns are UTF-8 bytes and count from 0.
struct Position {
    int line = 1;
    int column = 0;

    auto operator<=>(const Position&) const = default;
};

/// From `begin` up to, but not including, `end`.
struct Span {
    Position begin;
    Position end;

    [[nodiscard]] LineRange lines() const { return {begin.line, end.line}; }
    [[nodiscard]] bool contains(Position at) const { return begin <= at && at < end; }
    [[nodiscard]] bool contains(Span inner) const { return begin <= inner.begin && inner.end <= end; }
    auto operator<=>(const Span&) const = default;
};

/// Spans that only meet do not overlap. An empty span overlaps one that it lies strictly inside.
[[nodiscard]] constexpr bool overlap(Span one, Span other) {
    return one.begin < other.end && other.begin < one.end;
}

/// The whole of these lines, the last one's line end included.
[[nodiscard]] constexpr Span whole_lines(LineRange lines) {
    return {{lines.first, 0}, {lines.last + 1, 0}};
}

/// UTF-8 with LF after every line and no BOM. It remembers how the file was saved.
class Text {
public:
    /// From text that is UTF-8 with LF already.
    explicit Text(std::string utf8 = {});
    /// Reads a file as Python would: by its BOM or coding line, else as UTF-8.
    [[nodiscard]] static Result<Text> decode(std::string_view bytes);

    [[nodiscard]] const std::string& str() const { return text_; }
    [[nodiscard]] int line_count() const { return static_cast<int>(starts_.size()) - 1; }
    /// Without its line end; empty outside the file.
    [[nodiscard]] std::string_view line(int number) const;
    [[nodiscard]] std::string_view indent(int number) const;
    /// Positions outside the file or a line are moved to its edge.
    [[nodiscard]] std::string_view slice(Span span) const;
    [[nodiscard]] std::size_t offset(Position at) const;
    [[nodiscard]] Position position(std::size_t offset) const;

    /// The file's bytes after edits that do not overlap, in its own encoding and line ends.
    [[nodiscard]] Result<std::string> encode_with(std::vector<Edit> edits) const;
    /// Whether it was saved as UTF-8 with one kind of line end.
    [[nodiscard]] bool is_uniform_utf8() const;
    [[nodiscard]] bool has_bom() const { return bom_; }

private:
    std::string text_;
    std::vector<std::size_t> starts_;  // of each line, then the end
    std::vector<bool> crlf_;           // of each line
    std::string encoding_;             // iconv's name; empty for UTF-8
    bool bom_ = false;
    bool final_newline_ = true;
};

}  // namespace docent::checks
