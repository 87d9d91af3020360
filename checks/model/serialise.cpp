#include "checks/model/serialise.hpp"

#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"

// The library writes an optional, but reads none.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<T>& value) {
        value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
    }
};

namespace docent::checks {

NLOHMANN_JSON_SERIALIZE_ENUM(Severity, {{Severity::Error, "error"}, {Severity::Note, "note"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Mode, {{Mode::Review, "review"}, {Mode::Audit, "audit"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Preset, {{Preset::Default, "default"},
                                      {Preset::Strict, "strict"},
                                      {Preset::Paddle, "paddle"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Dialect, {{Dialect::Auto, "auto"},
                                       {Dialect::Doctest, "doctest"},
                                       {Dialect::Xdoctest, "xdoctest"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Goal, {{Goal::None, "none"},
                                    {Goal::Annotations, "annotations"},
                                    {Goal::Examples, "examples"},
                                    {Goal::NewExamples, "new-examples"}})
NLOHMANN_JSON_SERIALIZE_ENUM(ExampleOutcome::State, {{ExampleOutcome::State::NotChecked, "not-checked"},
                                                     {ExampleOutcome::State::Skipped, "skipped"},
                                                     {ExampleOutcome::State::Passed, "passed"},
                                                     {ExampleOutcome::State::Failed, "failed"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Failure::Kind, {{Failure::Kind::Ours, "ours"},
                                             {Failure::Kind::User, "user"},
                                             {Failure::Kind::Passing, "passing"},
                                             {Failure::Kind::Cancelled, "cancelled"}})

#define DOCENT_FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT
DOCENT_FIELDS(Excerpt, label, text, syntax)
DOCENT_FIELDS(Message, key, args, excerpts)
DOCENT_FIELDS(Failure, kind, message)
DOCENT_FIELDS(LineRange, first, last)
DOCENT_FIELDS(Edit, path, lines, replacement, original)
DOCENT_FIELDS(Fix, edits, one_click)
DOCENT_FIELDS(Finding, id, rule, severity, path, lines, symbol, message, fix, cause)
DOCENT_FIELDS(NotChecked, path, reason)
DOCENT_FIELDS(ExampleOutcome, id, path, state, lacking, ran)
DOCENT_FIELDS(ExampleCounts, passed, failed, skipped, skipped_for, stood_in_for, outcomes)
DOCENT_FIELDS(AnnotationSite, symbol, parameter, lines, is_any)
DOCENT_FIELDS(FileProgress, path, unannotated, unconverted, without_example, annotations)
DOCENT_FIELDS(BriefEntry, path, line, symbol, why)
DOCENT_FIELDS(Brief, code_changed, confirmed, to_read)
DOCENT_FIELDS(EnvironmentReport, python, remarks, added)
DOCENT_FIELDS(Report, base, head, findings, preexisting, preexisting_total, examples, not_checked, files,
              audited, brief, environment, unfinished)
DOCENT_FIELDS(OutputRewrite, pattern, replacement)
DOCENT_FIELDS(ExampleSettings, dialect, timeout, reach, setup, forbidden_imports, code_blocks_only,
              module_globals, ignore_whitespace, bad_statements, round_digits, rewrites, pages)
DOCENT_FIELDS(DependencyConsent, all, requirements)
DOCENT_FIELDS(TypingSettings, checker, paths)
DOCENT_FIELDS(TestSettings, evidence, timeout)
DOCENT_FIELDS(Settings, preset, goal, enable, disable, exclude, import_roots, examples, typing, tests,
              severities, new_dependencies)
DOCENT_FIELDS(Request, mode, base, head, paths, settings, environment, since, with_fixes, ci_report)
DOCENT_FIELDS(Host, repository, python, capabilities, cache_dir, repository_key, packages)

namespace {

struct Answer {
    Report report;
    std::optional<Failure> failure;
};
DOCENT_FIELDS(Answer, report, failure)

template <typename T>
Result<T> read(std::string_view text) {
    try {
        return nlohmann::json::parse(text).get<T>();
    } catch (const nlohmann::json::exception& error) {
        return fail(Failure::Kind::Ours, "engine.unreadable", {{"detail", error.what()}});
    }
}

}  // namespace

std::string serialise(const Settings& settings) {
    return json_text<nlohmann::json>(settings);
}
std::string serialise(const Request& request) {
    return json_text<nlohmann::json>(request);
}
std::string serialise(const Request& request, const Host& host) {
    nlohmann::json both = request;
    both.update(host);
    return json_text(both);
}
std::string serialise(const Message& message) {
    return json_text<nlohmann::json>(message);
}
std::string serialise(const Finding& finding) {
    return json_text<nlohmann::json>(finding);
}
std::string serialise(const Report& report) {
    return json_text<nlohmann::json>(report);
}
std::string serialise(const Result<Report>& result) {
    return json_text<nlohmann::json>(result ? Answer{.report = *result} : Answer{.failure = result.error()});
}

Result<Request> read_request(std::string_view text) {
    return read<Request>(text);
}
Result<Host> read_host(std::string_view text) {
    return read<Host>(text);
}
Result<Message> read_message(std::string_view text) {
    return read<Message>(text);
}
Result<Finding> read_finding(std::string_view text) {
    return read<Finding>(text);
}
Result<Report> read_report(std::string_view text) {
    return read<Report>(text);
}
Result<Report> read_result(std::string_view text) {
    return read<Answer>(text).and_then([](Answer answer) -> Result<Report> {
        if (answer.failure) return std::unexpected(*std::move(answer.failure));
        return std::move(answer.report);
    });
}

}  // namespace docent::checks
