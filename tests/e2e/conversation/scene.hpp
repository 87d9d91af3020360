// A pull request whose examples are wrong, and the ways in which people talk to docent about it.
#pragma once

#include "tests/e2e/review/scene.hpp"

namespace docent::testing {

struct Conversation : Scene {
    /// Opens one with a wrong output in `a.py`, from a branch that `owner` has.
    Thread open_flawed(std::string_view owner = "newcomer", std::string_view author = "newcomer") {
        pull = repo.open_pull_from(owner, author, {{"a.py", doubling("13")}});
        return settled();
    }

    /// The same with a second one, in `b.py`.
    Thread open_twice_flawed() { return open({{"a.py", doubling("13")}, {"b.py", doubling("14")}}); }

    std::string say(std::string_view author, std::string_view text) {
        return world.say(repo, pull, author, text);
    }

    /// Returns docent's answers.
    std::string reply(const LineComment& thread, std::string_view author, std::string_view text) {
        const std::int64_t asked = repo.reply(thread.id, author, text);
        std::string answers;
        for (const LineComment& each : settled().line_comments) {
            for (const Post& post : each.replies) {
                if (each.id == thread.id && post.id > asked && post.author == kBot) answers += post.body;
            }
        }
        return answers;
    }
};

}  // namespace docent::testing
