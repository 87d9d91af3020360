#include "checks/reach/reach.hpp"

#include <algorithm>
#include <deque>

#include "checks/project/file_roles.hpp"
#include "checks/project/import_words.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/reach/outline.hpp"

namespace docent::checks::reach {
namespace {

/// Beyond this, common names lead to everything.
constexpr int kMaxDistance = 3;

/// A name whose meaning may have changed.
struct Lead {
    std::size_t alteration = 0;
    /// The record lists calls, so it does not show who reads a value or depends on what an import did.
    bool unrecorded = false;
};

using Leads = std::map<std::string, Lead, std::less<>>;

struct OutlinedFile {
    std::string path;
    std::string text;
    std::vector<Part> parts;
    Leads own_leads;  ///< Names that mean the same only here.
};

/// A method is named behind a dot, and a special one by its class.
void add_lead(Leads& leads, std::string_view name, Lead lead) {
    if (name.ends_with("__") && name.contains('.')) name = name.substr(0, name.rfind('.'));
    const auto add = [&](const std::string& word) {
        leads.try_emplace(word, lead).first->second.unrecorded |= lead.unrecorded;
    };
    add("." + std::string(semantic::last_part(name)));
    if (!name.contains('.')) add(std::string(name));
}

class Search {
public:
    Search(const Change& change, const Runtime& runtime, Reach& reach)
        : change_(change),
          runtime_(runtime),
          reach_(reach),
          record_(Record::load(change.base->files().id(), runtime)) {}

    void run() {
        for (const auto& [index, altered] : std::views::enumerate(reach_.alterations)) {
            if (altered.kind != Kind::Value && altered.kind != Kind::Import)
                hit_executors(altered.base_path, altered.name, 0, index);
        }
        if (!read_files()) return;
        for (std::size_t index = 0; index < reach_.alterations.size(); ++index) start_from(index);
        for (int distance = 1; distance <= kMaxDistance; ++distance) {
            leads_ = std::exchange(next_, {});
            for (OutlinedFile& file : files_) {
                for (const Part& part : file.parts) follow(file, part, distance);
            }
        }
    }

private:
    using Kind = Alteration::Kind;

    [[nodiscard]] bool is_unknown(const std::string& path) const {
        return !record_ || record_->unknown().contains(path);
    }

    [[nodiscard]] bool is_unrecorded(const Alteration& altered) const {
        return altered.kind != Kind::Function || altered.removed ||
               (record_ && record_->ran_on_import(altered.base_path, altered.name));
    }

    /// False if names can add nothing to the record.
    bool read_files() {
        const bool unrecorded =
            std::ranges::any_of(reach_.alterations, [&](const auto& each) { return is_unrecorded(each); });
        if (!unrecorded && record_ && record_->unknown().empty()) return false;
        const Paths modules(std::from_range,
                            reach_.alterations | std::views::transform(&Alteration::base_path));
        Paths paths = importers_of(modules, change_.base->files(), runtime_);
        for (const Alteration& altered : reach_.alterations) paths.insert(altered.path);
        if (!unrecorded && std::ranges::none_of(paths, [&](const auto& path) { return is_unknown(path); }))
            return false;
        for (const std::string& path : paths) {
            std::string text = change_.head->files().read(path).value_or("");
            if (is_test(path) && is_python(path) && !text.contains(">>>")) continue;
            OutlinedFile& file = files_.emplace_back(path, std::move(text));
            file.parts = is_page(path) ? outline_of_page(file.text) : outline_of_module(file.text);
        }
        return true;
    }

    void start_from(std::size_t index) {
        const Alteration& altered = reach_.alterations[index];
        const Lead lead{index, is_unrecorded(altered)};
        const std::string module = import_word(altered.base_path);
        if (altered.added) {
            const auto file = std::ranges::find(files_, altered.path, &OutlinedFile::path);
            if (file != files_.end()) hit_import(*file, index);
            return;
        }
        // What a package imports is its interface. What a module imports is seldom taken from it.
        if (altered.kind != Kind::Import || altered.base_path.ends_with("__init__.py")) {
            add_lead(next_, altered.kind == Kind::Module ? module : altered.name, lead);
            return;
        }
        const auto takes_it = [&](const Part& part) {
            return part.kind == Part::Kind::Import && std::ranges::contains(part.in_code, altered.name) &&
                   std::ranges::contains(part.in_code, module, semantic::last_part);
        };
        for (OutlinedFile& file : files_) {
            if (file.path == altered.path || std::ranges::any_of(file.parts, takes_it))
                file.own_leads.emplace(altered.name, lead);
        }
    }

    [[nodiscard]] const Lead* lead_for(std::string_view word, const OutlinedFile& file) const {
        for (const Leads* leads : {&leads_, &file.own_leads}) {
            if (const auto found = leads->find(word); found != leads->end()) return &found->second;
        }
        return nullptr;
    }

    void follow(OutlinedFile& file, const Part& part, int distance) {
        for (const std::string_view word : part.in_examples) {
            const Lead* lead = lead_for(word, file);
            if (lead != nullptr && (lead->unrecorded || is_unknown(file.path)))
                hit({file.path, part.name}, distance, lead->alteration);
        }
        std::set<std::pair<std::size_t, bool>> followed;
        for (const auto& [at, word] : std::views::enumerate(part.in_code)) {
            const Lead* lead = lead_for(word, file);
            if (lead == nullptr) continue;
            if (part.kind == Part::Kind::Import && at + 2 < std::ssize(part.in_code) &&
                part.in_code[at + 1] == "as")
                file.own_leads.emplace(part.in_code[at + 2], *lead);
            if (followed.emplace(lead->alteration, lead->unrecorded).second)
                follow_use(file, part, *lead, distance);
        }
    }

    void follow_use(const OutlinedFile& file, const Part& part, Lead lead, int distance) {
        const bool is_news = lead.unrecorded || is_unknown(file.path);
        const bool is_function = part.kind == Part::Kind::Function;
        if (part.kind == Part::Kind::Import && !reach_.alterations[lead.alteration].removed) return;
        if (is_news && !is_function && distance == 1) hit_import(file, lead.alteration);
        if (part.name.empty()) return;
        if (is_news) {
            if (!part.in_examples.empty()) hit({file.path, part.name}, distance, lead.alteration);
            hit_executors(file.path, part.name, distance, lead.alteration);
        }
        lead.unrecorded &= !is_function || (record_ && record_->ran_on_import(file.path, part.name));
        add_lead(next_, part.name, lead);
    }

    /// One example shows whether the file can still be imported: its own, or else that of any importer.
    void hit_import(const OutlinedFile& file, std::size_t alteration) {
        const auto try_in = [&](const OutlinedFile& each) {
            const auto shown =
                std::ranges::find_if(each.parts, [](const Part& part) { return !part.in_examples.empty(); });
            if (shown == each.parts.end() || is_page(each.path)) return false;
            hit({each.path, shown->name}, kMaxDistance, alteration);
            return true;
        };
        if (!try_in(file)) std::ignore = std::ranges::find_if(files_, try_in);
    }

    void hit_executors(const std::string& path, const std::string& name, int distance,
                       std::size_t alteration) {
        if (!record_) return;
        for (const Record::Example* example : record_->executors(path, name))
            hit(example->place, distance, alteration).functions = example->functions;
    }

    Hit& hit(const Place& place, int distance, std::size_t alteration) {
        Hit& hit = reach_.hits.try_emplace(place, Hit{.distance = distance}).first->second;
        hit.distance = std::min(hit.distance, distance);
        hit.alterations.insert(alteration);
        return hit;
    }

    const Change& change_;
    const Runtime& runtime_;
    Reach& reach_;
    std::optional<Record> record_;
    std::deque<OutlinedFile> files_;
    Leads leads_;
    Leads next_;
};

}  // namespace

const Hit* Reach::hit_on(const examples::Block& block) const {
    if (block.statements.empty() || !block.enforced || block.is_setup) return nullptr;
    auto found = hits.find({block.path, block.from.name});
    if (found == hits.end()) found = hits.find({block.path, block.owner->name});
    return found == hits.end() ? nullptr : &found->second;
}

Reach find_reach(const Change& change, const Runtime& runtime) {
    if (change.mode == Mode::Audit || change.settings.examples.reach == 0) return {};
    Reach reach{.alterations = alterations_of(change)};
    if (!reach.alterations.empty()) Search(change, runtime, reach).run();
    const PathFilter filter({}, change.settings.exclude);
    std::erase_if(reach.hits, [&](const auto& hit) { return !filter.admits(hit.first.first); });
    return reach;
}

void select_reached(const Reach& reach, examples::Catalogue& catalogue) {
    for (examples::Block& block : catalogue.blocks) block.owner_changed |= reach.hit_on(block) != nullptr;
}

}  // namespace docent::checks::reach
