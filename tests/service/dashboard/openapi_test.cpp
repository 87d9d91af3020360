#include <set>

#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "tests/service/dashboard/sample/site.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

struct Described : Samples {
    [[nodiscard]] const json& resolved(const json& part) const {
        return part.contains("$ref")
                   ? description.at(json::json_pointer(part["$ref"].get<std::string>().substr(1)))
                   : part;
    }

    /// Knows the part of JSON Schema that the description uses.
    void hold_to(const json& reference, const json& value, const std::string& where) const {
        const json& schema = resolved(reference);
        const json type = value.is_number_integer() ? "integer" : value.type_name();
        if (schema.contains("type")) CHECK_MESSAGE(std::ranges::contains(schema["type"], type), where);
        if (schema.contains("enum")) CHECK_MESSAGE(std::ranges::contains(schema["enum"], value), where);
        if (schema.contains("format") && value.is_string()) {
            static const RE2 day(R"(\d{4}-\d\d-\d\d)");
            static const RE2 time(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)");
            CHECK_MESSAGE(RE2::FullMatch(value.get<std::string>(), schema["format"] == "date" ? day : time),
                          where);
        }
        if (value.is_array()) {
            for (const json& item : value) hold_to(schema.at("items"), item, where + "[]");
        }
        if (!schema.contains("properties")) return;
        for (const json& name : schema["required"])
            CHECK_MESSAGE(value.contains(name.get<std::string>()), where, " lacks ", name.dump());
        for (const auto& member : value.items()) {
            hold_to(schema["properties"].at(member.key()), member.value(), where + "." + member.key());
        }
    }

    /// Returns the status.
    [[nodiscard]] int hold_reply(const json& operation, const std::string& target,
                                 const github::Headers& headers = {}) const {
        const github::HttpResponse response = get(target, headers);
        const json& replies = operation["responses"];
        const json& reply = resolved(replies.at(response.status == 200 ? "200" : "default"));
        if (!reply.contains("content")) return response.status;
        const std::string type = response.header("content-type");
        const json& schema = reply["content"].at(type.substr(0, type.find(';'))).at("schema");
        hold_to(schema, type == "application/json" ? json::parse(response.body) : json(response.body),
                target);
        return response.status;
    }

    json description = get_json("/api/v1/openapi.json");
};

TEST_CASE_FIXTURE(Described, "every reply and every error is as the description says") {
    for (const auto& path : description["paths"].items()) {
        if (!path.value().contains("get")) continue;
        const json& operation = path.value()["get"];
        const std::string target = absl::StrReplaceAll(path.key(), {{"{owner}", "example"},
                                                                    {"{name}", "tensors"},
                                                                    {"{campaign}", "typing"},
                                                                    {"{id}", "A-1"},
                                                                    {"{login}", "user-a"}});
        CAPTURE(target);
        CHECK(hold_reply(operation, target, kWithToken) == 200);
        if (path.key().contains('{')) {
            CHECK(hold_reply(operation,
                             absl::StrReplaceAll(target, {{"example", "none"}, {"user-a", "none"}})) == 404);
            CHECK(hold_reply(operation, target, {{"Authorization", "Bearer guess"}}) == 401);
        }
    }
}

TEST_CASE_FIXTURE(Described, "every route is described, with exactly the parameters that it takes") {
    for (const http::Route& route : features.routes) {
        if (route.path == "/" || route.path.starts_with("/page/")) continue;
        std::string path = route.path;
        RE2::GlobalReplace(&path, R"(:(\w+))", R"({\1})");
        CAPTURE(path);
        std::set<std::string> described;
        for (const json& parameter :
             description["paths"].at(path)["get"].value("parameters", json::array())) {
            if (resolved(parameter)["in"] == "query")
                described.insert(resolved(parameter)["name"].get<std::string>());
        }
        const std::string refusal =
            get(absl::StrReplaceAll(path, {{"{owner}/{name}", "example/tensors"}, {"{", ""}, {"}", ""}}) +
                "?-=1")
                .body;
        std::string_view rest = refusal.contains("no parameter") ? std::string_view(refusal) : "";
        std::set<std::string> taken;
        for (std::string name; RE2::FindAndConsume(&rest, R"(`(\w+)`)", &name);) taken.insert(name);
        CHECK(taken == described);
    }
}

}  // namespace
}  // namespace docent::testing
