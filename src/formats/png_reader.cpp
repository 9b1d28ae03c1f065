#include <png.h>

#include <algorithm>
#include <istream>
#include <new>
#include <utility>

#include "formats/c_errors.hpp"
#include "formats/orientation.hpp"
#include "formats/png.hpp"
#include "formats/png_orientation.hpp"

namespace fragpu::formats {
namespace {

constexpr std::string_view damaged_png = "the PNG is damaged: ";

class PngReader {
public:
    PngReader() = default;
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Picture read(std::istream& in, const PictureOptions& options) {
        errors_.guard([&] { read_header(in); });
        Picture picture{png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
        check_picture_size(picture.width, picture.height, options.max_pixels);

        const bool indexed = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE;
        errors_.guard([&] {
            // libpng's own expansion would turn an index outside the palette into black.
            indexed ? png_set_packing(png_) : png_set_expand(png_);
            // From here, on_late_warning() judges what libpng calls benign.
            png_set_error_fn(png_, &errors_, on_error, on_late_warning);
            png_set_benign_errors(png_, 1);
            read_rows(picture, options.on_progress);
            png_read_end(png_, info_);
        });
        held_.rethrow();
        return upright(indexed ? through_palette(picture) : std::move(picture), orientation_.value());
    }

private:
    void read_header(std::istream& in) {
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &errors_, on_error,
                                      [](png_structp, const char*) {});
        info_ = png_create_info_struct(png_);
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, &in, supply);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_chunk_malloc_max(png_, std::size_t{1} << 28);
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        // libpng counts a wrong checksum of the pixels as benign.
        png_set_benign_errors(png_, 0);
        // Text and colour profiles go unparsed: they are often malformed in files whose pixels are sound.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_read_user_chunk_fn(png_, this, on_unparsed_chunk);
        png_read_info(png_, info_);
    }

    std::size_t passes() const {
        return png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE ? 1 : PNG_INTERLACE_ADAM7_PASSES;
    }

    void read_rows(Picture& picture, const OnProgress& on_progress) {
        png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        picture.channels = png_get_channels(png_, info_);
        picture.depth = png_get_bit_depth(png_, info_);
        // Memory is touched only as rows arrive, whatever the header claims.
        picture.bytes.reserve(picture.height * picture.row_bytes());
        for (std::size_t done = 0; done < picture.height * passes(); ++done) {
            if (done < picture.height) picture.bytes.resize((done + 1) * picture.row_bytes());
            png_read_row(png_, &picture.bytes[done % picture.height * picture.row_bytes()], nullptr);
            on_progress(done + 1, picture.height * passes());
        }
    }

    Picture through_palette(const Picture& indices) const {
        png_colorp colours = nullptr;
        png_bytep alphas = nullptr;
        int colour_count = 0;
        int alpha_count = 0;
        png_get_PLTE(png_, info_, &colours, &colour_count);
        png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);

        const bool is_grey = std::all_of(colours, colours + colour_count, [](png_color colour) {
            return colour.red == colour.green && colour.green == colour.blue;
        });
        const bool is_opaque =
            std::all_of(alphas, alphas + alpha_count, [](png_byte alpha) { return alpha == 255; });
        Picture picture{indices.width, indices.height, (is_grey ? 1U : 3U) + (is_opaque ? 0U : 1U)};
        picture.bytes.reserve(picture.height * picture.row_bytes());
        for (const int index : indices.bytes) {
            if (index >= colour_count) {
                fail(Errc::bad_argument, damaged_png, "a pixel has colour ", index, " of a palette of ",
                     colour_count);
            }
            const png_color colour = colours[index];
            picture.bytes.push_back(colour.red);
            if (!is_grey) picture.bytes.insert(picture.bytes.end(), {colour.green, colour.blue});
            if (!is_opaque) picture.bytes.push_back(index < alpha_count ? alphas[index] : 255);
        }
        return picture;
    }

    /// Returns 1, which tells libpng that the chunk is dealt with.
    static int on_unparsed_chunk(png_structp png, png_unknown_chunkp chunk) {
        auto& reader = *static_cast<PngReader*>(png_get_user_chunk_ptr(png));
        const std::string_view name(reinterpret_cast<const char*>(chunk->name), 4);
        reader.held_.attempt([&] {
            reader.orientation_.add_chunk(name, {reinterpret_cast<const char*>(chunk->data), chunk->size});
        });
        const bool is_optional = name[0] >= 'a';
        if (!is_optional) png_chunk_error(png, "unhandled critical chunk");
        return 1;
    }

    /// Bytes after the end of the compressed data, in its chunk or in later ones, hold no pixels.
    static void on_late_warning(png_structp png, const char* reason) {
        const std::string_view text = reason;
        if (!text.ends_with("Extra compressed data") && !text.ends_with("Too many IDATs found"))
            on_error(png, reason);
    }

    static void on_error(png_structp png, const char* reason) {
        static_cast<CErrors*>(png_get_error_ptr(png))->raise(reason);
    }

    static void supply(png_structp png, png_bytep bytes, std::size_t size) {
        auto& in = *static_cast<std::istream*>(png_get_io_ptr(png));
        if (!in.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(size))) {
            png_error(png, "the file is truncated");
        }
    }

    CErrors errors_{Errc::bad_argument, damaged_png};
    HeldException held_;
    PngOrientation orientation_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
};

}  // namespace

Picture read_png(std::istream& in, const PictureOptions& options) { return PngReader().read(in, options); }

}  // namespace fragpu::formats
