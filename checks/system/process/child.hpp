// Starts one child process, and sees to it that neither it nor its group is left behind.
#pragma once

#include <sys/types.h>

#include "checks/system/disk/descriptor.hpp"
#include "checks/system/process/process.hpp"

namespace docent::checks::process {

struct Pipe {
    Pipe();
    disk::Descriptor reader;
    disk::Descriptor writer;
};

class Child {
public:
    /// Returns once the program runs, writing to `out` and `err`. Throws std::system_error if it cannot.
    Child(const Command& command, disk::Descriptor out, disk::Descriptor err);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    [[nodiscard]] bool has_ended() const;
    /// Kills what is left of the process group, and returns the child's wait status.
    int finish();

private:
    pid_t pid_ = 0;
    int status_ = 0;
};

}  // namespace docent::checks::process
