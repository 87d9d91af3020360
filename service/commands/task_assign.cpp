// /task assign IDS @user
#include <re2/re2.h>

#include "service/campaign/handlers/people.hpp"
#include "service/commands/table.hpp"
#include "service/commands/task_command.hpp"

namespace docent::commands {

github::Result<Action> task_assign(const Invocation& invocation) {
    static const RE2 form(R"(([^@]*)@([A-Za-z0-9][\w-]*)([^@]*))");
    std::string before;
    std::string login;
    std::string after;
    if (!RE2::FullMatch(invocation.arguments, form, &before, &login, &after))
        return on_tasks(invocation, "", {});  // It shows the form, with the board's ids.
    return campaign::get_to_know(invocation.context, {login})
        .and_then([&](const campaign::People& people) -> github::Result<Action> {
            const auto person = people.begin()->second;
            if (person.id < 0) return replying(refusal("commands.no-such-user", {{"user", login}}));
            return on_tasks(
                invocation, before + after,
                [person](campaign::Ledger& ledger, const config::Campaign& settings, const std::string& id) {
                    return campaign::assign(ledger, settings, id, person);
                });
        });
}

}  // namespace docent::commands
