#include "tests/support/browser/browser.hpp"

#include <array>
#include <stdexcept>

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>
#include <unistd.h>

#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"

namespace docent::testing {

namespace {

using checks::disk::Descriptor;
using nlohmann::json;

constexpr std::chrono::seconds kPatience{120};

std::filesystem::path find_chromium() {
    for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
        if (const auto found = checks::process::find_program(name)) return *found;
    }
    throw std::runtime_error("there is no chromium on PATH: install it, as with `apt-get install chromium`");
}

std::vector<std::string> command_line(const std::filesystem::path& profile) {
    std::vector<std::string> argv{find_chromium(),
                                  "--headless",
                                  "--remote-debugging-pipe",
                                  "--user-data-dir=" + profile.string(),
                                  "--disable-gpu",
                                  "--disable-quic",
                                  "--disable-sync",
                                  "--disable-background-networking",
                                  "--disable-component-update",
                                  "--no-first-run",
                                  "--no-proxy-server",
                                  "--hide-scrollbars",
                                  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"};
    if (::geteuid() == 0) argv.emplace_back("--no-sandbox");  // It does not start as root otherwise.
    return argv;
}

bool is_error(const json& event) {
    const std::string method = event.value("method", "");
    return method == "Runtime.exceptionThrown" ||
           (method == "Runtime.consoleAPICalled" && event["params"]["type"] == "error") ||
           (method == "Log.entryAdded" && event["params"]["entry"]["source"] == "security");
}

}  // namespace

Browser::Browser() {
    std::array ends{-1, -1};
    ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    pipe_ = Descriptor(ends[0], "socketpair");
    Descriptor far_end(ends[1], "socketpair");
    const timeval timeout{.tv_sec = kPatience.count()};
    ::setsockopt(pipe_.get(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);

    const checks::process::Command command{
        .argv = command_line(profile_.path()),
        .environment = {{"PATH", "/usr/bin:/bin"}, {"HOME", profile_.path()}, {"TMPDIR", profile_.path()}},
        .descriptors = {far_end.get(), far_end.get()}};
    process_ = std::jthread([command, far_end = std::move(far_end)](const std::stop_token& stop) {
        std::ignore = checks::process::run(command, stop);
    });

    const json tab = call("Target.createTarget", {{"url", "about:blank"}});
    session_ = call("Target.attachToTarget", {{"targetId", tab["targetId"]}, {"flatten", true}})["sessionId"];
    call("Runtime.enable", json::object());
    call("Log.enable", json::object());
    call("Network.enable", json::object());
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
}

json Browser::receive() {
    std::array<char, 65536> buffer{};
    while (!unread_.contains('\0')) {
        const ssize_t size = ::read(pipe_.get(), buffer.data(), buffer.size());
        if (size <= 0) throw std::runtime_error("chromium ended, or does not answer");
        unread_.append(buffer.data(), size);
    }
    const std::size_t end = unread_.find('\0');
    json message = json::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);
    return message;
}

json Browser::call(const std::string& method, const json& parameters) {
    json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) request["sessionId"] = session_;
    pipe_.write(request.dump() + '\0');
    while (true) {
        json message = receive();
        if (is_error(message)) errors_.push_back(message.dump());
        if (message["id"] != calls_) continue;
        if (message.contains("error")) throw std::runtime_error(method + ": " + message["error"].dump());
        return message["result"];
    }
}

void Browser::resize(int width, int height) {
    call("Emulation.setDeviceMetricsOverride",
         {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

void Browser::open(const std::string& url, int width, int height) {
    resize(width, height);
    // An address that differs only after its "#" would not load the page again.
    for (const std::string& address : {std::string("about:blank"), url})
        call("Page.navigate", {{"url", address}});
}

json Browser::evaluate(const std::string& expression) {
    json reply = call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}});
    if (reply.contains("exceptionDetails"))
        throw std::runtime_error(expression + ": " + reply["result"].dump());
    return reply["result"]["value"];
}

void Browser::await(const std::string& expression) {
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    const auto holds = [&] {
        try {
            return evaluate(fmt::format("Boolean(document.body && ({}))", expression)) == true;
        } catch (const std::runtime_error& error) {
            // A reload may fall into the midst of the question.
            if (std::string_view(error.what()).contains("target navigated")) return false;
            throw;
        }
    };
    while (!holds()) {
        if (!errors_.empty()) throw std::runtime_error(errors_.front());
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error(
                fmt::format("never true: {}, on {}", expression, evaluate("document.body.innerText").dump()));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
}

void Browser::click(const std::string& selector) {
    evaluate(fmt::format("document.querySelector({}).click()", json(selector).dump()));
}

void Browser::tap(const std::string& selector) {
    const json point = evaluate(fmt::format(R"({{
        const element = document.querySelector({});
        element.scrollIntoView({{block: "center"}});
        const box = element.getClientRects()[0];
        ({{x: box.x + box.width / 2, y: box.y + box.height / 2}})
    }})",
                                            json(selector).dump()));
    call("Input.dispatchTouchEvent", {{"type", "touchStart"}, {"touchPoints", json::array({point})}});
    call("Input.dispatchTouchEvent", {{"type", "touchEnd"}, {"touchPoints", json::array()}});
}

void Browser::focus(const std::string& selector) {
    evaluate(fmt::format("document.querySelector({}).focus()", json(selector).dump()));
}

void Browser::press(const std::string& selector) {
    focus(selector);
    for (const char* type : {"keyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent",
             {{"type", type}, {"key", "Enter"}, {"windowsVirtualKeyCode", 13}, {"text", "\r"}});
    }
}

void Browser::type(const std::string& selector, const std::string& text) {
    focus(selector);
    call("Input.insertText", {{"text", text}});
}

void Browser::paste(const std::string& selector) {
    focus(selector);
    call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"commands", json::array({"paste"})}});
}

void Browser::set_offline(bool offline) {
    call("Network.emulateNetworkConditions",
         {{"offline", offline}, {"latency", 0}, {"downloadThroughput", -1}, {"uploadThroughput", -1}});
}

void Browser::save_screenshot(const std::filesystem::path& png) {
    std::string bytes;
    absl::Base64Unescape(call("Page.captureScreenshot", json::object())["data"].get<std::string>(), &bytes);
    write_file(png, bytes);
}

}  // namespace docent::testing
