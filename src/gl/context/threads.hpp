// Which context each thread has, and what happens to it when the thread or the process ends.
#pragma once

#include <atomic>
#include <memory>

#include "gl/context/own_context.hpp"
#include "gl/context/process.hpp"

namespace fragpu::gl {

/// Stands for a thread. Unlike a thread's id, it is never reused.
struct ThreadToken {
    std::atomic<bool> ended = false;
};

const std::shared_ptr<ThreadToken>& this_thread_token();

/// Whether an EGL context must be released after each call, as it must where there is an X server. GLX cannot
/// bind while EGL has the thread, X11 ends a program that tries, and nothing says when the host is about to.
bool egl_must_yield();

/// Makes a context current for as long as it lives. Switching is slow, so the context then stays
/// current. But the outermost switch puts back a context that is not fragpu's, if the thread had one; and
/// it releases an EGL context that must yield.
class ContextSwitch {
public:
    /// Leaves the thread with no context.
    ContextSwitch();
    explicit ContextSwitch(const std::shared_ptr<OwnContext>& context);
    ContextSwitch(const ContextSwitch&) = delete;
    ContextSwitch& operator=(const ContextSwitch&) = delete;
    ~ContextSwitch();
};

/// Lets go of a context, if the calling thread holds it. A thread keeps its context alive, so that one
/// is never destroyed while it is current.
void release_from_this_thread(const OwnContext& context) noexcept;

/// Makes a context current for as long as it lives, and no longer.
class BriefSwitch {
public:
    explicit BriefSwitch(const std::shared_ptr<OwnContext>& context) : context_(*context), switch_(context) {}
    ~BriefSwitch() { release_from_this_thread(context_); }

private:
    const OwnContext& context_;
    ContextSwitch switch_;
};

}  // namespace fragpu::gl
