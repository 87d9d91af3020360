#include "service/cli/admin/terminal.hpp"

#include <iostream>

#include "service/cli/subcommand.hpp"
#include "service/config/variables.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

std::string worded(const checks::Message& message) {
    config::Variables environment = config::process_variables();
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const std::string& locale = environment[name];
        if (!locale.empty()) return messages::plain(message, locale.substr(0, locale.find_first_of("_.")));
    }
    return messages::plain(message);
}

void tell(const checks::Message& message) {
    std::cout << worded(message) << '\n' << std::flush;
}

int complain(const checks::Failure& failure) {
    std::cerr << "docent: " << worded(failure.message) << '\n';
    return failure.kind == checks::Failure::Kind::User ? kExitUsage : kExitFailed;
}

}  // namespace docent::cli
