#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

namespace fragpu::cli {

/// The value is the number of bytes in a pixel.
enum class PixelFormat { grey = 1, rgb = 3 };

/// Writes `pixels`, top row first, through replace_file().
void save_png(const std::filesystem::path& path, std::span<const std::uint8_t> pixels, std::size_t width,
              std::size_t height, PixelFormat format);

}  // namespace fragpu::cli
