#include "service/cli/review/progress_line.hpp"

#include <condition_variable>

namespace docent::cli {

ProgressLine::ProgressLine(std::ostream& out, bool terminal, std::chrono::milliseconds pause)
    : drawer_([=, this, &out](const std::stop_token& stop) { draw_until(stop, out, terminal, pause); }) {}

void ProgressLine::show(std::string step) {
    const std::scoped_lock lock(mutex_);
    step_ = std::move(step);
}

void ProgressLine::draw_until(const std::stop_token& stop, std::ostream& out, bool terminal,
                              std::chrono::milliseconds pause) {
    constexpr std::string_view kErase = "\r\x1b[K";
    const auto start = std::chrono::steady_clock::now();
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex_);
    std::string drawn;
    while (!sleeper.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) {
        const auto waited =
            std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start);
        if (terminal) {
            out << kErase << step_ << " (" << waited.count() << " s)" << std::flush;
        } else if (step_ != drawn) {
            out << step_ << '\n' << std::flush;
        }
        drawn = step_;
    }
    if (terminal && !drawn.empty()) out << kErase << std::flush;
}

}  // namespace docent::cli
