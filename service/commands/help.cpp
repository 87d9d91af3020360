// /help
#include "service/commands/table.hpp"

namespace docent::commands {

github::Result<Action> help(const Invocation& invocation) {
    auto reply = answer("commands.help");
    for (const auto& language : invocation.configuration.languages)
        reply.appendix += command_table({language}) + "\n";
    return replying(std::move(reply));
}

}  // namespace docent::commands
