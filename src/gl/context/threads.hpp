// Which context each thread has, and what happens to it when the thread or the process ends.
#pragma once

#include <atomic>
#include <memory>

#include "gl/context/own_context.hpp"

namespace fragpu::gl {

/// Stands for a thread. Unlike a thread's id, it is never reused.
struct ThreadToken {
    std::atomic<bool> ended = false;
};

const std::shared_ptr<ThreadToken>& this_thread_token();

bool on_main_thread();

/// True once static objects are being destroyed. A driver may have shut down by then, so destructors
/// must leave it alone.
bool process_is_exiting();

/// Makes a context current for as long as it lives. Switching is slow, so the context then stays
/// current, unless the thread had one that is not fragpu's: the outermost switch puts that back.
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
