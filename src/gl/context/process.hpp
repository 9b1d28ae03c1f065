// What fragpu must know of its threads and its process. posix/ and windows/ each have an implementation.
#pragma once

#include <memory>

namespace fragpu::gl {

/// On Windows, which has no such notion, it is the thread that started the program or loaded its DLL.
bool on_main_thread();

/// True once static objects are being destroyed. A driver may have shut down by then, so destructors
/// must leave it alone.
bool process_is_exiting();

/// The one object that fragpu keeps for each thread, until that ends.
class PerThread {
public:
    PerThread() = default;
    PerThread(const PerThread&) = delete;
    PerThread& operator=(const PerThread&) = delete;
    virtual ~PerThread() = default;

    /// The calling thread's, or null. It is safe in any destructor.
    static PerThread* find() noexcept;

    /// The calling thread has none. It destroys this one when it ends.
    static void keep(std::unique_ptr<PerThread> object);
};

}  // namespace fragpu::gl
