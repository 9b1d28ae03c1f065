#include "gl/context/windows/hidden_window.hpp"

#include <future>
#include <system_error>

#include "gl/context/process.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

constexpr UINT quit_message = WM_APP;

struct Made {
    HWND window;
    DWORD error;
};

void run_window(std::promise<Made> made) {
    // Registering fails from the second time on, harmlessly.
    WNDCLASSW kind{};
    kind.style = CS_OWNDC;
    kind.lpfnWndProc = DefWindowProcW;
    kind.hInstance = GetModuleHandleW(nullptr);
    kind.lpszClassName = L"fragpu";
    RegisterClassW(&kind);
    const HWND window = CreateWindowExW(0, kind.lpszClassName, L"fragpu", WS_POPUP | WS_CLIPSIBLINGS, 0, 0, 1,
                                        1, nullptr, nullptr, kind.hInstance, nullptr);
    made.set_value({window, GetLastError()});
    if (window == nullptr) return;

    for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0 && message.message != quit_message;)
        DispatchMessageW(&message);
    DestroyWindow(window);
}

}  // namespace

HiddenWindow::HiddenWindow() {
    std::promise<Made> promise;
    std::future<Made> future = promise.get_future();
    try {
        thread_ = std::thread(run_window, std::move(promise));
    } catch (const std::system_error& error) {
        fail(Errc::no_context, "the window's thread could not be started: ", error.what());
    }
    const Made made = future.get();
    if (made.window == nullptr) {
        thread_.join();
        fail(Errc::no_context, "no window could be made (Windows error ", made.error, ')');
    }
    window_ = made.window;
    device_context_ = GetDC(window_);
}

HiddenWindow::~HiddenWindow() {
    // While a DLL is being unloaded, no thread can end.
    const bool will_end = !process_is_exiting() && PostMessageW(window_, quit_message, 0, 0) != 0;
    will_end ? thread_.join() : thread_.detach();
}

}  // namespace fragpu::gl
