#include "service/campaign/tasks/hidden_findings.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace docent::campaign {
namespace {

using checks::AnnotationSite;
using checks::Finding;
using checks::Report;
using Sites = std::vector<AnnotationSite>;

constexpr std::string_view kHiddenKey = "annotations.hidden_by_any";
/// Those that judge what a type says, and so fall silent on `Any`.
constexpr std::array<std::string_view, 9> kSilencedRules{
    "type-error",      "example-fails-mypy", "param-type-contradicted", "return-type-contradicted",
    "generic-arity",   "bare-generic",       "prefer-literal",          "prefer-abstract-param",
    "prefer-typeddict"};

Sites sites_around(const Finding& finding, const Report& report) {
    const auto file = std::ranges::find(report.files, finding.path, &checks::FileProgress::path);
    Sites sites = file == report.files.end() ? Sites() : file->annotations;
    std::erase_if(sites, [&](const AnnotationSite& site) { return site.symbol != finding.symbol; });
    return sites;
}

std::string name_of_site(const AnnotationSite& site) {
    return site.parameter.empty() ? site.symbol : site.parameter;
}

/// Those that the finding names, else those on its lines, else all of its function's.
Sites suspects(const Finding& finding, Sites sites) {
    const auto narrow = [&](const auto& is_meant) {
        if (std::ranges::any_of(sites, is_meant)) std::erase_if(sites, std::not_fn(is_meant));
    };
    const auto named = finding.message.args.find("name");
    if (named != finding.message.args.end()) {
        narrow([&](const AnnotationSite& site) {
            return name_of_site(site) == named->second ||
                   (site.parameter.empty() && site.symbol.ends_with("." + named->second));
        });
    }
    narrow([&](const AnnotationSite& site) { return site.lines.overlaps(finding.lines); });
    if (finding.message.key != kHiddenKey)
        std::erase_if(sites, [](const AnnotationSite& site) { return site.is_any; });
    return sites;
}

}  // namespace

void keep_findings_hidden_by_any(const Report& earlier, Report& report) {
    for (Finding finding : earlier.findings) {
        if (!std::ranges::contains(kSilencedRules, finding.rule) ||
            std::ranges::contains(report.findings, finding.id, &Finding::id))
            continue;
        const Sites before = suspects(finding, sites_around(finding, earlier));
        const Sites now = sites_around(finding, report);
        const auto hiding = std::ranges::find_if(now, [&](const AnnotationSite& site) {
            return site.is_any && std::ranges::contains(before, site.parameter, &AnnotationSite::parameter);
        });
        if (hiding == now.end()) continue;
        finding.lines = hiding->lines;
        finding.message = {std::string(kHiddenKey), {{"name", name_of_site(*hiding)}}};
        finding.fix.reset();
        finding.cause.reset();
        report.findings.push_back(std::move(finding));
    }
}

}  // namespace docent::campaign
