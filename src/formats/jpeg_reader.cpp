// libjpeg's headers need these first, and in this order.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <algorithm>
#include <array>
#include <istream>
#include <utility>

#include "formats/c_errors.hpp"
#include "formats/jpeg.hpp"
#include "formats/orientation.hpp"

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
        if (jpeg_.out_color_space == JCS_UNKNOWN) {
            fail(Errc::unsupported, "the JPEG has ", picture.channels,
                 " channels; convert it to RGB or grey");
        }
        const unsigned orientation = find_orientation();
        errors_.guard([&] { read_rows(picture, options.on_progress); });
        if (jpeg_.out_color_space == JCS_CMYK) {
            // Photoshop stores 0 for full ink, and every other program follows it.
            invert_levels(picture, picture.channels);
            picture = rgb_from_inks(picture);
        }
        return upright(std::move(picture), orientation);
    }

private:
    /// It holds EXIF, or XMP.
    static constexpr int metadata_marker = JPEG_APP0 + 1;

    void read_header() {
        jpeg_create_decompress(&jpeg_);
        jpeg_.src = &source_;
        jpeg_.progress = &monitor_;
        jpeg_save_markers(&jpeg_, metadata_marker, 0xffff);
        jpeg_read_header(&jpeg_, TRUE);
    }

    unsigned find_orientation() const {
        for (const auto orientation_in : {orientation_in_exif, orientation_in_xmp}) {
            for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
                const unsigned orientation =
                    orientation_in({reinterpret_cast<const char*>(marker->data), marker->data_length});
                if (orientation != 0) return orientation;
            }
        }
        return 0;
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

    /// libjpeg only warns of corrupt data. Two of its warnings are about fields that it never uses.
    static void on_message(j_common_ptr jpeg, int level) {
        const int code = jpeg->err->msg_code;
        if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL) return;
        JpegReader& reader = owner(jpeg->client_data);
        const auto count = static_cast<std::size_t>(jpeg->err->msg_parm.i[0]);
        if (code != JWRN_EXTRANEOUS_DATA || !reader.are_spare_bytes(count)) on_error(jpeg);
        const int marker = jpeg->err->msg_parm.i[1];
        if (marker >= JPEG_RST0 && marker < JPEG_RST0 + 8) reader.pads_restarts_ = true;
    }

    /// Whether the `count` bytes that libjpeg skipped to reach a marker hold no pixels. Cameras leave a few,
    /// or pad with zeros. Any more after coded pixels mean that damage made the decoder finish early.
    bool are_spare_bytes(std::size_t count) const {
        constexpr std::size_t few = 32;
        if (jpeg_.input_scan_number == 0 || count <= few) return true;
        // libjpeg passes some padding without a warning, and adds it to the count of the next.
        if (pads_restarts_ && count <= 8 * few) return true;
        const std::size_t zeros =
            zeros_before(static_cast<std::size_t>(source_.next_input_byte - buffer_.data()));
        // Many more zeros than were skipped have been decoded, in place of pixels.
        return std::max(zeros, count) - std::min(zeros, count) <= few;
    }

    /// The length of the run of zeros that ends at `end` in the buffer, the 0xff of a marker aside.
    std::size_t zeros_before(std::size_t end) const {
        if (end > 0 && buffer_[end - 1] == 0xff) --end;
        std::size_t start = end;
        while (start > 0 && buffer_[start - 1] == 0) --start;
        return end - start + (start == 0 ? zeros_before_buffer_ : 0);
    }

    /// A scan of a few bytes can cost a pass over the whole picture. Encoders write about ten.
    static void limit_scans(j_common_ptr jpeg) {
        JpegReader& reader = owner(jpeg->client_data);
        if (reader.jpeg_.input_scan_number > 100) reader.errors_.raise("it has more than 100 scans");
    }

    static boolean refill(j_decompress_ptr jpeg) {
        JpegReader& reader = owner(jpeg->client_data);
        reader.zeros_before_buffer_ = reader.zeros_before(reader.buffer_.size());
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
    std::size_t zeros_before_buffer_ = 0;
    bool pads_restarts_ = false;
};

}  // namespace

Picture read_jpeg(std::istream& in, const PictureOptions& options) { return JpegReader(in).read(options); }

}  // namespace fragpu::formats
