#include "service/review/ci/artifact.hpp"

#include <algorithm>
#include <memory>
#include <ranges>

#include <nlohmann/json.hpp>
#include <zip.h>

#include "checks/model/json_text.hpp"
#include "checks/model/serialise.hpp"
#include "checks/model/utf8.hpp"
#include "service/messages/messages.hpp"
#include "webhooks/fields.hpp"

namespace docent::review::ci {
namespace {

using checks::Report;
using checks::Result;
using nlohmann::json;

/// Raise it when an older App would misread what a newer Action writes.
constexpr int kArtifactFormat = 1;
/// `{}` is two bytes of a report, and hundreds as a finding.
constexpr std::size_t kMaxReportObjects = 30'000;
/// No more of an argument is ever shown.
constexpr std::size_t kMaxArgumentBytes = 2000;

std::unexpected<checks::Failure> refusal(const char* key) {
    return checks::fail(checks::Failure::Kind::User, key);
}

/// Nothing is written to disk, and no size that the archive states is believed.
Result<std::string> unzipped(std::string_view zip) {
    zip_source_t* source = zip_source_buffer_create(zip.data(), zip.size(), 0, nullptr);
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
    if (!archive) {
        zip_source_free(source);
        return refusal("examples.ci.why.unreadable");
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen(archive.get(), kReportFile, 0),
                                                                  zip_fclose);
    std::string text(kMaxReportBytes + 1, '\0');
    const zip_int64_t size = file ? zip_fread(file.get(), text.data(), text.size()) : -1;
    if (size < 0) return refusal("examples.ci.why.unreadable");
    if (std::cmp_greater(size, kMaxReportBytes)) return refusal("examples.ci.why.too_large");
    text.resize(size);
    return text;
}

std::size_t objects_in(const json& value) {
    if (!value.is_structured()) return 0;
    std::size_t count = 1;
    for (const json& part : value) count += objects_in(part);
    return count;
}

std::vector<checks::Message*> messages_in(Report& report) {
    std::vector<checks::Message*> messages;
    for (auto* findings : {&report.findings, &report.preexisting}) {
        for (checks::Finding& finding : *findings) messages.push_back(&finding.message);
    }
    for (checks::NotChecked& gap : report.not_checked) messages.push_back(&gap.reason);
    return messages;
}

json envelope_of(const Subject& subject) {
    return {
        {"format", kArtifactFormat},
        {"repository_id", subject.repository_id},
        {"pull", subject.pull},
        {"head", subject.head},
        {"run_id", subject.run_id},
        {"preset", json::parse(checks::serialise(checks::Settings{.preset = subject.preset})).at("preset")}};
}

Result<Report> opened(const json& envelope, const Subject& expected) {
    const json wanted = envelope_of(expected);
    for (const auto& [name, why] : {std::pair{"format", "examples.ci.why.other_format"},
                                    {"repository_id", "examples.ci.why.other_pull"},
                                    {"pull", "examples.ci.why.other_pull"},
                                    {"head", "examples.ci.why.other_head"},
                                    {"run_id", "examples.ci.why.other_run"},
                                    {"preset", "examples.ci.why.other_preset"}}) {
        if (webhooks::field(envelope, name) != wanted.at(name)) return refusal(why);
    }
    if (objects_in(envelope) > kMaxReportObjects) return refusal("examples.ci.why.too_large");
    auto report = checks::read_report(checks::json_text(webhooks::field(envelope, "report")));
    if (!report || (report->base.empty() && report->not_checked.empty()))
        return refusal("examples.ci.why.unreadable");
    if (!report->base.empty() && report->head != expected.head) return refusal("examples.ci.why.other_head");
    const auto is_inert = [](const checks::Message* message) { return messages::is_inert(*message); };
    if (!std::ranges::all_of(messages_in(*report), is_inert)) return refusal("examples.ci.why.unreadable");
    return report;
}

}  // namespace

std::string write_artifact(const Subject& subject, Report report) {
    // The App works these out for itself.
    report.files.clear();
    report.brief = {};
    for (checks::Message* message : messages_in(report)) {
        for (std::string& value : std::views::values(message->args))
            value.resize(checks::cut_between_characters(value, kMaxArgumentBytes).size());
    }
    json envelope = envelope_of(subject);
    envelope["report"] = json::parse(checks::serialise(report));
    return checks::json_text(envelope);
}

Result<Report> read_artifact(std::string_view zip, const Subject& expected) {
    return unzipped(zip).and_then([&](const std::string& text) -> Result<Report> {
        const auto envelope = webhooks::parse_json(text);
        if (!envelope || !envelope->is_object()) return refusal("examples.ci.why.unreadable");
        return opened(*envelope, expected);
    });
}

}  // namespace docent::review::ci
