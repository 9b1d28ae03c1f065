#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace fragpu {

/// Where the GL context comes from.
enum class Context {
    /// A hidden window where there is a display. EGL where there is none, off the main thread, or
    /// where the window would get a software renderer while EGL offers hardware. Windows has WGL for EGL.
    automatic,
    glfw,     ///< A hidden GLFW window. Needs a display and the main thread.
    egl,      ///< EGL, with no display. Not on Windows.
    webgl,    ///< WebGL 2, on a canvas that is not in the page. In a browser it is the only one.
    adopted,  ///< What DeviceInfo says of a GPU from GPU::adopt(). It is not an option.
    wgl,      ///< On Windows, a hidden window that any thread can make.
};

enum class Api {
    automatic,  ///< Desktop GL if the driver has it, else ES.
    gl,         ///< Desktop OpenGL 3.3 core or later.
    gles,       ///< OpenGL ES 3.0 or later, with EXT_color_buffer_float.
};

/// How kernels are launched.
enum class Engine {
    automatic,  ///< Fragment, unless a brief measurement shows compute to be over twice as fast.
    fragment,   ///< As fragment shaders. Works on every driver.
    compute,    ///< As compute shaders, with the same results. Needs GL 4.3 or ES 3.1.
};

/// The enumerator's name.
std::string_view to_string(Context context) noexcept;
std::string_view to_string(Api api) noexcept;
std::string_view to_string(Engine engine) noexcept;

/// How to open a GPU. FRAGPU_CONTEXT, FRAGPU_API, FRAGPU_ENGINE, FRAGPU_DEVICE and
/// FRAGPU_MAX_TEXTURE_SIZE in the environment set the options that are left open here.
struct Options {
    Context context = Context::automatic;
    Api api = Api::automatic;
    Engine engine = Engine::automatic;
    /// An index into GPU::devices().
    std::optional<std::size_t> device{};
    /// Lowers the longest side of a texture, in texels. It is rounded down to a power of two.
    std::optional<std::size_t> max_texture_size{};
    /// The most that GPU::memory_in_use() may reach, in bytes.
    std::optional<std::size_t> memory_limit{};
};

/// The default precision of floats in a kernel. Only ES drivers act on it; integers keep 32 bits.
enum class Precision { high, medium, low };

/// What a kernel gets for sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, exp, exp2, log, log2 and pow.
enum class Math {
    accurate,  ///< Within OpenCL 1.2's error bounds on every driver, with C's special values.
    fast,      ///< The driver's own, whose errors and domains vary.
};

struct ProgramOptions {
    Precision precision = Precision::high;
    Math math = Math::accurate;
    /// What error messages call the kernel's source, such as its file name.
    std::string name = "kernel";
};

}  // namespace fragpu
