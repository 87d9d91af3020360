// The web pages of `docent setup`, each in all of docent's languages. They load nothing and run no script.
#pragma once

#include <string>

#include "checks/model/message.hpp"
#include "service/http/route.hpp"

namespace docent::operations {

[[nodiscard]] http::Response notice_page(int status, const checks::Message& notice);
/// Has a button that posts `manifest` to `action`.
[[nodiscard]] http::Response form_page(const checks::Message& notice, const std::string& action,
                                       const std::string& manifest);
[[nodiscard]] http::Response done_page(const checks::Message& notice, const std::string& install_url);

}  // namespace docent::operations
