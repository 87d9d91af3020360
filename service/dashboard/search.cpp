#include "service/dashboard/search.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/strip.h>
#include <fnmatch.h>

#include "service/campaign/notation/task_ids.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::dashboard {

namespace {

/// From any folder on. A `*` crosses folders too.
bool fits_glob(const std::string& glob, const std::string& path) {
    return glob.contains('*') && ::fnmatch(("*/" + glob).c_str(), ("/" + path).c_str(), FNM_CASEFOLD) == 0;
}

/// Either may be a glob, and a task may be a whole folder.
bool is_sought_path(const std::string& sought, const std::string& path) {
    const std::string folder = std::string(absl::StripSuffix(path, "/")) + "/";
    return fits_glob(sought, path) || fits_glob(sought, folder) ||
           (path.contains('/') && sought.contains('/') && fits_glob(path, sought)) ||
           absl::StartsWithIgnoreCase(sought, folder);
}

}  // namespace

Search::Search(std::string_view typed)
    : typed_(absl::StripAsciiWhitespace(typed)), tidied_(campaign::tidied_lower(typed)) {
    std::string_view rest = absl::StripPrefix(tidied_, "#");
    campaign::IdList list = campaign::take_ids(rest);
    if (rest.empty() && !list.refused) ids_ = std::move(list.ids);
}

bool Search::finds(Holds kind, const std::string& value) const {
    if (kind == Holds::Group) return false;
    if (kind == Holds::Login && tidied_.starts_with('@'))
        return absl::StartsWithIgnoreCase(value, std::string_view(tidied_).substr(1));
    if (kind == Holds::Number && tidied_.starts_with('#'))
        return value == std::string_view(tidied_).substr(1);
    if (kind == Holds::TaskId && std::ranges::contains(ids_, value)) return true;
    if (kind == Holds::Path && is_sought_path(tidied_, value)) return true;
    return absl::StrContainsIgnoreCase(value, typed_) ||
           (!tidied_.empty() && absl::StrContainsIgnoreCase(value, tidied_));
}

}  // namespace docent::dashboard
