// Telling the formats apart.
#pragma once

#include <optional>
#include <string_view>

namespace fragpu::formats {

enum class Format { npy, npz, table, png, jpeg, tiff };

inline bool is_picture(Format format) {
    return format == Format::png || format == Format::jpeg || format == Format::tiff;
}

/// The format that a file's name ends in, in either case.
std::optional<Format> format_named(std::string_view name);

/// The format whose signature starts a file, from its first 8 bytes. A table has none.
std::optional<Format> format_starting(std::string_view bytes);

}  // namespace fragpu::formats
