#include "checks/workspace/footprint.hpp"

namespace docent::checks {

void Footprint::add(std::string path) {
    const std::scoped_lock lock(mutex_);
    paths_.insert(std::move(path));
}

Paths Footprint::paths() const {
    const std::scoped_lock lock(mutex_);
    return paths_;
}

bool could_notice(const Paths& paths, std::string_view file, bool came_or_went) {
    if (paths.contains("") || paths.contains(file)) return true;
    if (!came_or_went) return false;
    // The folders above it may have come or gone with it.
    for (auto slash = file.find('/'); slash != std::string_view::npos; slash = file.find('/', slash + 1)) {
        if (paths.contains(file.substr(0, slash)) || paths.contains(file.substr(0, slash + 1))) return true;
    }
    return paths.contains("/");
}

}  // namespace docent::checks
