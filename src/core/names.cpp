// The names of the public enumerators.
#include <array>
#include <cstddef>

#include <fragpu/element.hpp>
#include <fragpu/error.hpp>
#include <fragpu/options.hpp>

namespace fragpu {
namespace {

template <class Enum, class... Names>
std::string_view name_of(Enum value, Names... names) noexcept {
    const std::array<std::string_view, sizeof...(Names)> list{names...};
    const auto index = static_cast<std::size_t>(value);
    return index < list.size() ? list[index] : "unknown";
}

}  // namespace

std::string_view to_string(Errc code) noexcept {
    return name_of(code, "no_context", "context_lost", "wrong_thread", "unsupported", "bad_parameters",
                   "compile_failed", "bad_argument", "type_mismatch", "shape_mismatch", "out_of_range",
                   "empty_handle", "wrong_gpu", "out_of_memory", "limit_exceeded", "check_failed");
}

std::string_view to_string(ElementType type) noexcept {
    return name_of(type, "float", "vec2", "vec4", "int", "uint", "uint8", "rgba8", "double", "int8", "int16",
                   "uint16", "int64", "uint64", "half", "complex", "dcomplex");
}

std::string_view to_string(Context context) noexcept {
    return name_of(context, "automatic", "glfw", "egl", "webgl", "adopted", "wgl");
}

std::string_view to_string(Api api) noexcept { return name_of(api, "automatic", "gl", "gles"); }

std::string_view to_string(Engine engine) noexcept {
    return name_of(engine, "automatic", "fragment", "compute");
}

}  // namespace fragpu
