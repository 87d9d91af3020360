// One person's work across repositories, and what they can be credited with.
#pragma once

#include "service/dashboard/view.hpp"
#include "service/http/route.hpp"

namespace docent::dashboard {

/// Someone known only from hidden repositories gets the same reply as someone unknown.
[[nodiscard]] http::Response contributor_reply(const View& view, const http::Request& request);

}  // namespace docent::dashboard
