#include "gl/context/threads.hpp"

#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

namespace fragpu::gl {
namespace {

struct ThreadState {
    std::shared_ptr<ThreadToken> token = std::make_shared<ThreadToken>();
    std::shared_ptr<OwnContext> context;  // The last of ours to be made current.
    Binding foreign;                      // What the outermost switch must put back.
    int switches = 0;

    void release_context() noexcept {
        if (context && context->is_current()) context->release();
        context.reset();
    }
};

constinit std::atomic<bool> exiting = false;

// A plain pointer, so that destructors that run after ThreadEnd's still find a state.
constinit thread_local ThreadState* state = nullptr;

/// On the main thread this runs before any static destructor or exit handler, the driver's included.
struct ThreadEnd {
    ~ThreadEnd() {
        if (on_main_thread()) exiting = true;
        if (state == nullptr) return;
        state->release_context();
        state->token->ended = true;
        delete std::exchange(state, nullptr);
    }
};

ThreadState& this_thread() {
    if (state == nullptr) {
        thread_local const ThreadEnd end;
        state = new ThreadState;
    }
    return *state;
}

// The main thread may never call fragpu, and exit() may be called on another.
[[maybe_unused]] const bool watching_for_exit = (this_thread(), std::atexit([] { exiting = true; }) == 0);

void leave_no_context(ThreadState& thread) {
    thread.release_context();
    if (const Binding found = Binding::current()) {
        thread.foreign = found;
        found.release();  // Neither EGL nor GLX can bind while the other has a context.
    }
}

void end_switch(ThreadState& thread) noexcept {
    if (--thread.switches > 0 || !thread.foreign) return;
    thread.release_context();
    const Binding foreign = std::exchange(thread.foreign, {});
    if (const Binding now = Binding::current(); now != foreign) {
        if (now) now.release();
        foreign.bind();
    }
}

}  // namespace

const std::shared_ptr<ThreadToken>& this_thread_token() { return this_thread().token; }

bool on_main_thread() {
#ifdef __APPLE__
    return pthread_main_np() != 0;
#elif defined(__EMSCRIPTEN__)
    return true;  // The library is built without threads there.
#else
    thread_local const bool is_main = gettid() == getpid();
    return is_main;
#endif
}

bool process_is_exiting() { return exiting; }

ContextSwitch::ContextSwitch() {
    ThreadState& thread = this_thread();
    ++thread.switches;
    leave_no_context(thread);
}

ContextSwitch::ContextSwitch(const std::shared_ptr<OwnContext>& context) {
    ThreadState& thread = this_thread();
    ++thread.switches;
    if (thread.context == context && context->is_current()) return;
    try {
        leave_no_context(thread);
        context->make_current();
        thread.context = context;
    } catch (...) {
        end_switch(thread);
        throw;
    }
}

ContextSwitch::~ContextSwitch() { end_switch(this_thread()); }

void release_from_this_thread(const OwnContext& context) noexcept {
    if (state != nullptr && state->context.get() == &context) state->release_context();
}

}  // namespace fragpu::gl
