// Prints the Markdown on a fake GitHub so that it reads well in a terminal.
#pragma once

#include <ostream>
#include <string_view>

#include "tests/e2e/support/records.hpp"

namespace docent::testing {

class Transcript {
public:
    Transcript(std::ostream& out, bool colour) : out_(out), colour_(colour) {}

    void step(std::string_view what_happens);
    /// Without markers and folding tags.
    void post(std::string_view heading, std::string_view markdown);
    /// With the lines of `source` that it is about.
    void line_comment(const LineComment& comment, std::string_view source);
    void check(const Thread& pull);

private:
    [[nodiscard]] std::string styled(std::string_view style, std::string_view text) const;
    void body(std::string_view markdown);

    std::ostream& out_;
    bool colour_;
};

}  // namespace docent::testing
