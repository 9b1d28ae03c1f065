#include "gl/context/threads.hpp"

#include <utility>

#include "support/environment.hpp"

namespace fragpu::gl {
namespace {

struct ThreadState final : PerThread {
    std::shared_ptr<ThreadToken> token = std::make_shared<ThreadToken>();
    std::shared_ptr<OwnContext> context;  // The last of ours to be made current.
    bool context_may_stay = true;         // Between calls.
    Binding foreign;                      // What the outermost switch must put back.
    int switches = 0;

    ~ThreadState() override {
        release_context();
        token->ended = true;
    }

    void release_context() noexcept {
        if (context && context->is_current()) context->release();
        context.reset();
    }
};

ThreadState* state_if_any() { return static_cast<ThreadState*>(PerThread::find()); }

ThreadState& this_thread() {
    if (state_if_any() == nullptr) PerThread::keep(std::make_unique<ThreadState>());
    return *state_if_any();
}

void leave_no_context(ThreadState& thread) {
    thread.release_context();
    if (const Binding found = Binding::current()) {
        thread.foreign = found;
        found.release();  // Neither EGL nor GLX can bind while the other has a context.
    }
}

void end_switch(ThreadState& thread) noexcept {
    if (--thread.switches > 0) return;
    if (thread.foreign || !thread.context_may_stay) thread.release_context();
    if (!thread.foreign) return;
    const Binding foreign = std::exchange(thread.foreign, {});
    if (const Binding now = Binding::current(); now != foreign) {
        if (now) now.release();
        foreign.bind();
    }
}

}  // namespace

const std::shared_ptr<ThreadToken>& this_thread_token() { return this_thread().token; }

bool egl_must_yield() { return environment("DISPLAY").has_value(); }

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
        thread.context_may_stay = !(Binding::current().system == Binding::System::egl && egl_must_yield());
    } catch (...) {
        end_switch(thread);
        throw;
    }
}

ContextSwitch::~ContextSwitch() { end_switch(this_thread()); }

void release_from_this_thread(const OwnContext& context) noexcept {
    ThreadState* const thread = state_if_any();
    if (thread != nullptr && thread->context.get() == &context) thread->release_context();
}

}  // namespace fragpu::gl
