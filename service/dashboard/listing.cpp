#include "service/dashboard/listing.hpp"

#include <algorithm>

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/dashboard/reply.hpp"
#include "service/github/url.hpp"

namespace docent::dashboard {

namespace {

using nlohmann::json;

/// Whether `test` holds for the text of a field, or of one item of it. A single value is a range of one, and
/// null of none.
template <typename Test>
bool any_text_of(const json& field, Test test) {
    return std::ranges::any_of(field, [&](const json& value) {
        return value.is_string() ? test(value.get_ref<const std::string&>()) : test(value.dump());
    });
}

bool has_ignoring_case(const std::vector<std::string>& texts, std::string_view wanted) {
    return std::ranges::any_of(texts, [&](const auto& text) { return absl::EqualsIgnoreCase(text, wanted); });
}

std::expected<Filter, http::Response> read_filter(const std::string& name, const std::string& text,
                                                  const std::vector<Filter>& filters) {
    const auto filter = std::ranges::find(filters, name, &Filter::field);
    if (filter == filters.end()) {
        std::string known;
        for (const Filter& other : filters) known += other.field + "\n";
        return std::unexpected(refusal(400, "api.unknown-parameter",
                                       {{"name", name}, {"choices", known + "q\npage\nper_page"}}));
    }
    Filter wanted{.field = name, .choices = absl::StrSplit(text, ',')};
    for (const std::string& value : wanted.choices) {
        if (filter->choices.empty() || has_ignoring_case(filter->choices, value)) continue;
        return std::unexpected(
            refusal(400, "api.bad-value",
                    {{"name", name}, {"value", value}, {"choices", absl::StrJoin(filter->choices, "\n")}}));
    }
    wanted.choices.push_back(text);  // A title may hold a comma.
    return wanted;
}

}  // namespace

std::expected<Listing, http::Response> Listing::read(const http::Request& request,
                                                     const std::vector<Filter>& filters,
                                                     std::string_view base_url) {
    Listing listing;
    listing.url_ = fmt::format("{}{}?", base_url, github::encode_path(request.path));
    listing.fields_ = filters;
    for (const auto& [name, text] : request.query) {
        if (name == "page" || name == "per_page") {
            int number = 0;
            if (!absl::SimpleAtoi(text, &number) || number < 1) {
                return std::unexpected(refusal(400, "api.bad-number", {{"name", name}, {"value", text}}));
            }
            (name == "page" ? listing.page_ : listing.per_page_) = number;
        } else if (name == "q") {
            listing.search_ = Search(text);
        } else if (!text.empty()) {
            auto wanted = read_filter(name, text, filters);
            if (!wanted) return std::unexpected(wanted.error());
            listing.wanted_.push_back(std::move(*wanted));
        }
        if (name != "page") listing.url_ += fmt::format("{}={}&", github::encode(name), github::encode(text));
    }
    listing.per_page_ = std::min(listing.per_page_, kMaxPerPage);
    return listing;
}

bool Listing::admits(const json& item) const {
    return std::ranges::all_of(wanted_, [&](const Filter& filter) {
        const auto field = item.find(filter.field);
        return field == item.end() || any_text_of(*field, [&](const std::string& text) {
                   return has_ignoring_case(filter.choices, text);
               });
    });
}

bool Listing::names(std::string_view field, std::string_view value) const {
    const auto filter = std::ranges::find(wanted_, field, &Filter::field);
    return filter != wanted_.end() && has_ignoring_case(filter->choices, value);
}

bool Listing::filters_by(std::string_view field) const {
    return std::ranges::contains(wanted_, field, &Filter::field);
}

bool Listing::looks_only_at(std::initializer_list<std::string_view> fields) const {
    return search_.empty() && std::ranges::all_of(wanted_, [&](const Filter& filter) {
               return std::ranges::contains(fields, filter.field);
           });
}

bool Listing::is_found(const json& item) const {
    const auto record_holds = [&](const json& record) {
        return std::ranges::any_of(fields_, [&](const Filter& filter) {
            const auto field = record.find(filter.field);
            return field != record.end() && any_text_of(*field, [&](const std::string& text) {
                       return search_.finds(filter.holds, text);
                   });
        });
    };
    // Some fields belong to the records of a list in the item, such as a period's roster.
    const auto list_holds = [&](const json& field) {
        return field.is_array() && std::ranges::any_of(field, record_holds);
    };
    return search_.empty() || record_holds(item) || std::ranges::any_of(item, list_holds);
}

std::string Listing::links(std::size_t total) const {
    const std::size_t last = std::max<std::size_t>(1, (total + per_page_ - 1) / per_page_);
    std::vector<std::string> links;
    const auto add = [&](std::size_t page, std::string_view relation) {
        links.push_back(fmt::format("<{}page={}>; rel=\"{}\"", url_, page, relation));
    };
    if (page_ < last) {
        add(page_ + 1, "next");
        add(last, "last");
    }
    if (page_ > 1) {
        add(std::min(page_ - 1, last), "prev");
        add(1, "first");
    }
    return absl::StrJoin(links, ", ");
}

http::Response Listing::reply(const std::string& name, json items, json body) const {
    return reply(
        name, items.size(), [&](std::size_t index) { return std::move(items[index]); }, std::move(body));
}

http::Response Listing::reply(const std::string& name, std::size_t count,
                              const std::function<json(std::size_t)>& item_at, json body) const {
    json page = json::array();
    std::size_t total = 0;
    for (std::size_t index = 0; index < count; ++index) {
        json item = item_at(index);
        if (!admits(item) || !is_found(item)) continue;
        if (total++ / per_page_ + 1 == page_) page.push_back(std::move(item));
    }
    return reply_with_page(name, std::move(page), total, std::move(body));
}

http::Response Listing::reply_with_page(const std::string& name, json page, std::size_t total,
                                        json body) const {
    body[name] = std::move(page);
    body["total"] = total;
    http::Response response = json_reply(body);
    if (std::string header = links(total); !header.empty()) response.headers["Link"] = std::move(header);
    return response;
}

}  // namespace docent::dashboard
