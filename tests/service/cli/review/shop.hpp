// A package with one module and its tests, for `docent annotate` to work on.
#pragma once

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/service/cli/review/checkout.hpp"

namespace docent::testing {

inline const std::string kShout = "def shout(text, times=1):  # loudly\n    return text * times\n";
inline const std::string kShoutTest =
    "from shop.a import *\n\n\ndef test_shout():\n    assert shout(b'a') == b'a'\n";

struct Shop : Checkout {
    void add(const std::string& module, const std::string& tests, const std::string& python = "3.10") const {
        repository.commit(
            {{"pyproject.toml", fmt::format("[project]\nname = 'shop'\nrequires-python = '>={}'\n", python)},
             {"shop/__init__.py", ""},
             {"shop/a.py", module},
             {"tests/test_a.py", tests}});
    }

    [[nodiscard]] std::string module() const { return read_file(repository.path() / "shop/a.py"); }

    [[nodiscard]] std::string annotated(int status = 0) const {
        const auto outcome = docent({"annotate", "shop/a.py"});
        CHECK_MESSAGE(outcome.exit_code == status, outcome.err);
        return module();
    }

    [[nodiscard]] nlohmann::json findings_of(const std::string& module) const {
        repository.write({{"shop/a.py", module}});
        return nlohmann::json::parse(docent({"review", "--format", "json"}).out)["findings"];
    }
};

}  // namespace docent::testing
