#pragma once

#include <windows.h>

#include <thread>

namespace fragpu::gl {

/// A window that is never shown, for WGL to bind contexts to. It can be made and destroyed on any thread.
///
/// Windows destroys a window with the thread that made it, and other programs wait for that thread to answer
/// their broadcasts. So it has a thread of its own, which does nothing else.
class HiddenWindow {
public:
    /// Throws Errc::no_context.
    HiddenWindow();
    HiddenWindow(const HiddenWindow&) = delete;
    HiddenWindow& operator=(const HiddenWindow&) = delete;
    ~HiddenWindow();

    HDC device_context() const { return device_context_; }

private:
    std::thread thread_;
    HWND window_ = nullptr;
    HDC device_context_ = nullptr;
};

}  // namespace fragpu::gl
