#include "service/commands/command.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <re2/re2.h>

namespace docent::commands {
namespace {

/// Each new one costs a call to GitHub.
constexpr std::size_t kMaxLogins = 50;

std::string spelt(const Command& command, std::string_view arguments) {
    return absl::StrCat("/", command.name, arguments.empty() ? "" : " ", arguments);
}

}  // namespace

Reply refusal(std::string key, std::map<std::string, std::string> args) {
    return {.refused = true, .messages = {{std::move(key), std::move(args)}}};
}

Reply answer(std::string key, std::map<std::string, std::string> args) {
    return {.messages = {{std::move(key), std::move(args)}}};
}

Action replying(Reply reply) {
    return [reply = std::move(reply)](storage::Transaction&) { return reply; };
}

Action showing_usage(const Command& command) {
    return replying(refusal("commands.usage",
                            {{"usage", usage_of(command)}, {"example", spelt(command, command.example)}}));
}

std::optional<storage::FindingRecord> finding_of_thread(const storage::Transaction& transaction,
                                                        const Invocation& invocation) {
    for (storage::FindingRecord& record : storage::findings_of(transaction, invocation.thread())) {
        if (record.comment_id != 0 && record.comment_id == invocation.review_thread) return std::move(record);
    }
    return std::nullopt;
}

std::string usage_of(const Command& command) {
    return spelt(command, command.arguments);
}

std::vector<std::string> logins_in(std::string_view text) {
    static const RE2 mention(R"((?:[ ,]|、)*@([A-Za-z0-9][\w-]{0,38}))");
    std::vector<std::string> logins;
    for (std::string login; RE2::Consume(&text, mention, &login);) logins.push_back(login);
    if (!absl::StripAsciiWhitespace(text).empty() || logins.size() > kMaxLogins) return {};
    return logins;
}

}  // namespace docent::commands
