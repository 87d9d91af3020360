// Runs the examples of a change that is made for a test.
#pragma once

#include <absl/strings/str_replace.h>

#include "checks/examples/examples.hpp"
#include "checks/examples/prober.hpp"
#include "checks/project/loader.hpp"
#include "tests/checks/harness/sample_review.hpp"
#include "tests/support/git/git_repository.hpp"

namespace docent::checks::examples {

using testing::Texts;

/// A change between two commits, with all that running its examples needs.
class Bench {
public:
    Bench(const Texts& base, const Texts& head, const std::function<void(Request&)>& adjust = {},
          std::vector<std::string> capabilities = {})
        : request_(make_request(base, head, adjust)),
          host_(make_host(std::move(capabilities))),
          pythons_(find_pythons(host_).value()),
          parser_(pythons_, {}),
          cache_(host_),
          runtime_{request_, host_, pythons_, parser_, cache_, {}, [](const Message&) {}},
          loaded_(load_change(open_workspace(request_, host_, {}).value(), runtime_).value()) {}

    Results run(const Results* earlier = nullptr) {
        catalogue_ = find_blocks(loaded_.change, runtime_).value();
        return examples::run(loaded_.change, catalogue_, runtime_, earlier);
    }
    void revise(const Texts& files) { loaded_ = revise_change(loaded_, files, runtime_).value(); }
    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
    /// After `run`.
    [[nodiscard]] Prober prober() const { return {loaded_.change, runtime_}; }

private:
    Request make_request(const Texts& base, const Texts& head, const std::function<void(Request&)>& adjust) {
        Request request;
        request.base = repository_.commit({std::from_range, base});
        request.head = repository_.commit({std::from_range, head});
        if (adjust) adjust(request);
        return request;
    }

    [[nodiscard]] Host make_host(std::vector<std::string> capabilities) const {
        Host host = testing::host_for(repository_.path());
        host.capabilities = std::move(capabilities);
        return host;
    }

    testing::GitRepository repository_;
    Request request_;
    Host host_;
    Pythons pythons_;
    Parser parser_;
    Cache cache_;
    Runtime runtime_;
    LoadedChange loaded_;
    Catalogue catalogue_;
};

inline const Texts kNothing = {{"README", "\n"}};

inline std::string function(std::string_view name, std::string_view example, std::string_view body = "pass") {
    return fmt::format("def {}():\n    '''\n    {}\n    '''\n    {}\n", name,
                       absl::StrReplaceAll(example, {{"\n", "\n    "}}), body);
}

}  // namespace docent::checks::examples
