// What a reviewer may take as confirmed, and what is left for them to read.
#pragma once

#include <string>
#include <vector>

namespace docent::checks {

struct BriefEntry {
    std::string path;
    int line = 0;        ///< 0 for the whole file.
    std::string symbol;  ///< As in a Finding.
    std::string why;     ///< A catalogue key: what confirmed it, or why nothing did.

    bool operator==(const BriefEntry&) const = default;
};

struct Brief {
    bool code_changed = true;  ///< Anything but annotations and documentation.
    std::vector<BriefEntry> confirmed;
    std::vector<BriefEntry> to_read;
};

}  // namespace docent::checks
