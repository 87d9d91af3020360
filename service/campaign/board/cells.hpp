// Reads the pieces of a task table's cells, as views that the writer can replace.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/campaign/board/board.hpp"
#include "service/campaign/markdown/tables.hpp"

namespace docent::campaign {

/// Nothing unless the cell holds one id, perhaps decorated: "✅A-01", "~~3~~", "6 ✅(2023/3/31)", "2-1".
[[nodiscard]] std::optional<std::string> id_in(Cell cell);

/// Whether the cell starts struck out.
[[nodiscard]] bool is_struck(Cell cell);

/// Its text without what is struck out.
[[nodiscard]] std::string standing_text_of(Cell cell);

/// Whether it says something, and is not a word for "nothing yet" such as "-" or "待认领".
[[nodiscard]] bool is_filled_in(Cell cell);

/// Its words, without markup and ticks.
[[nodiscard]] std::string text_of(Cell cell);

[[nodiscard]] std::vector<std::string> paths_in(Cell cell);

struct ClaimantPiece {
    Claimant claimant;
    std::string_view text;  ///< From their emoji or name to the next claimant's: a badge, links, a `<br>`.
    std::string_view name;  ///< The emoji and name alone.
};

/// Names that are struck out are left out, here and in `pulls_in`.
[[nodiscard]] std::vector<ClaimantPiece> claimants_in(Cell cell);

struct PullPiece {
    enum class Form { Short, Qualified, Address, Link };

    RowPull pull;
    Form form = Form::Short;
    std::string_view text;
};

[[nodiscard]] std::vector<PullPiece> pulls_in(std::string_view text);

/// "✅(2023/8/1)", with the space before it.
struct Tick {
    std::string_view text;
    std::string_view date;  ///< Within `text`; it may be empty.
    storage::Day day;
};

[[nodiscard]] std::optional<Tick> tick_in(Cell cell);

}  // namespace docent::campaign
