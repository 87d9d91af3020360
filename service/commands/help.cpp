// /help
#include "service/commands/table.hpp"
#include "service/commands/task_command.hpp"

namespace docent::commands {

github::Result<Action> help(const Invocation& invocation) {
    return sample_ids(invocation).transform([&](std::map<std::string, std::string> args) {
        args["named"] = args["campaign"] + ":" + args["id"];
        auto reply = answer("commands.help", std::move(args));
        for (const auto& language : invocation.configuration.languages)
            reply.appendix += command_table({language}) + "\n";
        return replying(std::move(reply));
    });
}

}  // namespace docent::commands
