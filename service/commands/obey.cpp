#include "service/commands/obey.hpp"

#include <algorithm>
#include <functional>
#include <list>
#include <ranges>

#include <absl/strings/str_cat.h>
#include <fmt/format.h>

#include "checks/model/digest.hpp"
#include "service/campaign/handlers/boards.hpp"
#include "service/campaign/handlers/people.hpp"
#include "service/commands/allowance.hpp"
#include "service/commands/held.hpp"
#include "service/commands/restored.hpp"
#include "service/commands/table.hpp"
#include "service/review/replies.hpp"
#include "storage/campaign_commands.hpp"

namespace docent::commands {
namespace {

using storage::Transaction;

constexpr std::string_view kCommented = "comment";
constexpr std::string_view kSilenced = "silenced";
/// How much of an unknown command a reply repeats.
constexpr std::size_t kMaxEcho = 60;

Reply unknown_command(const Order& order) {
    const auto first_word = order.arguments.substr(0, order.arguments.find(' '));
    std::vector<std::string> forms;
    for (const auto& command : all_commands()) {
        if (command.name.starts_with(first_word + " ")) forms.push_back(usage_of(command));
    }
    if (forms.empty())
        return refusal("commands.unknown", {{"command", "/" + first_word.substr(0, kMaxEcho)}});
    return refusal("commands.which-form", {{"forms", storage::as_lines(forms)}});
}

/// `post` names the comment, and the rest tells this version of it from its others.
std::string version_of(std::string_view post, const std::vector<Order>& orders) {
    return fmt::format("{}:{}", post, checks::digest({storage::as_lines(keys_of(orders))}).substr(0, 8));
}

/// One comment on its way from orders to an answer.
class Hearing {
public:
    Hearing(worker::Context& context, const worker::Configuration& configuration,
            const webhooks::Issue& issue, const webhooks::Comment& comment, bool maintainer,
            std::string version, storage::Id review_thread = 0)
        : context_(context),
          configuration_(configuration),
          issue_(issue),
          comment_(comment),
          maintainer_(maintainer),
          version_(std::move(version)),
          review_thread_(review_thread),
          allowance_(context.repository.id, comment.author.id) {}

    /// With a `mistake` in the way, the only answer is that they are held.
    worker::Outcome prepare(const std::vector<Order>& orders, const std::optional<Message>& mistake) {
        const int used = context_.database.read(
            [&](const Transaction& transaction) { return allowance_.used(transaction, kCommented); });
        if (!maintainer_ && used >= kMaxComments) {
            over_limit_ = true;
            actions_.push_back(
                replying(refusal("commands.too-many", {{"most", std::to_string(kMaxComments)}})));
            return {};
        }
        if (mistake) {
            held_ = true;
            actions_.push_back(replying({.messages = {{"comment.held"}, *mistake}}));
            return {};
        }
        for (const auto& order : orders | std::views::take(kMaxOrders)) {
            auto action = action_for(order);
            if (!action) return std::unexpected(action.error());
            actions_.push_back(*std::move(action));
        }
        if (orders.size() > kMaxOrders)
            actions_.push_back(
                replying(refusal("commands.too-many-at-once", {{"most", std::to_string(kMaxOrders)}})));
        return {};
    }

    /// For orders that were obeyed before a restore. Each is prepared, which takes in today's board or
    /// roster, but only those whose effect was lost are run: all, if the board is no record.
    worker::Outcome obey_again(const std::vector<Order>& orders, bool all,
                               const std::function<void(Transaction&)>& remember) {
        for (const auto& order : orders | std::views::take(kMaxOrders)) {
            auto action = action_for(order);
            if (!action) return std::unexpected(action.error());
            if (order.command != nullptr && (all || order.command->kept == Kept::InDatabase))
                actions_.push_back(*std::move(action));
        }
        context_.database.write([&](Transaction& transaction) {
            remember(transaction);
            storage::save_person(transaction, campaign::person_of(comment_.author));
            for (const auto& action : actions_) action(transaction);
        });
        return {};
    }

    [[nodiscard]] bool held() const { return held_; }

    /// Returns the reaction that the comment is to get.
    [[nodiscard]] std::string commit(Transaction& transaction) const {
        storage::save_person(transaction, campaign::person_of(comment_.author));
        allowance_.use(transaction, over_limit_ ? kSilenced : kCommented);
        Reply whole;
        for (const auto& action : actions_) {
            const auto reply = action(transaction);
            whole.refused = whole.refused || reply.refused;
            whole.addressed = whole.addressed && reply.addressed;
            for (const auto& message : reply.messages) {
                if (!std::ranges::contains(whole.messages, message)) whole.messages.push_back(message);
            }
            if (!whole.appendix.contains(reply.appendix)) whole.appendix += reply.appendix + "\n";
        }
        const auto thread = context_.thread(issue_.number);
        // The reply goes first: someone is waiting for it, and writes are a second apart.
        if (const auto body = body_of(whole); !body.empty() && may_reply(transaction, body)) {
            worker::NewComment reply{
                .thread = thread, .body = body, .priority = storage::Priority::Interactive};
            if (only_mentioned_) {
                reply.key = fmt::format("pointer:{}", comment_.author.id);
            } else {
                reply.key = (held_ ? "held:" : "reply:") + version_;
                reply.since = comment_.updated_at;
            }
            docent::review::post_answer(transaction, reply, review_thread_);
        }
        if (held_) return "eyes";
        return whole.refused ? "confused" : "+1";
    }

private:
    [[nodiscard]] std::optional<Reply> objection_to(const Command& command) const {
        const std::map<std::string, std::string> args{{"command", absl::StrCat("/", command.name)}};
        if (command.where == Where::PullRequest && !issue_.is_pull)
            return refusal("commands.only-on-pulls", args);
        if (command.who == Who::Maintainer && !maintainer_) return refusal("commands.only-maintainers", args);
        if (command.who == Who::AuthorOrMaintainer && !maintainer_ &&
            issue_.author.id != comment_.author.id) {
            return refusal("commands.only-author", args);
        }
        if (command.where == Where::ReportsOn && !configuration_.reports)
            return refusal("commands.reports-off", args);
        return std::nullopt;
    }

    github::Result<Action> action_for(const Order& order) {
        only_mentioned_ = order.mention;
        if (order.mention)
            return replying(refusal(issue_.is_pull ? "commands.pointer" : "commands.pointer-on-issue"));
        if (order.command == nullptr) return replying(unknown_command(order));
        if (auto objection = objection_to(*order.command)) return replying(*std::move(objection));
        invocations_.push_back({.context = context_,
                                .configuration = configuration_,
                                .issue = issue_,
                                .command = *order.command,
                                .person = campaign::person_of(comment_.author),
                                .maintainer = maintainer_,
                                .at = comment_.updated_at,
                                .arguments = order.arguments,
                                .key = version_,
                                .review_thread = review_thread_});
        return order.command->prepare(invocations_.back());
    }

    [[nodiscard]] std::string body_of(const Reply& reply) const {
        if (reply.messages.empty()) return {};
        auto body = reply.addressed ? "@" + comment_.author.login + " " : "";
        for (const auto& message : reply.messages)
            body += messages::markdown(message, configuration_.languages) + "\n\n";
        return body + reply.appendix;
    }

    [[nodiscard]] bool may_reply(Transaction& transaction, const std::string& body) const {
        if (maintainer_ || over_limit_) return true;
        const std::string place = fmt::format("reply:{}/{}", issue_.number, review_thread_);
        return allowance_.take(transaction, fmt::format("{}:{}", place, checks::digest({body})),
                               kMaxSameReplies) &&
               allowance_.take(transaction, place, kMaxRepliesInThread);
    }

    worker::Context& context_;
    const worker::Configuration& configuration_;
    const webhooks::Issue& issue_;
    const webhooks::Comment& comment_;
    bool maintainer_;
    std::string version_;
    storage::Id review_thread_;
    bool only_mentioned_ = false;
    Allowance allowance_;
    bool over_limit_ = false;
    bool held_ = false;
    std::list<Invocation> invocations_;  ///< The actions refer to them.
    std::vector<Action> actions_;
};

/// Elsewhere than on a board, "认领 12" is only conversation, which may still be addressed to docent.
void drop_phrases(std::vector<Order>& orders, std::string_view body) {
    if (std::erase_if(orders, [](const Order& order) { return order.phrase; }) > 0 && orders.empty())
        orders = mention_in(body);
}

worker::Outcome drop_stray_phrases(worker::Context& context, const webhooks::Issue& issue,
                                   std::string_view body, std::vector<Order>& orders) {
    if (std::ranges::none_of(orders, &Order::phrase)) return {};
    return campaign::board_in(context, issue.number)
        .transform([&](const std::optional<campaign::KeptBoard>& board) {
            if (!board) drop_phrases(orders, body);
        });
}

}  // namespace

worker::Outcome obey(worker::Context& context, const webhooks::Issue& issue, const webhooks::Comment& comment,
                     const std::vector<std::string>& earlier) {
    const auto all = orders_in(comment.body);
    storage::ObeyedComment record{.edited_at = comment.updated_at, .commands = keys_of(all)};
    if (record.commands == earlier) return {};
    const auto thread = context.thread(issue.number);
    const auto remember = [&](Transaction& transaction) {
        storage::save_obeyed_comment(transaction, thread, comment.id, record);
    };

    auto orders = is_silenced(context, comment.author) ? std::vector<Order>() : orders_added(all, earlier);
    const auto mistake = orders.empty() ? std::nullopt : mistake_in_the_way(context, issue, orders);
    if (!mistake) return std::unexpected(mistake.error());
    if (*mistake && context.database.read([&](const auto& transaction) {
            return storage::is_held(transaction, thread, comment.id);
        }))
        return {};
    if (auto dropped =
            *mistake ? worker::Outcome{} : drop_stray_phrases(context, issue, comment.body, orders);
        !dropped)
        return dropped;
    if (orders.empty()) {
        context.database.write(remember);
        return {};
    }
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    const auto maintainer = campaign::is_maintainer(context, comment.author);
    if (!maintainer) return std::unexpected(maintainer.error());
    const auto answered = was_answered(context, comment, !earlier.empty());
    if (!answered) return std::unexpected(answered.error());
    Hearing hearing(context, **configuration, issue, comment, *maintainer,
                    version_of(std::to_string(comment.id), orders));
    if (*answered) {
        return is_outsiders_board(context, issue).and_then([&](bool no_record) {
            return hearing.obey_again(orders, no_record, remember);
        });
    }
    return hearing.prepare(orders, *mistake).transform([&] {
        if (hearing.held()) record = {.edited_at = comment.updated_at, .commands = earlier, .held = true};
        context.database.write([&](Transaction& transaction) {
            remember(transaction);
            worker::react(transaction, thread, comment.id, hearing.commit(transaction));
        });
    });
}

worker::Outcome obey(worker::Context& context, const webhooks::Issue& pull, const ReviewPost& post,
                     const std::vector<std::string>& earlier) {
    const auto all = orders_in(post.text.body);
    const auto remember = [&](Transaction& transaction) {
        storage::save_obeyed_review_post(transaction, context.repository.id, post.key, keys_of(all));
    };
    auto orders = is_silenced(context, post.text.author) ? std::vector<Order>() : orders_added(all, earlier);
    drop_phrases(orders, post.text.body);
    if (orders.empty()) {
        context.database.write(remember);
        return {};
    }
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    const auto maintainer = campaign::is_maintainer(context, post.text.author);
    if (!maintainer) return std::unexpected(maintainer.error());
    const auto answered = was_answered(context, pull.number, post, !earlier.empty());
    if (!answered) return std::unexpected(answered.error());
    Hearing hearing(context, **configuration, pull, post.text, *maintainer, version_of(post.key, orders),
                    post.thread);
    if (*answered) return hearing.obey_again(orders, false, remember);
    return hearing.prepare(orders, std::nullopt).transform([&] {
        context.database.write([&](Transaction& transaction) {
            remember(transaction);
            const std::string reaction = hearing.commit(transaction);
            if (post.thread != 0) {
                docent::review::react_in_thread(transaction, context.thread(pull.number), post.text.id,
                                                reaction);
            } else {
                docent::review::react_to_review(transaction, context.thread(pull.number), post.review_node,
                                                reaction);
            }
        });
    });
}

bool is_silenced(worker::Context& context, const webhooks::User& user) {
    return context.database.read([&](const Transaction& transaction) {
        return Allowance(context.repository.id, user.id).used(transaction, kSilenced) > 0;
    });
}

}  // namespace docent::commands
