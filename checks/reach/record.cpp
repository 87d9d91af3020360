#include "checks/reach/record.hpp"

#include <algorithm>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::reach {
namespace {

using examples::Run;
using nlohmann::json;

constexpr std::string_view kRecordKind = "reach";
constexpr std::string_view kRecordKey = "record-1";

std::vector<std::size_t> indices_in(std::string_view list, std::size_t count) {
    std::vector<std::size_t> indices;
    for (const std::string_view word : absl::StrSplit(list, ' ')) {
        if (std::size_t index = 0; absl::SimpleAtoi(word, &index) && index < count) indices.push_back(index);
    }
    return indices;
}

/// Before Python 3.11, what ran is known without its class.
bool stands_for(std::string_view ran, std::string_view name) {
    return name.empty() || ran == name || ran == semantic::last_part(name) ||
           (ran.starts_with(name) && ran[name.size()] == '.');
}

/// The audit's files, but for those that are not as committed.
Paths files_seen(const Change& audit) {
    const Snapshot& committed = audit.base->files();
    const Snapshot& audited = audit.head->files();
    const PathFilter filter({}, audit.settings.exclude);
    Paths paths;
    for (const PathChange& each : audit.paths) {
        if ((is_python(each.path) || is_page(each.path)) && filter.admits(each.path) &&
            (committed.id() == audited.id() || committed.read(each.path) == audited.read(each.path)))
            paths.insert(each.path);
    }
    return paths;
}

bool is_known(const Run* run) {
    return run != nullptr && (run->executed || run->ignored || run->state == Run::State::Skipped);
}

}  // namespace

std::optional<Record> Record::load(const std::string& tree, const Runtime& runtime) {
    const auto text = runtime.cache.get(kRecordKind, kRecordKey);
    if (!text) return std::nullopt;
    try {
        const json kept = json::parse(*text);
        auto moved = paths_between(kept.at("tree"), tree, runtime);
        if (!moved) return std::nullopt;
        Record record;
        for (const json& each : kept.at("examples"))
            record.examples_.push_back({{each.at(0), each.at(1)}, each.at(2)});
        kept.at("executors").get_to(record.executors_);
        kept.at("on_import").get_to(record.on_import_);
        kept.at("unknown").get_to(record.unknown_);
        record.unknown_.merge(*moved);
        return record;
    } catch (const json::exception&) {
        return std::nullopt;
    }
}

void Record::update(const Change& audit, const examples::Catalogue& catalogue,
                    const examples::Results& results, const Runtime& runtime) {
    const Snapshot& files = audit.base->files();
    Record record = load(files.id(), runtime).value_or(Record{});
    if (record.examples_.empty()) record.unknown_ = paths_between("", files.id(), runtime).value_or(Paths{});
    Paths seen = files_seen(audit);
    std::map<Place, std::map<std::string, std::set<std::string_view>>> executed;
    Paths doubtful;
    for (const examples::Block& block : catalogue.blocks) {
        if (block.statements.empty() || !seen.contains(block.path)) continue;
        const Run* run = results.run_of(block);
        if (!is_known(run)) doubtful.insert(block.path);
        if (run == nullptr || !run->executed) continue;
        for (const auto& [path, names] : *run->executed) {
            for (const std::string_view name : absl::StrSplit(names, ' '))
                executed[{block.path, block.from.name}][path].insert(name);
        }
    }
    for (const std::string& path : record.unknown_) {
        if ((!is_python(path) && !is_page(path)) || !files.is_file(path)) seen.insert(path);
    }
    record.forget(seen);
    record.unknown_.merge(doubtful);
    for (const auto& [place, functions] : executed) record.add(place, functions);
    for (const examples::Executed& each : results.executed_on_import) {
        for (const auto& [path, names] : each) {
            for (const std::string_view name : absl::StrSplit(names, ' '))
                record.on_import_[path].emplace(name);
        }
    }
    json kept{{"tree", files.id()},
              {"examples", json::array()},
              {"executors", record.executors_},
              {"on_import", record.on_import_},
              {"unknown", record.unknown_}};
    for (const auto& [place, functions] : record.examples_)
        kept["examples"].push_back({place.first, place.second, functions});
    if (!runtime.stop.stop_requested()) runtime.cache.put(kRecordKind, kRecordKey, json_text(kept));
}

void Record::forget(const Paths& paths) {
    std::vector<Example> kept;
    std::vector<std::string> new_indices;
    for (Example& example : examples_) {
        const bool stays = !paths.contains(example.place.first);
        new_indices.push_back(stays ? absl::StrCat(kept.size(), " ") : "");
        if (stays) kept.push_back(std::move(example));
    }
    for (auto& functions : executors_ | std::views::values) {
        for (std::string& list : functions | std::views::values) {
            for (const std::size_t index : indices_in(std::exchange(list, ""), new_indices.size()))
                list += new_indices[index];
        }
        std::erase_if(functions, [](const auto& function) { return function.second.empty(); });
    }
    examples_ = std::move(kept);
    std::erase_if(unknown_, [&](const std::string& path) { return paths.contains(path); });
}

void Record::add(const Place& place, const std::map<std::string, std::set<std::string_view>>& executed) {
    const std::size_t index = examples_.size();
    Example& example = examples_.emplace_back(place);
    for (const auto& [path, names] : executed) {
        auto& functions = executors_[path];
        for (const std::string_view name : names) absl::StrAppend(&functions[std::string(name)], index, " ");
        example.functions += static_cast<int>(names.size());
    }
}

std::vector<const Record::Example*> Record::executors(const std::string& path,
                                                      const std::string& name) const {
    std::vector<const Example*> found;
    const auto file = executors_.find(path);
    if (file == executors_.end()) return found;
    for (const auto& [ran, list] : file->second) {
        if (!stands_for(ran, name)) continue;
        for (const std::size_t index : indices_in(list, examples_.size())) found.push_back(&examples_[index]);
    }
    return found;
}

bool Record::ran_on_import(const std::string& path, const std::string& name) const {
    const auto file = on_import_.find(path);
    return file != on_import_.end() &&
           std::ranges::any_of(file->second, [&](const std::string& ran) { return stands_for(ran, name); });
}

}  // namespace docent::checks::reach
