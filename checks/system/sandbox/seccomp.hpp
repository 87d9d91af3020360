// The system calls that a sandbox refuses.
#pragma once

#include <string>

namespace docent::checks::sandbox {

/// A compiled filter for bubblewrap's --seccomp. Throws std::system_error if it cannot be built.
[[nodiscard]] const std::string& seccomp_filter();

}  // namespace docent::checks::sandbox
