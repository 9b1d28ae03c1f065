#include <png.h>

#include <new>
#include <string>
#include <utility>

#include "formats/c_errors.hpp"
#include "formats/png.hpp"

namespace fragpu::formats {
namespace {

class PngWriter {
public:
    PngWriter() = default;
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

    std::string encode(const Picture& picture, const OnProgress& on_progress) {
        errors_.guard([&] {
            start(picture);
            for (std::size_t row = 0; row < picture.height; ++row) {
                png_write_row(png_, &picture.bytes[row * picture.row_bytes()]);
                on_progress(row + 1, picture.height);
            }
            png_write_end(png_, nullptr);
        });
        held_.rethrow();
        return std::move(file_);
    }

private:
    void start(const Picture& picture) {
        png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, &errors_, on_error, nullptr);
        info_ = png_create_info_struct(png_);
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_write_fn(png_, this, collect, [](png_structp) {});
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        const int colour_type = (picture.has_colour() ? PNG_COLOR_MASK_COLOR : 0) |
                                (picture.has_alpha() ? PNG_COLOR_MASK_ALPHA : 0);
        png_set_IHDR(png_, info_, static_cast<png_uint_32>(picture.width),
                     static_cast<png_uint_32>(picture.height), static_cast<int>(picture.depth), colour_type,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // On a photograph, the default level takes several times as long to save a little.
        png_set_compression_level(png_, 3);
        png_write_info(png_, info_);
    }

    static void on_error(png_structp png, const char* reason) {
        static_cast<CErrors*>(png_get_error_ptr(png))->raise(reason);
    }

    static void collect(png_structp png, png_bytep bytes, std::size_t size) {
        auto& writer = *static_cast<PngWriter*>(png_get_io_ptr(png));
        writer.held_.attempt([&] { writer.file_.append(reinterpret_cast<char*>(bytes), size); });
    }

    CErrors errors_{Errc::bad_argument, "cannot make the PNG: "};
    HeldException held_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::string file_;
};

}  // namespace

std::string encode_png(const Picture& picture, const OnProgress& on_progress) {
    check_filled(picture);
    return PngWriter().encode(picture, on_progress);
}

}  // namespace fragpu::formats
