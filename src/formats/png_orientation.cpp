#include "formats/png_orientation.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <string>

#include "formats/orientation.hpp"
#include "formats/text.hpp"

namespace fragpu::formats {
namespace {

/// Removes the text up to `end`, and that too.
std::string_view take_field(std::string_view& data, char end) {
    const std::string_view field = data.substr(0, data.find(end));
    data.remove_prefix(std::min(field.size() + 1, data.size()));
    return field;
}

/// As much as is sound and fits in `budget`, which it uses up.
std::string inflated(std::string_view data, std::size_t& budget) {
    const std::unique_ptr<char[]> text(new char[budget]);
    auto size = static_cast<uLongf>(budget);
    uncompress(reinterpret_cast<Bytef*>(text.get()), &size, reinterpret_cast<const Bytef*>(data.data()),
               static_cast<uLong>(data.size()));
    budget -= size;
    return {text.get(), size};
}

/// ImageMagick and GIMP write an empty line, the profile's name, its length, and then lines of hexadecimal.
std::string raw_profile(std::string_view text) {
    for (int line = 0; line < 3; ++line) take_field(text, '\n');
    std::string bytes;
    while (!text.empty()) {
        const std::string_view line = take_field(text, '\n');
        for (std::size_t at = 0; at + 2 <= line.size(); at += 2) {
            unsigned byte = 0;
            std::from_chars(line.data() + at, line.data() + at + 2, byte, 16);
            bytes += static_cast<char>(byte);
        }
    }
    return bytes;
}

}  // namespace

void PngOrientation::add_chunk(std::string_view name, std::string_view data) {
    if (name == "eXIf") from_exif_ = orientation_in_exif(data);
    if (name != "tEXt" && name != "zTXt" && name != "iTXt") return;
    const std::string_view keyword = take_field(data, '\0');
    if (name == "tEXt") return add_text(keyword, data);

    // zTXt goes on with a method of compression. iTXt has a flag before that, and two names after it.
    const std::size_t fixed_bytes = name == "zTXt" ? 1 : 2;
    if (data.size() < fixed_bytes) return;
    const bool is_compressed = name == "zTXt" || data[0] != 0;
    data.remove_prefix(fixed_bytes);
    if (name == "iTXt") {
        take_field(data, '\0');
        take_field(data, '\0');
    }
    if (!is_compressed) return add_text(keyword, data);
    if (bytes_left_to_inflate_ > 0) add_text(keyword, inflated(data, bytes_left_to_inflate_));
}

void PngOrientation::add_text(std::string_view keyword, std::string_view text) {
    const auto keep = [](unsigned& found, unsigned orientation) { found = found != 0 ? found : orientation; };
    const std::string key = lower_case(keyword.substr(0, 80));
    if (key == "exif") keep(from_exif_, orientation_in_exif(text));
    if (key == "raw profile type exif" || key == "raw profile type app1")
        keep(from_exif_, orientation_in_exif(raw_profile(text)));
    if (key == "xml:com.adobe.xmp") keep(from_xmp_, orientation_in_xmp(text));
    if (key == "raw profile type xmp") keep(from_xmp_, orientation_in_xmp(raw_profile(text)));
    if (key == "exif:orientation")
        keep(from_text_, static_cast<unsigned>(count_in(trimmed(text)).value_or(0)));
}

unsigned PngOrientation::value() const {
    if (from_exif_ != 0) return from_exif_;
    return from_xmp_ != 0 ? from_xmp_ : from_text_;
}

}  // namespace fragpu::formats
