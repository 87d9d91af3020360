#include "service/cli/admin/terminal.hpp"

#include <iostream>

#include "service/cli/subcommand.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

std::string worded(const checks::Message& message) {
    return messages::plain(message, terminal_language());
}

void tell(const checks::Message& message) {
    std::cout << worded(message) << '\n' << std::flush;
}

int complain(const checks::Failure& failure) {
    std::cerr << "docent: " << worded(failure.message) << '\n';
    return failure.kind == checks::Failure::Kind::User ? kExitUsage : kExitFailed;
}

}  // namespace docent::cli
