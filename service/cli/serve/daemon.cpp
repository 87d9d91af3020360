#include "service/cli/serve/daemon.hpp"

#include <csignal>
#include <iostream>

#include <semaphore.h>
#include <spdlog/spdlog.h>

#include "checks/system/sandbox/support.hpp"
#include "checks/tools/cuda/cuda.hpp"
#include "service/messages/messages.hpp"
#include "service/review/local_judge.hpp"

namespace docent::cli {
namespace {

sem_t stop_asked;

}  // namespace

void catch_stop_signals() {
    ::sem_init(&stop_asked, 0, 0);
    struct sigaction action = {};
    action.sa_handler = [](int) { ::sem_post(&stop_asked); };
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    ::sigaction(SIGTERM, &action, nullptr);
    ::sigaction(SIGINT, &action, nullptr);
}

void await_stop_signal() {
    while (::sem_wait(&stop_asked) != 0) {
    }
}

int refuse(const checks::Message& reason, int status) {
    std::cerr << "docent: " << messages::plain(reason) << '\n';
    return status;
}

void settle_capabilities(config::ServerSettings& settings) {
    for (const auto& warning : {checks::cuda::refuse_unproven_gpu(settings.capabilities),
                                checks::sandbox::missing_devices(settings.capabilities)}) {
        if (warning) spdlog::warn("{}", messages::plain(*warning));
    }
}

runners::Work local_work(const config::ServerSettings& settings) {
    return {.judge =
                [&settings](const worker::Order& order, const worker::Caller& caller) {
                    return review::LocalJudge(settings).judge(order, caller);
                },
            .afterwards =
                [&settings](const worker::Order& order, const std::stop_token& stop) {
                    review::tidy_mirror(review::mirror_of(settings, order.repository_id), stop);
                }};
}

}  // namespace docent::cli
