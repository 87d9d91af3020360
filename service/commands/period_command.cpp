#include "service/commands/period_command.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>

#include "service/campaign/handlers/collections.hpp"
#include "service/campaign/handlers/people.hpp"
#include "service/campaign/reports/periods.hpp"

namespace docent::commands {
namespace {

using storage::Period;

Period* period_meant(const Invocation& invocation, campaign::Periods& periods) {
    auto found = std::ranges::find(periods, invocation.issue.number, &Period::issue);
    if (found == periods.end()) {
        found = std::ranges::find_if(periods, [&](const Period& period) {
            return campaign::start_of(period.days.first, invocation.configuration.reports->timezone) <=
                   invocation.at;
        });
    }
    if (found != periods.end()) return &*found;
    return periods.empty() ? nullptr : &periods.back();
}

}  // namespace

campaign::PeriodStore period_store(const Invocation& invocation) {
    return {invocation.context.services, invocation.context.repository.id,
            invocation.configuration.reports->timezone};
}

github::Result<Action> on_period(const Invocation& invocation,
                                 const std::function<Reply(storage::Transaction&, Period&)>& edit) {
    return campaign::catch_up_collection(invocation.context, invocation.issue)
        .transform([&](bool /*collects*/) -> Action {
            return [&invocation, edit](storage::Transaction& transaction) {
                auto reply = refusal("commands.report.no-period");
                period_store(invocation).change(transaction, [&](campaign::Periods& periods) {
                    if (auto* period = period_meant(invocation, periods)) reply = edit(transaction, *period);
                });
                return reply;
            };
        });
}

github::Result<Action> on_roster(const Invocation& invocation,
                                 const std::function<bool(Period&, const storage::Person&)>& edit) {
    const auto logins = logins_in(invocation.arguments);
    if (logins.empty()) return showing_usage(invocation.command);
    return campaign::get_to_know(invocation.context, logins).and_then([&](const campaign::People& people) {
        return on_period(invocation,
                         [logins, people, edit](storage::Transaction& /*transaction*/, Period& period) {
                             Reply reply;
                             for (const auto& login : logins) {
                                 const auto& person = people.at(absl::AsciiStrToLower(login));
                                 if (edit(period, person)) continue;
                                 reply.refused = true;
                                 reply.messages.push_back(
                                     {person.id < 0 ? "commands.no-such-user" : "commands.report.not-listed",
                                      {{"user", login}, {"days", campaign::spelt(period.days)}}});
                             }
                             return reply;
                         });
    });
}

}  // namespace docent::commands
