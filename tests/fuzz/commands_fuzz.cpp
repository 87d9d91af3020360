// No comment crashes the parser, an unchanged one adds no command, and a quoted one holds none.
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include <absl/strings/str_replace.h>

#include "webhooks/commands.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace docent::webhooks;
    const std::string_view comment(reinterpret_cast<const char*>(data), size);
    const std::string quoted = "> " + absl::StrReplaceAll(comment, {{"\n", "\n> "}, {"\r", "\r> "}});
    if (!commands_added(comment, comment).empty() || !commands_in(quoted).empty()) std::abort();
    return 0;
}
