// A user's machine that has no docent yet, and a release to get it from.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "checks/system/process/process.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/results.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::testing {

struct Machine {
    /// The archive leads to the program under test.
    Machine() {
        variables.merge(checks::process::inherited({"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}));
        const auto made = shell(fmt::format(R"(mkdir -p docent/bin && ln -s '{0}' docent/bin/docent
            release=releases/v$('{0}' --version | cut -d' ' -f2) && mkdir -p $release && ln -s $PWD/$release releases/latest
            tar -czf $release/docent-linux-x86_64.tar.gz docent && rm -r docent
            cd $release && sha256sum docent-* >SHA256SUMS)",
                                            docent_binary().native()));
        REQUIRE_MESSAGE(made.succeeded(), made.out);
    }

    /// `out` has both streams.
    [[nodiscard]] checks::process::Outcome shell(const std::string& script,
                                                 const std::filesystem::path& folder = {}) const {
        return must(checks::process::run({.argv = {"/bin/bash", "-ec", "exec 2>&1\n" + script},
                                          .environment = variables,
                                          .directory = folder.empty() ? home.path() : folder}));
    }

    TempDir home;
    checks::process::Environment variables{
        {"HOME", home.path()},
        {"PATH", fmt::format("{0}/bin:{1}/bin:/usr/bin:/bin", home.path().native(), tools_dir().native())},
        {"XDG_CACHE_HOME", home / "cache"},
        {"DOCENT_RELEASES", "file://" + (home / "releases").native()},
        {"GIT_AUTHOR_NAME", "Sample"},
        {"GIT_AUTHOR_EMAIL", "sample@example.invalid"},
        {"GIT_COMMITTER_NAME", "Sample"},
        {"GIT_COMMITTER_EMAIL", "sample@example.invalid"}};
};

}  // namespace docent::testing
