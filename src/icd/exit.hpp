// What happens when the process exits while the platform's threads are at work. Exit handlers take the driver
// and the compiler apart, so no work may be running by then.
#pragma once

#include <atomic>

namespace fragpu::icd {

/// Becomes true when the process begins to exit.
const std::atomic<bool>& is_exiting();

/// While one lives, an exit waits. Throws Failure if an exit has begun.
class ExitDelay {
public:
    ExitDelay();
    ExitDelay(const ExitDelay&) = delete;
    ExitDelay& operator=(const ExitDelay&) = delete;
    ~ExitDelay();
};

/// Does nothing on other threads. On the main one, an exit is then seen before any exit handler runs.
void watch_for_exit_of_main();

/// An exit on any thread is then seen before the handlers that are registered so far run.
void watch_for_exit();

}  // namespace fragpu::icd
