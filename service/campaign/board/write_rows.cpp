#include <algorithm>
#include <map>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "service/campaign/board/board.hpp"
#include "service/campaign/board/legend.hpp"
#include "service/campaign/board/task_tables.hpp"
#include "service/campaign/markdown/lines.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

using Form = PullPiece::Form;
using Marks = Style::Marks;
using Names = Style::Names;

/// Without the separators that removing an item left at the ends of a list.
std::string without_loose_ends(std::string text) {
    static const RE2 loose(R"(^(?:\s|<br ?/?>|[,，、;])+|(?:\s|<br ?/>|[,，、;])+$)");
    RE2::GlobalReplace(&text, loose, "");
    return text;
}

/// The date as the board's own ticks spell theirs.
std::string tick_for(storage::Day day, const std::optional<Tick>& sample) {
    static const RE2 shape(R"(\d+(\D)(\d+)\D(\d+))");
    const std::chrono::year_month_day date(day);
    std::string separator = "/";
    std::string month;
    std::string day_of_month;
    if (sample && !RE2::FullMatch(sample->date, shape, &separator, &month, &day_of_month))
        return std::string(sample->text);
    if (day == storage::Day()) return absl::StrCat(" ", kTick);
    const int width = month.starts_with('0') || day_of_month.starts_with('0') ? 2 : 1;
    const auto spelt =
        fmt::format("{1}{0}{2:0{4}}{0}{3:0{4}}", separator, static_cast<int>(date.year()),
                    static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), width);
    if (!sample) return fmt::format(" {}({})", kTick, spelt);
    Splice tick(sample->text);
    tick.replace(sample->date, spelt);
    return tick.result();
}

/// Rewrites the cells of one row in which `wanted` differs from what is shown.
class RowWriter {
public:
    RowWriter(const TaskTable& table, const TaskRow& shown, const Row& wanted, const BoardPlace& place)
        : table_(table), style_(table.style), shown_(shown), wanted_(wanted), place_(place) {}

    void write(Splice& body) {
        write_claimants();
        write_winners();
        write_pulls();
        write_mark();
        for (const auto& [column, content] : contents_)
            body.replace(shown_.cells[column], refilled(shown_.cells[column], content));
    }

private:
    /// The cell as the steps so far have left it; null if the row has none there.
    std::string* content(Column column) {
        const auto cell = shown_.cell(column);
        if (!cell) return nullptr;
        return &contents_.try_emplace(*column, trimmed(*cell)).first->second;
    }

    /// Makes `item` that many into a list, so that the order in which events came does not show.
    void insert(std::string& list, std::string_view item, const auto& pieces, std::size_t place) const {
        static const RE2 ends_in_break(R"((?:^|<br ?/?>)$)");
        const auto separator = [&](std::string_view before) {
            if (RE2::PartialMatch(before, ends_in_break)) return "";
            return style_.names == Names::Plain ? " " : "<br/>";
        };
        if (place < pieces.size()) {
            list.insert(static_cast<std::size_t>(pieces[place].text.data() - list.data()),
                        absl::StrCat(item, separator(item)));
        } else {
            list += absl::StrCat(separator(list), item);
        }
    }

    [[nodiscard]] std::string_view repository_of(const RowPull& pull) const {
        return pull.repository.empty() ? place_.repository : pull.repository;
    }

    [[nodiscard]] bool lists(const Row& row, const RowPull& pull) const {
        return std::ranges::any_of(row.pulls, [&](const RowPull& other) {
            return other.number == pull.number &&
                   absl::EqualsIgnoreCase(repository_of(other), repository_of(pull));
        });
    }

    [[nodiscard]] std::string spelt(const RowPull& pull) const {
        const auto repository = repository_of(pull);
        auto address = fmt::format("{}/{}/pull/{}", place_.web_url, repository, pull.number);
        if (style_.pulls == Form::Address) return address;
        if (style_.pulls == Form::Link) return fmt::format("[#{}]({})", pull.number, address);
        const bool is_short =
            style_.pulls == Form::Short && absl::EqualsIgnoreCase(repository, place_.repository);
        return fmt::format("{}#{}", is_short ? "" : repository, pull.number);
    }

    [[nodiscard]] std::string spelt(const Claimant& claimant) const {
        if (style_.names == Names::Badge) {
            return fmt::format("@{} {} <br>", claimant.login, badge_of(claimant.stage, claimant.partial));
        }
        return fmt::format("{}@{}", style_.names == Names::Emoji ? emoji_of(claimant.stage) : "",
                           claimant.login);
    }

    /// `piece` at its claimant's new stage, if this style shows the difference.
    void restage(const ClaimantPiece& piece, const Claimant& claimant, Splice& cell) const {
        static const RE2 image("(<img [^<>]*>)");
        const auto& shown = *shown_.row.claimant(claimant.login);
        if (style_.names == Names::Emoji && shown.stage != claimant.stage)
            cell.replace(piece.name, spelt(claimant));
        // No badge says deferred, so the one that is there stays.
        if (style_.names != Names::Badge || claimant.stage == TaskStatus::Deferred) return;
        auto badge = badge_of(claimant.stage, claimant.partial || shown.partial);
        if (badge == badge_of(shown.stage, shown.partial)) return;
        if (std::string_view old; RE2::PartialMatch(piece.text, image, &old)) {
            cell.replace(old, std::move(badge));
        } else {
            cell.replace(piece.text, spelt(claimant));
        }
    }

    void write_claimants() {
        auto* text = content(table_.columns.claimants);
        if (text == nullptr) return;
        Splice cell(*text);
        bool removed = false;
        for (const auto& piece : claimants_in(*text)) {
            if (const auto* claimant = wanted_.claimant(piece.claimant.login)) {
                restage(piece, *claimant, cell);
            } else {
                cell.replace(piece.text, "");
                removed = true;
            }
        }
        *text = removed ? without_loose_ends(cell.result()) : cell.result();
        for (std::size_t index = 0; index < wanted_.claimants.size(); ++index) {
            const auto& claimant = wanted_.claimants[index];
            if (shown_.row.claimant(claimant.login) == nullptr)
                insert(*text, spelt(claimant), claimants_in(*text), index);
        }
    }

    void write_winners() {
        const auto winners = [](const Row& row) {
            std::vector<std::string> mentions;
            for (const auto& claimant : row.claimants) {
                if (claimant.stage == TaskStatus::Done) mentions.push_back("@" + claimant.login);
            }
            return fmt::format("{}", fmt::join(mentions, " "));
        };
        auto* text = content(table_.columns.winners);
        if (text != nullptr && !absl::EqualsIgnoreCase(winners(shown_.row), winners(wanted_)))
            *text = winners(wanted_);
    }

    /// Before the line break that ends its owner's piece, or else the cell.
    void put_beside_owner(std::string& text, const RowPull& pull) const {
        static const RE2 ending(R"((\s*(?:<br ?/?>)?\s*)$)");
        std::string_view within = text;
        for (const auto& piece : claimants_in(text)) {
            if (absl::EqualsIgnoreCase(piece.claimant.login, pull.owner)) within = piece.text;
        }
        std::string_view end;
        RE2::PartialMatch(within, ending, &end);
        Splice cell(text);
        cell.replace(end, absl::StrCat(" ", spelt(pull),
                                       end.contains('<') ? absl::StripLeadingAsciiWhitespace(end) : end));
        text = cell.result();
    }

    void write_pulls() {
        auto* text = content(table_.columns.pulls ? table_.columns.pulls : table_.columns.claimants);
        if (text == nullptr) return;
        static const RE2 trailing(R"((?:<br ?/?>|[,，、])? ?)");
        Row kept;
        Splice cell(*text);
        bool removed = false;
        for (const auto& piece : pulls_in(*text)) {
            if (lists(wanted_, piece.pull)) {
                kept.pulls.push_back(piece.pull);
                continue;
            }
            std::string_view rest(piece.text.data() + piece.text.size(), text->data() + text->size());
            if (table_.columns.pulls) RE2::Consume(&rest, trailing);
            cell.replace(std::string_view(piece.text.begin(), rest.begin()), "");
            removed = true;
        }
        if (removed) *text = without_loose_ends(cell.result());
        for (std::size_t index = 0; index < wanted_.pulls.size(); ++index) {
            const auto& pull = wanted_.pulls[index];
            if (lists(kept, pull)) continue;
            if (table_.columns.pulls) {
                insert(*text, spelt(pull), pulls_in(*text), index);
            } else {
                put_beside_owner(*text, pull);
            }
        }
    }

    void write_tick() {
        if ((shown_.row.status == TaskStatus::Done) == (wanted_.status == TaskStatus::Done)) return;
        if (wanted_.status == TaskStatus::Done) {
            if (auto* text = content(style_.tick_column))
                *text += tick_for(wanted_.done_on, style_.sample_tick);
            return;
        }
        for (std::size_t column = 0; column < shown_.cells.size(); ++column) {
            auto& text = *content(column);
            if (const auto tick = tick_in(text))
                text.erase(static_cast<std::size_t>(tick->text.data() - text.data()), tick->text.size());
        }
    }

    /// As another row spells that status, if one has it.
    [[nodiscard]] std::string status_cell() const {
        const auto like =
            std::ranges::find(table_.rows, wanted_.status, [](const TaskRow& task) { return task.row.mark; });
        if (like == table_.rows.end()) return std::string(emoji_of(wanted_.status));
        return std::string(*like->cell(table_.columns.status));
    }

    void write_mark() {
        static const RE2 emoji{std::string(kEmojiPattern)};
        if (style_.marks == Marks::Tick) write_tick();
        if (wanted_.status == shown_.row.status) return;
        if (style_.marks == Marks::Emoji) {
            auto& text = *content(table_.columns.id);
            if (!RE2::Replace(&text, emoji, emoji_of(wanted_.status)))
                text.insert(0, emoji_of(wanted_.status));
        }
        if (auto* text = content(table_.columns.status)) *text = status_cell();
    }

    const TaskTable& table_;
    const Style& style_;
    const TaskRow& shown_;
    const Row& wanted_;
    const BoardPlace& place_;
    std::map<std::size_t, std::string> contents_;  ///< By column, without padding.
};

}  // namespace

std::string write_rows(std::string_view body, const std::vector<Row>& rows, const BoardPlace& place) {
    std::map<std::string_view, const Row*> by_id;
    for (const auto& row : rows) by_id.emplace(row.id, &row);
    Splice written(body);
    for (const auto& table : task_tables_in(body)) {
        for (const auto& shown : table.rows) {
            const auto wanted = by_id.find(shown.row.id);
            if (wanted != by_id.end() && !shown.row.struck)
                RowWriter(table, shown, *wanted->second, place).write(written);
        }
    }
    return written.result();
}

}  // namespace docent::campaign
