#include "service/operations/logging.hpp"

#include <absl/strings/str_replace.h>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>
#include <spdlog/mdc.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "checks/model/json_text.hpp"
#include "service/messages/markup.hpp"

namespace docent::operations {

namespace {

constexpr std::string_view kBlanked = "[secret]";
/// Blanking a shorter one would also blank ordinary words, and so give it away.
constexpr std::size_t kShortestSecret = 12;

class Formatter final : public spdlog::formatter {
public:
    explicit Formatter(const config::ServerSettings& settings) : format_(settings.log_format) {
        for (const std::string& secret : {settings.webhook_secret, settings.dashboard_token}) {
            if (secret.size() >= kShortestSecret) secrets_.emplace_back(secret, kBlanked);
        }
    }

    void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
        const auto time = fmt::format("{:%FT%TZ}", std::chrono::floor<std::chrono::milliseconds>(entry.time));
        const auto level = fmt::format("{}", spdlog::level::to_string_view(entry.level));
        const std::string message = without_secrets({entry.payload.data(), entry.payload.size()});
        const std::string line = format_ == config::LogFormat::Json ? as_json(time, level, message)
                                                                    : as_text(time, level, message);
        out.append(line + "\n");
    }

    [[nodiscard]] std::unique_ptr<spdlog::formatter> clone() const override {
        return std::make_unique<Formatter>(*this);
    }

private:
    [[nodiscard]] std::string without_secrets(std::string_view message) const {
        static const RE2 token(R"(gh[psu]_[\w.-]{36,}|eyJ[\w-]+\.[\w-]+\.[\w-]+)");
        std::string text = absl::StrReplaceAll(messages::printable(message), secrets_);
        RE2::GlobalReplace(&text, token, kBlanked);
        return text;
    }

    static std::string as_json(const std::string& time, const std::string& level,
                               const std::string& message) {
        nlohmann::json entry{{"time", time}, {"level", level}, {"message", message}};
        for (const auto& [key, value] : spdlog::mdc::get_context()) entry.emplace(key, value);
        return checks::json_text(entry);
    }

    static std::string as_text(const std::string& time, const std::string& level,
                               const std::string& message) {
        std::string line = fmt::format("{} {:<7} {}", time, level, message);
        for (const auto& [key, value] : spdlog::mdc::get_context()) {
            line += fmt::format(" {}={}", key, messages::printable(value));
        }
        return absl::StrReplaceAll(line, {{"\n", "\\n"}});
    }

    config::LogFormat format_;
    std::vector<std::pair<std::string, std::string_view>> secrets_;
};

}  // namespace

std::unique_ptr<spdlog::formatter> log_formatter(const config::ServerSettings& settings) {
    return std::make_unique<Formatter>(settings);
}

void start_logging(const config::ServerSettings& settings) {
    auto logger =
        std::make_shared<spdlog::logger>("docent", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger->set_formatter(log_formatter(settings));
    logger->set_level(spdlog::level::from_str(settings.log_level));
    spdlog::set_default_logger(std::move(logger));
}

}  // namespace docent::operations
