// What changes for examples on a host with GPU or DISTRIBUTED. None of this needs a GPU.
#include <doctest/doctest.h>

#include "tests/checks/examples/bench.hpp"

namespace docent::checks::examples {
namespace {

Results run_with(const std::vector<std::string>& capabilities, const std::string& module) {
    const auto xdoctest = [](Request& request) { request.settings.examples.dialect = Dialect::Xdoctest; };
    return Bench(kNothing, {{"a.py", module}}, xdoctest, capabilities).run();
}

TEST_CASE("with a GPU an example runs in the process that imported its module, since CUDA survives no fork") {
    const std::string module =
        "import os\nIMPORTER = os.getpid()\n" +
        function("one", ">>> # xdoctest: +REQUIRES(env:GPU)\n>>> os.getpid() == IMPORTER\nTrue") +
        function("other", ">>> # xdoctest: +REQUIRES(env:GPU)\n>>> os.getpid() == IMPORTER\nTrue") +
        function("wrong", ">>> # xdoctest: +REQUIRES(env:GPU)\n>>> 1\n2");
    const Results results = run_with({"GPU"}, module);
    CHECK(results.counts.passed == 2);
    CHECK(results.counts.failed == 1);
    CHECK(run_with({}, module).counts.skipped_for == std::map<std::string, int>{{"GPU", 3}});
}

TEST_CASE("a GPU that is out of memory is not the example's fault") {
    const Results results = run_with({"GPU"}, function("f", ">>> # xdoctest: +REQUIRES(env:GPU)\n>>> f()",
                                                       "raise RuntimeError('CUDA out of memory.')"));
    CHECK(results.counts.failed == 0);
    REQUIRE(results.not_checked.size() == 1);
    CHECK(results.not_checked[0].reason.key == "examples.gpu_unusable");
}

TEST_CASE(
    "distributed examples start ranks that meet on one port of the loopback, with more threads than usual") {
    const std::string example = ">>> # xdoctest: +REQUIRES(env:DISTRIBUTED)\n>>> gather(3)\n[0, 1, 2]";
    const Results results = run_with({"DISTRIBUTED"}, R"py(import multiprocessing, socket, threading, time

def rank(number):
    threading.stack_size(1 << 16)
    for _ in range(100):
        threading.Thread(target=time.sleep, args=(9,), daemon=True).start()
    with socket.create_connection((socket.gethostname(), 29500)) as link:
        link.send(bytes([number]))
        link.recv(1)

def gather(ranks):
    with socket.create_server(("127.0.0.1", 29500)) as server:
        for number in range(ranks):
            multiprocessing.get_context("spawn").Process(target=rank, args=(number,)).start()
        links = [server.accept()[0] for _ in range(ranks)]
        return sorted(link.recv(1)[0] for link in links)
)py" + function("one", example) + function("other", example));
    CHECK(results.counts.passed == 2);
}

}  // namespace
}  // namespace docent::checks::examples
