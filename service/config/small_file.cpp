#include "service/config/small_file.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace docent::config {

checks::Result<std::string> read_start_of(const std::filesystem::path& file, std::size_t limit) {
    std::string bytes(limit, '\0');
    const std::unique_ptr<std::FILE, decltype(&std::fclose)> stream(std::fopen(file.c_str(), "rbe"),
                                                                    &std::fclose);
    if (stream) bytes.resize(std::fread(bytes.data(), 1, limit, stream.get()));
    if (stream && std::ferror(stream.get()) == 0) return bytes;
    const std::string reason = std::generic_category().message(errno);
    return checks::fail(checks::Failure::Kind::User, "config.unreadable",
                        {{"file", file.string()}, {"reason", reason}});
}

}  // namespace docent::config
