// Reads lists of task ids: "337", "A-48, A-50", "No.1~No.3", "C-25/26", "A-[1-3]".
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace docent::campaign {

/// No real pull request or sign-up comes near these. A longer range or list is refused unexpanded.
inline constexpr int kMaxRange = 200;
inline constexpr std::size_t kMaxIds = 500;

struct IdList {
    std::vector<std::string> ids;  ///< As "337" or "A-48", in order and without repeats.
    bool refused = false;          ///< A range was reversed or huge, or the list too long.
    std::size_t added = 0;         ///< Repeats count too, or one range said over and over would have no end.
    /// The same list for a board whose ids look like "2-1": there such a pair is one id, and not a range.
    std::vector<std::string> paired;
    bool paired_refused = false;

    void add(std::string id);
    void add(const IdList& other);
    void remove(const IdList& other);
    /// Items that read as this list again, on either kind of board. None if both kinds refuse it.
    [[nodiscard]] std::vector<std::string> spelt() const;
    [[nodiscard]] bool empty() const { return ids.empty() && !refused; }
};

/// The one spelling of an id. `letter` is 0 for none.
[[nodiscard]] std::string task_id(char letter, int number);

/// Whether it is an id like "2-1".
[[nodiscard]] bool is_paired(std::string_view id);

/// Whether a list may start like "#27", which in a title is a pull request.
enum class Hashes { Refused, Allowed };

/// Takes the list that starts `text`, which must be `tidied_lower`, and leaves what follows it. The list ends
/// where a number turns out to be prose: "7th", "3.12", "5 files".
[[nodiscard]] IdList take_ids(std::string_view& text, Hashes hashes = Hashes::Refused);

/// Whether `tidied_lower` text starts with a word that makes the number before it an amount: "files", "个".
[[nodiscard]] bool starts_with_unit(std::string_view text);

/// Ids as a person gives them to a command: "A-48, A-49", "#27" or "typing:A-48".
struct NamedIds {
    std::string campaign;  ///< In lower case; empty if none is named.
    IdList list;
};

/// Like `take_ids`, after an optional "campaign:".
[[nodiscard]] NamedIds take_named_ids(std::string_view& text);

}  // namespace docent::campaign
