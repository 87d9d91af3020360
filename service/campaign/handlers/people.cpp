#include "service/campaign/handlers/people.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include "checks/model/digest.hpp"
#include "service/github/readers.hpp"

namespace docent::campaign {
namespace {

Person stand_in_for(const std::string& login) {
    storage::Id id = 0;
    std::ignore = absl::SimpleHexAtoi(checks::digest({absl::AsciiStrToLower(login)}).substr(0, 12), &id);
    return {.id = -1 - id, .login = login};
}

github::Result<Person> person_named(worker::Context& context, const std::string& login) {
    const auto known = context.database.read(
        [&](const auto& transaction) { return storage::find_person_named(transaction, login); });
    if (known && known->id > 0) return *known;
    return github::get_user(context.client, login).transform([&](const std::optional<webhooks::User>& user) {
        auto person = user ? person_of(*user) : stand_in_for(login);
        context.database.write([&](auto& transaction) { storage::save_person(transaction, person); });
        return person;
    });
}

}  // namespace

Person person_of(const webhooks::User& user) {
    return {.id = user.id, .login = user.login};
}

github::Result<bool> is_maintainer(worker::Context& context, const webhooks::User& user) {
    if (user.is_bot) return false;
    return github::get_permission(context.client, context.repository.full_name, user.login)
        .transform([](github::Permission permission) { return permission >= github::Permission::write; });
}

github::Result<People> get_to_know(worker::Context& context, const std::vector<std::string>& logins) {
    People people;
    for (const auto& login : logins) {
        const auto person = person_named(context, login);
        if (!person) return std::unexpected(person.error());
        people.emplace(absl::AsciiStrToLower(login), *person);
    }
    return people;
}

}  // namespace docent::campaign
