#include "cli/png.hpp"

#include <stb_image_write.h>

#include "cli/files.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {

void save_png(const std::filesystem::path& path, std::span<const std::uint8_t> pixels, std::size_t width,
              std::size_t height, PixelFormat format) {
    // stb counts bytes in an int, and doubles its buffers as they grow.
    constexpr std::size_t max_bytes = 1 << 28;
    const auto channels = static_cast<std::size_t>(format);
    if (width == 0 || height == 0 || width > max_bytes / channels / height) {
        fail(Errc::limit_exceeded, "cannot write '", path.string(), "' with ", width, " x ", height,
             " pixels: a picture holds from 1 to ", max_bytes, " bytes");
    }
    if (pixels.size() != width * height * channels) {
        fail(Errc::shape_mismatch, "cannot write '", path.string(), "': ", width, " x ", height,
             " pixels take ", width * height * channels, " bytes, not ", pixels.size());
    }

    std::string png;
    const auto collect = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data),
                                                static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(collect, &png, static_cast<int>(width), static_cast<int>(height),
                               static_cast<int>(channels), pixels.data(), 0) == 0) {
        fail(Errc::out_of_memory, "cannot write '", path.string(), "': out of memory");
    }
    replace_file(path, {png});
}

}  // namespace fragpu::cli
