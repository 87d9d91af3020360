// How C++ values go into SQL parameters and come out of result rows.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "storage/clock.hpp"

namespace docent::storage {

/// GitHub's id of a repository, person, comment or installation, or the id of a row.
using Id = std::int64_t;

/// Borrows its text, so it must not outlive the call it is made for. An empty optional is NULL.
struct Parameter {
    std::variant<std::monostate, std::int64_t, double, std::string_view> value;

    Parameter(std::nullopt_t /*null*/) {}
    Parameter(std::string_view text) : value(text) {}
    Parameter(const std::string& text) : value(std::string_view(text)) {}
    Parameter(const char* text) : value(std::string_view(text)) {}
    Parameter(double number) : value(number) {}

    template <typename T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    Parameter(T number) : value(static_cast<std::int64_t>(number)) {}

    template <typename Unit>
    Parameter(std::chrono::sys_time<Unit> time)
        : Parameter(std::chrono::floor<Duration>(time).time_since_epoch().count()) {}

    template <typename T>
    Parameter(const std::optional<T>& maybe)
        : Parameter(maybe ? Parameter(*maybe) : Parameter(std::nullopt)) {}
};

/// One column of a row. Converts to the member it initialises: `Person{.id = row[0], .login = row[1]}`.
/// NULL reads as zero or as empty text; `maybe` tells it apart.
class Cell {
public:
    using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

    explicit Cell(Value value) : value_(std::move(value)) {}

    [[nodiscard]] bool is_null() const { return std::holds_alternative<std::monostate>(value_); }

    operator std::string() const {
        const auto* text = std::get_if<std::string>(&value_);
        return text != nullptr ? *text : std::string();
    }

    template <typename T>
        requires(std::is_arithmetic_v<T> || std::is_enum_v<T>) && (!std::is_same_v<T, char>)
    operator T() const {
        if (const auto* real = std::get_if<double>(&value_)) {
            return static_cast<T>(*real);
        }
        const auto* whole = std::get_if<std::int64_t>(&value_);
        return static_cast<T>(whole != nullptr ? *whole : 0);
    }

    operator Time() const { return Time(Duration(as<std::int64_t>())); }

    template <typename T>
    [[nodiscard]] T as() const {
        return *this;
    }

    template <typename T>
    [[nodiscard]] std::optional<T> maybe() const {
        return is_null() ? std::nullopt : std::optional<T>(as<T>());
    }

private:
    Value value_;
};

using Row = std::vector<Cell>;

/// An enumeration is stored as words, listed in the order of its values.
using Names = std::span<const std::string_view>;

template <typename Enum>
[[nodiscard]] std::string_view name_in(Names names, Enum value) {
    return names[static_cast<std::size_t>(value)];
}

template <typename Enum>
[[nodiscard]] Enum named_in(Names names, const Cell& cell) {
    return static_cast<Enum>(std::ranges::find(names, cell.as<std::string>()) - names.begin());
}

}  // namespace docent::storage
