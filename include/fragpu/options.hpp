#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace fragpu {

/// Where the GL context comes from.
enum class Context {
    /// A hidden window if there is a display. EGL if there is none, off the main thread, or if only EGL
    /// reaches the hardware. Windows uses WGL in place of EGL, and a browser WebGL.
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
    automatic,  ///< Fragment, unless the device is hardware and a brief test finds compute twice as fast.
    fragment,   ///< As fragment shaders. Works on every driver.
    compute,    ///< As compute shaders, with the same results. Needs GL 4.3 or ES 3.1.
};

/// The enumerator's name.
std::string_view to_string(Context context) noexcept;
std::string_view to_string(Api api) noexcept;
std::string_view to_string(Engine engine) noexcept;

/// How to open a GPU. Environment variables can set the options that are left at their defaults; see
/// docs/library.md.
struct Options {
    Context context = Context::automatic;
    Api api = Api::automatic;
    Engine engine = Engine::automatic;
    /// An index into GPU::devices().
    std::optional<std::size_t> device{};
    /// Lowers the longest side of a texture, in texels. It is rounded down to a power of two. The default is
    /// the driver's limit, up to 32,768.
    std::optional<std::size_t> max_texture_size{};
    /// The most that GPU::memory_in_use() may reach, in bytes. By default there is no limit.
    std::optional<std::size_t> memory_limit{};
};

/// The default precision of floats in a kernel. Only ES drivers act on it; integers keep 32 bits.
enum class Precision { high, medium, low };

/// How a kernel computes with floats. The rules for integers are the same under both.
enum class Math {
    accurate,  ///< As written, with IEEE's special values, and functions within OpenCL 1.2's error bounds.
    fast,      ///< With the driver's own functions, algebra and treatment of NaN, which all vary.
};

/// Gives the text for `#include "name"`, or nothing if there is no such file.
using Include = std::function<std::optional<std::string>(std::string_view name)>;

/// What a kernel checks as it runs. A failure is Errc::check_failed, with the line and the element.
/// FRAGPU_CHECK=nan,bounds in the environment turns them on for every program.
struct Checks {
    bool nan = false;     ///< No operation or read gives a NaN.
    bool bounds = false;  ///< No array without an edge mode is read outside itself.
};

/// How GPU::program() compiles a kernel.
struct ProgramOptions {
    Precision precision = Precision::high;
    Math math = Math::accurate;
    /// What error messages call the kernel's source, such as its file name.
    std::string name = "kernel";
    Include include{};
    Checks checks{};
    /// How many iterations all loops together may take for one element; more is Errc::limit_exceeded. By
    /// default the limit is 2^26, and only the loops that might never end are counted.
    std::optional<std::uint32_t> max_turns{};
    /// Receives the output of `printf`. By default that goes to the standard output.
    std::function<void(std::string_view text)> print{};
};

}  // namespace fragpu
