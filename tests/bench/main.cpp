// `bench [ROW...]` prints a Markdown table, and exits with 1 if a goal is missed.
#include <algorithm>
#include <csignal>
#include <iostream>
#include <set>

#include "tests/bench/rows.hpp"

namespace {

using namespace docent::bench;

const std::vector<std::pair<std::string_view, Figures (*)()>> kRows{
    {"speed", review_speed},   {"reach", reach_in_networkx}, {"reach-large", reach_in_mpmath},
    {"size", repository_size}, {"intake", intake},           {"runners", stand_in_runners},
    {"tracing", tracing},      {"throughput", throughput},   {"throughput", large_throughput}};

bool print(std::string_view row, const Figure& figure) {
    const auto amount = [&](double value) { return fmt::format("{:.5g} {}", value, figure.unit); };
    const double ratio = figure.measured / figure.beside.value_or(1);
    bool met = true;
    std::string goal;
    if (figure.goal) {
        const bool lower_bound = figure.goal->is == Goal::Is::AtLeast;
        met = lower_bound ? ratio >= figure.goal->ratio : ratio <= figure.goal->ratio;
        goal = fmt::format("{} {:.3g}{}", lower_bound ? "≥" : "≤", figure.goal->ratio, met ? "" : ", missed");
    }
    std::cout << fmt::format("| {} | {} | {} | {} | {} | {} |\n", row, figure.what, amount(figure.measured),
                             figure.beside.transform(amount).value_or(""),
                             figure.beside ? fmt::format("{:.3g}", ratio) : "", goal)
              << std::flush;
    return met;
}

}  // namespace

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN);
    const std::vector<std::string_view> chosen(argv + 1, argv + argc);
    for (const std::string_view name : chosen) {
        if (std::ranges::contains(std::views::keys(kRows), name)) continue;
        std::cerr << fmt::format("bench: no row {}. There are: {}\n", name,
                                 fmt::join(std::set(std::from_range, std::views::keys(kRows)), ", "));
        return 2;
    }
    std::cout << "| Row | What | Measured | Beside | Ratio | Goal |\n|---|---|---|---|---|---|\n";
    bool met = true;
    for (const auto& [name, measure] : kRows) {
        if (!chosen.empty() && !std::ranges::contains(chosen, name)) continue;
        try {
            for (const Figure& figure : measure()) met &= print(name, figure);
        } catch (const std::exception& error) {
            std::cerr << fmt::format("bench: {} failed: {}\n", name, error.what());
            met = false;
        }
    }
    return met ? 0 : 1;
}
