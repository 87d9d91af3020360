#include "checks/examples/causes.hpp"

#include <algorithm>
#include <cerrno>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/examples/names.hpp"
#include "checks/examples/statements.hpp"
#include "checks/model/package_source.hpp"
#include "checks/system/sandbox/equipment.hpp"

namespace docent::checks::examples {
namespace {

std::string distribution_of(const std::string& module) {
    static const std::map<std::string, std::string> renamed = {{"PIL", "pillow"},
                                                               {"attr", "attrs"},
                                                               {"bs4", "beautifulsoup4"},
                                                               {"cv2", "opencv-python"},
                                                               {"dateutil", "python-dateutil"},
                                                               {"paddle", "paddlepaddle"},
                                                               {"skimage", "scikit-image"},
                                                               {"sklearn", "scikit-learn"},
                                                               {"yaml", "pyyaml"}};
    const auto found = renamed.find(module);
    return found == renamed.end() ? module : found->second;
}

bool needs_network(const Exception& error) {
    return error.kinds.contains("gaierror") || error.kinds.contains("URLError") ||
           error.error_number == ENETUNREACH || error.error_number == ECONNREFUSED;
}

/// What a GPU, its driver or a library built without it says, where the code is not at fault.
bool blames_the_gpu(const Exception& error) {
    static const RE2 words(
        "(?i)CUDA out of memory|out of memory error on GPU|cudaErrorMemoryAllocation|cupy.*OutOfMemory|"
        "re-initialize CUDA|CUDA.{0,24}(initialization ?error|not_initialized)|CUDA-capable device|"
        "driver version is insufficient|no kernel image|invalid device ordinal|not compiled with CUDA");
    return RE2::PartialMatch(error.text, words);
}

}  // namespace

bool is_made_by_build(const std::string& module, const Project& project) {
    static const RE2 usual(
        R"((?:^|\.)(?:_*version_*|_*build\w*|__config__|_C|_libs|lib\w+|\w+_pb2\w*)(?:\.|$))");
    if (RE2::PartialMatch(module, usual)) return true;
    const std::string stem = absl::StrReplaceAll(module, {{".", "/"}});
    return std::ranges::any_of(project.import_roots(), [&](const std::string& root) {
        return std::ranges::any_of(
            std::array{".pyi", ".pyx", ".c", ".cpp", ".py.in", ".pyx.in"}, [&](const char* ending) {
                return project.files().is_file((std::filesystem::path(root) / stem).string() + ending);
            });
    });
}

std::string undefined_name(const Exception& error) {
    static const RE2 undefined(R"(^NameError: name '([^']+)' is not defined)");
    std::string name;
    RE2::PartialMatch(error.text, undefined, &name);
    return name;
}

Message Causes::missing_dependency(const std::string& module) const {
    const Request& request = runtime_.request;
    const std::string top = top_package(module);
    Message message{.args = {{"module", module}, {"package", distribution_of(top)}}};
    if (request.environment == kAutomaticEnvironment) {
        message.key = "examples.missing_in_automatic";
    } else if (!request.environment.empty()) {
        message.key = "examples.missing_in_environment";
        message.args["environment"] = request.environment;
        message.args["command"] =
            fmt::format("docent env create {} requirements.txt --replace", request.environment);
    } else if (runtime_.pythons.project.executable == runtime_.pythons.own.executable) {
        message.key = "examples.missing_without_environment";
    } else {
        message.key = "examples.missing_dependency";
        message.args["command"] = fmt::format(
            "{} -m pip install {}", runtime_.pythons.project.executable.string(), distribution_of(top));
    }
    return message;
}

bool Causes::is_project_module(const std::string& module, const std::string& importer) const {
    return change_.head->owns(module, importer) || change_.base->owns(module, importer);
}

bool Causes::raised_by_change(const Exception& error) const {
    if (error.frames.empty() || change_.mode == Mode::Audit) return false;
    const Frame& last = error.frames.back();
    const ChangedFile* file = change_.find(last.path);
    return file != nullptr && file->wrote({last.line, last.line});
}

Message Causes::old_python(const Exception& error) const {
    const Interpreter& python = runtime_.pythons.project;
    return {"examples.old_python",
            {{"error", error.text}, {"version", fmt::format("{}.{}", python.major, python.minor)}}};
}

std::optional<Message> Causes::lack_of_module(const std::string& path, const Exception& error) const {
    const bool not_found = error.kinds.contains("ModuleNotFoundError");
    const bool by_example = error.frames.empty();
    if (error.module.empty()) {
        if (raised_by_change(error)) return std::nullopt;
        return Message{"examples.unusable_dependency", {{"error", error.text}}};
    }
    if (!is_project_module(error.module, path)) {
        if (not_found && !error.module.contains('.')) return missing_dependency(error.module);
        if (by_example && error.text.contains(error.module)) return std::nullopt;
        return Message{"examples.unusable_dependency", {{"error", error.text}}};
    }
    // A name that a package lacks may be a module of it that only a build makes.
    static const RE2 lacks_name(R"(cannot import name '(\w+)')");
    std::string name;
    const std::string module =
        RE2::PartialMatch(error.text, lacks_name, &name) ? error.module + '.' + name : error.module;
    if (change_.base->locate(module, path) && !change_.head->locate(module, path)) return std::nullopt;
    if (is_made_by_build(module, *change_.head) || (not_found && !by_example && !raised_by_change(error))) {
        return Message{"examples.generated_module", {{"module", module}}};
    }
    return std::nullopt;
}

std::optional<Message> Causes::lack(const std::string& path, const Exception& error) const {
    const auto because = [&](const char* key) { return Message{key, {{"error", error.text}}}; };
    if (error.kinds.contains("PackageNotFoundError") || error.kinds.contains("DistributionNotFound")) {
        return because("examples.not_installed");
    }
    if (error.kinds.contains("ImportError")) return lack_of_module(path, error);
    if (std::ranges::contains(runtime_.host.capabilities, sandbox::kGpu) && blames_the_gpu(error))
        return because("examples.gpu_unusable");
    if (needs_network(error)) return because("examples.needs_network");
    if (error.error_number == EROFS || (error.in_subprocess && error.error_number == ENOENT)) {
        return because("examples.needs_machine");
    }
    return std::nullopt;
}

std::string Causes::lack_of_runner(const Loading& loading) {
    if (!loading.missing.empty()) return absl::StrJoin(loading.missing, ", ");
    return loading.host_error ? "pytest (" + loading.host_error->text + ")" : "";
}

std::optional<Message> Causes::lack_of_names(const Block& block, const Exception& error,
                                             const Loading& loading) const {
    const std::string name = undefined_name(error);
    if (name.empty() || !error.frames.empty()) return std::nullopt;
    const RE2 word("\\b" + RE2::QuoteMeta(name) + "\\b");
    if (block.conventions->supplies_names) return Message{"examples.supplied_name", {{"name", name}}};
    if (loading.preamble_error && RE2::PartialMatch(block.conventions->preamble, word))
        return excuse_setup("", *loading.preamble_error);
    if (loading.without_fixtures &&
        (name == "getfixture" ||
         RE2::PartialMatch(conftests_above(change_.head->files(), block.path), word))) {
        return loading.host_error ? excuse_setup("", *loading.host_error) : missing_dependency("pytest");
    }
    return std::nullopt;
}

Message Causes::excuse_setup(const std::string& path, const Exception& error) const {
    return lack(path, error).value_or(Message{"examples.setup_failed", {{"error", error.text}}});
}

std::optional<Message> Causes::excuse(const Block& block, const Run& run, const Loading& loading) const {
    if (loading.setup_error) return excuse_setup(block.path, *loading.setup_error);
    if (!run.stop) return std::nullopt;
    const Exception& error = run.stop->error;
    if (auto cause = lack(block.path, error)) return cause;
    if (auto cause = lack_of_names(block, error, loading)) return cause;
    const bool older = runtime_.pythons.project.minor < runtime_.pythons.own.minor;
    const bool well_formed = block.code && !block.code->error() && !has_extended_syntax(block) &&
                             !std::ranges::contains(block.text, Role::Unmarked, &Line::role);
    static const RE2 about_form(R"(multiple statements|outside (?:async )?function|outside loop)");
    if (older && well_formed && error.type == "SyntaxError" && !RE2::PartialMatch(error.text, about_form)) {
        return old_python(error);
    }
    return std::nullopt;
}

std::optional<Message> Causes::excuse_import(const std::string& path, const Stop& stop) const {
    if (stop.error.kinds.contains("SyntaxError") && !stop.error.frames.empty()) {
        const ModulePtr source = change_.head->load(stop.error.frames.back().path);
        const bool older = runtime_.pythons.project.minor < runtime_.pythons.own.minor;
        if (source && source->error()) return Message{"examples.import_failed", {{"error", stop.error.text}}};
        if (older) return old_python(stop.error);
    }
    return lack(path, stop.error);
}

}  // namespace docent::checks::examples
