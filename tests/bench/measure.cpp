#include "tests/bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>

#include <unistd.h>

#include "checks/system/disk/files.hpp"
#include "tests/support/locations.hpp"

namespace docent::bench {

double seconds(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double percentile(std::vector<double> values, int percent) {
    std::ranges::sort(values);
    return values.at(values.size() * percent / 100);
}

std::pair<double, double> in_turns(int rounds, const std::function<double()>& one,
                                   const std::function<double()>& other) {
    std::vector<double> ones;
    std::vector<double> others;
    for (int round = 0; round < rounds; ++round) {
        ones.push_back(one());
        others.push_back(other());
    }
    return {median(ones), median(others)};
}

void require(bool holds, std::string_view what) {
    if (!holds) throw std::runtime_error(std::string(what));
}

double resident_mib(pid_t pid) {
    const std::filesystem::path process = fmt::format("/proc/{}", pid);
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream(process / "statm") >> total_pages >> resident_pages;
    double mib = resident_pages * getpagesize() / (1 << 20);
    for (const auto& thread : checks::disk::children(process / "task")) {
        std::ifstream children(thread / "children");
        for (pid_t child = 0; children >> child;) mib += resident_mib(child);
    }
    return mib;
}

double peak_mib(pid_t pid) {
    std::ifstream status(fmt::format("/proc/{}/status", pid));
    double kib = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> kib;
    }
    return kib / 1024;
}

std::filesystem::path baselines_dir() {
    return testing::binary_dir() / "bench";
}

}  // namespace docent::bench
