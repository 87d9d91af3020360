// Filters and pages a list of JSON objects by a request's query: `?status=open,claimed&q=nn&page=2`.
#pragma once

#include <cstddef>
#include <expected>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "service/dashboard/search.hpp"
#include "service/http/route.hpp"

namespace docent::dashboard {

inline constexpr std::size_t kDefaultPerPage = 100;
inline constexpr std::size_t kMaxPerPage = 1000;

/// A field of the items by which they can be chosen.
struct Filter {
    std::string field;
    std::vector<std::string> choices;  ///< Any value, if empty.
    Holds holds = Holds::Text;
};

class Listing {
public:
    /// The error is a 400 that names the parameter. Links to other pages start with `base_url`.
    [[nodiscard]] static std::expected<Listing, http::Response> read(const http::Request& request,
                                                                     const std::vector<Filter>& filters,
                                                                     std::string_view base_url);

    /// Whether each filter for a field that `item` has matches that field, or one item of it if it is a list.
    /// Case makes no difference.
    [[nodiscard]] bool admits(const nlohmann::json& item) const;
    /// Whether a filter for that field has that very value.
    [[nodiscard]] bool names(std::string_view field, std::string_view value) const;
    [[nodiscard]] bool filters_by(std::string_view field) const;
    /// Whether these fields alone decide which items are wanted.
    [[nodiscard]] bool looks_only_at(std::initializer_list<std::string_view> fields) const;

    /// How many of the wanted items come before the page.
    [[nodiscard]] std::size_t skipped() const { return (page_ - 1) * per_page_; }
    [[nodiscard]] std::size_t per_page() const { return per_page_; }

    /// `body` with the wanted page of the admitted `items` under `name`, their number, and a Link header.
    [[nodiscard]] http::Response reply(const std::string& name, nlohmann::json items,
                                       nlohmann::json body) const;
    /// The same for items that are made one by one, and are too many to hold at once.
    [[nodiscard]] http::Response reply(const std::string& name, std::size_t count,
                                       const std::function<nlohmann::json(std::size_t)>& item_at,
                                       nlohmann::json body) const;
    /// The same for a caller that has chosen the page's items itself, out of `total`.
    [[nodiscard]] http::Response reply_with_page(const std::string& name, nlohmann::json page,
                                                 std::size_t total, nlohmann::json body) const;

private:
    [[nodiscard]] bool is_found(const nlohmann::json& item) const;
    [[nodiscard]] std::string links(std::size_t total) const;

    std::vector<Filter> wanted_;  ///< `choices` are the values asked for.
    std::vector<Filter> fields_;
    Search search_;
    std::size_t page_ = 1;
    std::size_t per_page_ = kDefaultPerPage;
    std::string url_;  ///< Ends where `page=N` can follow.
};

}  // namespace docent::dashboard
