#include "service/commands/install.hpp"

#include "service/commands/check_plans.hpp"
#include "service/commands/review_posts.hpp"
#include "service/commands/threads.hpp"

namespace docent::commands {

void install(worker::Features& features, const worker::Services& /*services*/) {
    features.on_event.emplace_back(follow_thread);
    features.on_event.emplace_back(follow_review);
    features.plan_check.emplace_back(disable_ignored_rules);
    features.plan_check.emplace_back(hold_untrusted);
    features.plan_check.emplace_back(allow_dependencies);
    features.on_report.emplace_back(note_added_dependencies);
}

}  // namespace docent::commands
