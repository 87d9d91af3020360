// The program behind `./dev demo`.
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include <unistd.h>

#include "tests/e2e/demo/sample_campaign.hpp"
#include "tests/e2e/demo/story.hpp"

namespace {

/// Returning, instead of dying, lets the World remove its folders.
void wait_for_interrupt() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, number);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    int received = 0;
    sigwait(&signals, &received);
}

}  // namespace

int main(int argc, char** argv) try {
    std::cout
        << "Starting the real docent, with its database and sandbox, beside a fake GitHub on loopback.\n"
        << std::flush;
    docent::testing::World world;
    docent::testing::tell_story(world, std::cout,
                                isatty(STDOUT_FILENO) == 1 && std::getenv("NO_COLOR") == nullptr);
    if (argc > 1 && std::string_view(argv[1]) == "--stay") {
        docent::testing::add_sample_campaign(world);
        std::cout << "\nsample-data/tensors was added, with ten weeks of made-up campaigns and reports."
                  << "\nThe dashboard is at " << world.url() << "/ until you press Ctrl-C.\n"
                  << std::flush;
        wait_for_interrupt();
    } else {
        std::cout << "\nRun `./dev demo --stay` to look at the dashboard too.\n";
    }
    return world.stop(SIGTERM);
} catch (const std::exception& error) {
    std::cerr << "demo: " << error.what() << '\n';
    return 1;
}
