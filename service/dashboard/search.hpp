// What `q` finds: a text, or something as people write it on GitHub: `@name`, `#12`, `A1`, `dir/*`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace docent::dashboard {

/// What kind of value a field has.
enum class Holds {
    Text,
    Group,  ///< A name that many items share, which would drown the few that were sought. It is never found.
    Login,
    Number,  ///< Of an issue or a pull request.
    TaskId,
    Path
};

class Search {
public:
    Search() = default;
    explicit Search(std::string_view typed);

    [[nodiscard]] bool empty() const { return typed_.empty(); }
    [[nodiscard]] bool finds(Holds kind, const std::string& value) const;

private:
    std::string typed_;
    std::string tidied_;            ///< Full-width signs are plain here, and letters small.
    std::vector<std::string> ids_;  ///< If all of it reads as task ids.
};

}  // namespace docent::dashboard
