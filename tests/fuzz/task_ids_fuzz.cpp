// No title, list of ids or report name crashes its parser, and ids read back as they are printed.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include <absl/strings/str_join.h>

#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/notation/tidied.hpp"
#include "service/campaign/notation/title.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace docent::campaign;
    static const std::vector<docent::config::Campaign> campaigns{{.markers = {"["}}};
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const auto ids = read_title(text, campaigns).tasks.ids;
    const auto printed = tidied_lower(absl::StrJoin(ids, ","));
    std::string_view rest = printed;
    if (take_ids(rest).ids != ids) std::abort();
    if (const auto days = read_report_name(text).days; days && days->last < days->first) std::abort();
    return 0;
}
