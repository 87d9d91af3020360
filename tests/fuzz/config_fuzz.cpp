// Any text is a configuration or gets a message, and that message is safe to post.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "service/config/repository.hpp"
#include "service/messages/messages.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto config =
        docent::config::read_repository_config({reinterpret_cast<const char*>(data), size}, {"wrong-output"});
    if (!config && docent::messages::markdown(config.error().message, {"en"}).contains("<!-- docent"))
        std::abort();
    return 0;
}
