#include "service/github/scope.hpp"

#include <vector>

#include <re2/re2.h>

namespace docent::github {
namespace {

/// "pulls" for "/repos/owner/name/pulls/1", and the first part of any other path.
std::string subject_of(const HttpRequest& request) {
    static const RE2 kSubject(R"(^(?:/repos/[^/]+/[^/]+)?/([\w-]+))");
    std::string subject;
    RE2::PartialMatch(request.target, kSubject, &subject);
    return subject;
}

}  // namespace

Scope scope_to_read(std::int64_t repository_id, const HttpRequest& request) {
    Scope scope{repository_id, {{"metadata", "read"}}};
    const std::string subject = subject_of(request);
    if (subject == "installation") return scope;
    if (subject == "actions") scope.permissions["actions"] = "read";
    for (const char* name : {"checks", "contents", "issues", "pull_requests"})
        scope.permissions[name] = "read";
    return scope;
}

Scope scope_to_write(std::int64_t repository_id, const HttpRequest& request) {
    static const std::map<std::string, std::vector<std::string>> kNeeded{
        {"check-runs", {"checks"}},
        {"graphql", {"contents", "pull_requests"}},  // Commits, and resolving threads.
        {"issues", {"issues", "pull_requests"}},     // A pull request's comments and labels are here too.
        {"labels", {"issues", "pull_requests"}},
        {"pulls", {"pull_requests"}}};
    Scope scope = scope_to_read(repository_id, request);
    if (const auto needed = kNeeded.find(subject_of(request)); needed != kNeeded.end()) {
        for (const std::string& name : needed->second) scope.permissions[name] = "write";
    }
    return scope;
}

Scope scope_to_fetch(std::int64_t repository_id) {
    return {repository_id, {{"contents", "read"}, {"metadata", "read"}}};
}

}  // namespace docent::github
