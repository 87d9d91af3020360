// Tells a waiting person what a long run is doing. A short run prints nothing.
#pragma once

#include <chrono>
#include <mutex>
#include <ostream>
#include <string>
#include <thread>

namespace docent::cli {

class ProgressLine {
public:
    /// On a terminal one line is redrawn, and erased at the end. Elsewhere each step gets a line.
    ProgressLine(std::ostream& out, bool terminal, std::chrono::milliseconds pause = std::chrono::seconds(2));

    void show(std::string step);

private:
    void draw_until(const std::stop_token& stop, std::ostream& out, bool terminal,
                    std::chrono::milliseconds pause);

    std::mutex mutex_;
    std::string step_;
    std::jthread drawer_;
};

}  // namespace docent::cli
