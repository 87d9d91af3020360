#include "service/operations/setup/pages.hpp"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "service/messages/messages.hpp"

namespace docent::operations {

namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>docent setup</title>
<style>
  body { font: 1rem/1.6 system-ui, sans-serif; max-width: 38rem; margin: 12vh auto; padding: 0 1rem; }
  a, button { display: inline-block; padding: .6rem 1.2rem; border: 0; border-radius: .5rem; font: inherit;
              background: #0f766e; color: white; text-decoration: none; cursor: pointer; }
</style>
<h1>docent</h1>
)";

std::string html_text(std::string_view text) {
    return absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string caption(std::string key) {
    return html_text(messages::plain_line({.key = std::move(key)}, messages::known_languages()));
}

}  // namespace

http::Response notice_page(int status, const checks::Message& notice) {
    static const RE2 code("`([^`]+)`");
    std::string body(kHead);
    for (const std::string& language : messages::known_languages()) {
        std::string text = html_text(messages::plain(notice, language));
        RE2::GlobalReplace(&text, code, R"(<code>\1</code>)");
        body += fmt::format("<p lang=\"{}\">{}</p>\n", language, text);
    }
    // The page's address holds a secret, which must reach neither a cache nor the next site.
    return {.status = status,
            .content_type = "text/html; charset=utf-8",
            .body = body,
            .headers = {{"Content-Security-Policy",
                         "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"},
                        {"Referrer-Policy", "strict-origin"},
                        {"Cache-Control", "no-store"}}};
}

http::Response form_page(const checks::Message& notice, const std::string& action,
                         const std::string& manifest) {
    http::Response page = notice_page(200, notice);
    page.body += fmt::format(R"(<form method="post" action="{}">
<input type="hidden" name="manifest" value="{}">
<button>{}</button>
</form>
)",
                             html_text(action), html_text(manifest), caption("setup.create-button"));
    return page;
}

http::Response done_page(const checks::Message& notice, const std::string& install_url) {
    http::Response page = notice_page(200, notice);
    page.body +=
        fmt::format("<a href=\"{}\">{}</a>\n", html_text(install_url), caption("setup.install-button"));
    return page;
}

}  // namespace docent::operations
