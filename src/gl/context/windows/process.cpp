#include "gl/context/process.hpp"

#include <windows.h>

#include <atomic>
#include <cstdlib>

#include "gl/context/library.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

constinit std::atomic<bool> exiting = false;

/// Where each thread's object is. A thread_local would not do: its destructor runs under the loader's lock,
/// where a driver cannot wait for its threads, and with MinGW only after its storage has been freed.
struct Slots {
    const DWORD main_thread = GetCurrentThreadId();
    const DWORD object = TlsAlloc();
    /// Holds the same pointer, for the sake of its callback.
    const DWORD end = FlsAlloc(end_thread);

    static void WINAPI end_thread(void* kept);
};

/// Static initialisation is the first to call this, and so gives the main thread.
const Slots& slots() {
    static const Slots all;
    return all;
}

/// Windows also calls this on other threads than the object's: for a deleted fiber, and from FlsFree().
void WINAPI Slots::end_thread(void* kept) {
    if (kept != PerThread::find() || process_is_exiting()) return;
    TlsSetValue(slots().object, nullptr);
    delete static_cast<PerThread*>(kept);
}

void stop_watching_threads() {
    exiting = true;
    FlsFree(slots().end);  // This code may be in a DLL that is about to be unloaded.
}

[[maybe_unused]] const bool watching_for_exit = (slots(), std::atexit(stop_watching_threads) == 0);

/// A DLL's static objects are destroyed only after all other threads have been stopped, the driver's too.
bool dlls_are_shutting_down() {
    static const auto ask = [] {
        BOOLEAN(WINAPI * function)() = nullptr;
        Library::already_loaded({"ntdll.dll"}).find("RtlDllShutdownInProgress", function);
        return function;
    }();
    return ask != nullptr && ask() != 0;
}

}  // namespace

bool on_main_thread() { return GetCurrentThreadId() == slots().main_thread; }

bool process_is_exiting() { return exiting || dlls_are_shutting_down(); }

PerThread* PerThread::find() noexcept { return static_cast<PerThread*>(TlsGetValue(slots().object)); }

void PerThread::keep(std::unique_ptr<PerThread> object) {
    if (TlsSetValue(slots().object, object.get()) == 0)
        fail(Errc::limit_exceeded, "this process has used up its thread-local storage");
    PerThread* const kept = object.release();
    if (!exiting) FlsSetValue(slots().end, kept);
}

}  // namespace fragpu::gl
