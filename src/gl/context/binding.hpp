#pragma once

#include <cstdint>

namespace fragpu::gl {

/// A thread's current context as the window system sees it, whichever toolkit made it.
struct Binding {
    enum class System { none, egl, glx, cgl, wgl, webgl };

    System system = System::none;
    void* context = nullptr;
    void* display = nullptr;
    std::uintptr_t draw_surface = 0;
    std::uintptr_t read_surface = 0;

    /// The calling thread's binding. It converts to false if there is none.
    static Binding current();

    explicit operator bool() const { return context != nullptr; }

    /// Whether this context is the calling thread's. Much quicker than current().
    bool is_current() const;

    bool bind() const;
    void release() const;

    bool operator==(const Binding&) const = default;
};

}  // namespace fragpu::gl
