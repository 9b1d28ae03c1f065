// The page of a TIFF that libtiff is at.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "formats/picture.hpp"
#include "formats/tiff_file.hpp"

namespace fragpu::formats {

class TiffPage {
public:
    /// Reads the tags. Throws for a kind of page that is not read, or one of more than `max_pixels`.
    TiffPage(const TiffFile& file, std::size_t max_pixels);

    /// What the page counts for against a limit on pixels: more than its own, if they are very large or
    /// its tiles reach far past it.
    std::uint64_t cost() const;

    /// The upright page. `on_part` hears the fraction that is done.
    Picture decode(const std::function<void(double)>& on_part) const;

private:
    void read_sample_tags();
    void read_colour_tags();
    void read_block_tags();

    Picture stored_samples(const std::function<void(double)>& on_part) const;
    void place(const std::uint8_t* block, std::size_t left, std::size_t top, std::size_t plane,
               Picture& picture) const;
    Picture through_colour_map(const Picture& indices) const;

    const TiffFile& file_;
    Picture frame_;  ///< Without bytes. Its depth is bits_, rounded up.
    std::size_t bits_ = 0;
    std::uint16_t photometric_ = 0;
    bool premultiplied_ = false;

    // A block is a tile or a strip. It holds all channels, or with several planes only one.
    std::size_t block_width_ = 0;
    std::size_t block_height_ = 0;
    std::size_t planes_ = 1;
};

}  // namespace fragpu::formats
