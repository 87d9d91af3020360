// Speaks to the operator, in the language of their locale.
#pragma once

#include <string>

#include "checks/model/message.hpp"

namespace docent::cli {

[[nodiscard]] std::string worded(const checks::Message& message);
/// To standard output, at once.
void tell(const checks::Message& message);
/// To standard error. Returns the exit status.
[[nodiscard]] int complain(const checks::Failure& failure);

}  // namespace docent::cli
