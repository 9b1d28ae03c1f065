#include "formats/jpeg.hpp"

// libjpeg's headers need these first, and in this order.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <cstring>
#include <istream>
#include <utility>

#include "formats/c_errors.hpp"
#include "formats/exif.hpp"

namespace fragpu::formats {
namespace {

class JpegReader {
public:
    explicit JpegReader(std::istream& in) : in_(in) {
        jpeg_.client_data = this;
        jpeg_.err = jpeg_std_error(&handlers_);
        handlers_.error_exit = on_error;
        handlers_.emit_message = on_message;
        monitor_.progress_monitor = limit_scans;
        source_.init_source = source_.term_source = [](j_decompress_ptr) {};
        source_.fill_input_buffer = refill;
        source_.skip_input_data = skip;
        source_.resync_to_restart = jpeg_resync_to_restart;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    Picture read(const PictureOptions& options) {
        errors_.guard([&] { read_header(); });
        Picture picture{jpeg_.image_width, jpeg_.image_height,
                        static_cast<std::size_t>(jpeg_.num_components)};
        check_picture_size(picture.width, picture.height, options.max_pixels);
        if (jpeg_.out_color_space != JCS_GRAYSCALE && jpeg_.out_color_space != JCS_RGB) {
            fail(Errc::unsupported, "the JPEG has ", picture.channels,
                 " channels, as for CMYK printing; convert it to RGB or grey");
        }
        const std::vector<std::uint8_t> exif = copy_of_exif();
        errors_.guard([&] { read_rows(picture, options.on_progress); });
        return upright(std::move(picture), exif);
    }

private:
    static constexpr int exif_marker = JPEG_APP0 + 1;

    void read_header() {
        jpeg_create_decompress(&jpeg_);
        jpeg_.src = &source_;
        jpeg_.progress = &monitor_;
        jpeg_save_markers(&jpeg_, exif_marker, 0xffff);
        jpeg_read_header(&jpeg_, TRUE);
    }

    std::vector<std::uint8_t> copy_of_exif() const {
        constexpr std::string_view label("Exif\0\0", 6);
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
            if (marker->data_length < label.size()) continue;
            if (std::memcmp(marker->data, label.data(), label.size()) != 0) continue;
            return {marker->data + label.size(), marker->data + marker->data_length};
        }
        return {};
    }

    void read_rows(Picture& picture, const OnProgress& on_progress) {
        jpeg_start_decompress(&jpeg_);
        // Memory is touched only as rows arrive, whatever the header claims.
        picture.bytes.reserve(picture.height * picture.row_bytes());
        for (std::size_t row = 0; row < picture.height; ++row) {
            picture.bytes.resize((row + 1) * picture.row_bytes());
            JSAMPROW samples = &picture.bytes[row * picture.row_bytes()];
            jpeg_read_scanlines(&jpeg_, &samples, 1);
            on_progress(row + 1, picture.height);
        }
        jpeg_finish_decompress(&jpeg_);
    }

    static JpegReader& owner(void* client_data) { return *static_cast<JpegReader*>(client_data); }

    static void on_error(j_common_ptr jpeg) {
        std::array<char, JMSG_LENGTH_MAX> reason{};
        jpeg->err->format_message(jpeg, reason.data());
        owner(jpeg->client_data).errors_.raise(reason.data());
    }

    /// libjpeg only warns of corrupt data. The two warnings let through are about fields that it never uses.
    static void on_message(j_common_ptr jpeg, int level) {
        const int code = jpeg->err->msg_code;
        if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL) on_error(jpeg);
    }

    /// A scan of a few bytes can cost a pass over the whole picture. Encoders write about ten.
    static void limit_scans(j_common_ptr jpeg) {
        JpegReader& reader = owner(jpeg->client_data);
        if (reader.jpeg_.input_scan_number > 100) reader.errors_.raise("it has more than 100 scans");
    }

    static boolean refill(j_decompress_ptr jpeg) {
        JpegReader& reader = owner(jpeg->client_data);
        reader.in_.read(reinterpret_cast<char*>(reader.buffer_.data()),
                        static_cast<std::streamsize>(reader.buffer_.size()));
        if (reader.in_.gcount() == 0) reader.errors_.raise("the file is truncated");
        jpeg->src->next_input_byte = reader.buffer_.data();
        jpeg->src->bytes_in_buffer = static_cast<std::size_t>(reader.in_.gcount());
        return TRUE;
    }

    static void skip(j_decompress_ptr jpeg, long count) {
        std::size_t left = count > 0 ? static_cast<std::size_t>(count) : 0;
        while (left > jpeg->src->bytes_in_buffer) {
            left -= jpeg->src->bytes_in_buffer;
            refill(jpeg);
        }
        jpeg->src->next_input_byte += left;
        jpeg->src->bytes_in_buffer -= left;
    }

    std::istream& in_;
    CErrors errors_{Errc::bad_argument, "the JPEG is damaged or unsupported: "};
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr handlers_{};
    jpeg_progress_mgr monitor_{};
    jpeg_source_mgr source_{};
    // With 512 bytes at hand for each block, libjpeg-turbo takes a faster path that lets bad codes pass.
    std::array<JOCTET, 256> buffer_{};
};

}  // namespace

Picture read_jpeg(std::istream& in, const PictureOptions& options) { return JpegReader(in).read(options); }

}  // namespace fragpu::formats
