// What docent learns of a repository, for a maintainer to read.
#pragma once

#include <vector>

#include "checks/model/message.hpp"
#include "checks/model/request.hpp"

namespace docent::checks {

struct Lesson {
    Message message;
    std::vector<Message> details;
    bool is_warning = false;
};

/// Of the working tree, so that an edit to its settings can be tried before it is committed.
[[nodiscard]] Result<std::vector<Lesson>> describe_project(const Settings& settings, const Host& host);

}  // namespace docent::checks
