#pragma once

#include <cstddef>
#include <string_view>

namespace fragpu::formats {

/// Finds a PNG's orientation in the chunks that programs put it in: eXIf, and text that holds EXIF or XMP.
class PngOrientation {
public:
    void add_chunk(std::string_view name, std::string_view data);

    /// EXIF overrules the others. 0 if there is none.
    unsigned value() const;

private:
    void add_text(std::string_view keyword, std::string_view text);

    unsigned from_exif_ = 0;
    unsigned from_xmp_ = 0;
    unsigned from_text_ = 0;
    std::size_t bytes_left_to_inflate_ = std::size_t{1} << 24;
};

}  // namespace fragpu::formats
