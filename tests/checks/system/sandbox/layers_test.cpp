#include "checks/system/sandbox/layers.hpp"

#include <doctest/doctest.h>
#include <sys/stat.h>

#include "checks/system/sandbox/bubblewrap.hpp"
#include "tests/checks/system/sandbox/jobs.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::checks::sandbox {
namespace {

namespace fs = std::filesystem;
using testing::must;
using testing::write_file;

struct ThreeLayers {
    testing::TempDir folder;
    std::vector<fs::path> layers{folder / "low", folder / "mid, with: marks", folder / "top"};

    ThreeLayers() {
        for (const char* name : {"kept", "edited", "deleted", "pkg/old", "was-folder/inner", "was-file"})
            write_file(layers[0] / name, "low");
        for (const char* name : {"edited", "was-folder", "was-file/inner"})
            write_file(layers[1] / name, "mid");
        for (const char* name : {"deleted", "pkg"}) make_whiteout(layers[1], name);
        write_file(layers[2] / "pkg/new", "top");
    }

    [[nodiscard]] Job job(const std::string& script) const {
        return {.argv = {"sh", "-c", script},
                .mounts = {{.source = layers[0], .target = "/all", .layers = {layers[1], layers[2]}}},
                .directory = "/all"};
    }
};

TEST_CASE_FIXTURE(ThreeLayers, "layers show the same files and mtimes, mounted or copied") {
    CHECK(printed_by(job("grep -r . * | sort")) ==
          "edited:mid\nkept:low\npkg/new:top\nwas-file/inner:mid\nwas-folder:mid\n");
    const Job stamps = job("find . -type f -printf '%p %T@\\n' | sort");
    const Bubblewrap copied(stamps, Layering::Copy);
    CHECK(must(process::run(copied.command())).out == printed_by(stamps));
}

TEST_CASE_FIXTURE(ThreeLayers, "layers are read from outside as a sandbox sees them") {
    using Names = std::vector<std::string>;
    CHECK(list_layers(layers, "") == Names{"edited", "kept", "pkg", "was-file", "was-folder"});
    CHECK(list_layers(layers, "pkg") == Names{"new"});
    CHECK(locate_in_layers(layers, "edited") == std::vector{layers[1] / "edited"});
    for (const char* hidden : {"deleted", "pkg/old", "was-folder/inner"})
        CHECK(locate_in_layers(layers, hidden).empty());
}

TEST_CASE_FIXTURE(ThreeLayers, "layers whose whiteouts had to be pipes are copied") {
    for (const char* name : {".git", "kept"}) REQUIRE(::mkfifo((layers[2] / name).c_str(), 0) == 0);
    CHECK(printed_by(job("ls -A")) == "edited\npkg\nwas-file\nwas-folder\n");
}

TEST_CASE_FIXTURE(ThreeLayers, "layers that the kernel refuses to mount are copied") {
    layers[2] = layers[0] / "pkg";  // It takes no layer that lies within another.
    CHECK(printed_by(job("cat old edited")) == "lowmid");
}

}  // namespace
}  // namespace docent::checks::sandbox
