#include "service/commands/explain.hpp"

#include <doctest/doctest.h>

#include "checks/engine/engine.hpp"

namespace docent::commands {
namespace {

TEST_CASE("every rule has a reason and a way out in explain.yml, and an example in docs/rules") {
    for (const std::string& rule : checks::rule_names()) {
        CAPTURE(rule);
        const Reply reply = explanation_of(rule, {"en"});
        for (const Message& message : reply.messages)
            CHECK_FALSE(messages::markdown(message, messages::known_languages()).contains("explain."));
        CHECK(reply.appendix.contains("\n\n```"));
        CHECK(reply.appendix.ends_with("\n```"));
    }
}

}  // namespace
}  // namespace docent::commands
