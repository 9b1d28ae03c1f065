// libjpeg's header needs this first.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
// clang-format on

#include <array>
#include <utility>

#include "formats/c_errors.hpp"
#include "formats/jpeg.hpp"

namespace fragpu::formats {
namespace {

class JpegWriter {
public:
    JpegWriter() {
        jpeg_.client_data = this;
        jpeg_.err = jpeg_std_error(&handlers_);
        handlers_.error_exit = on_error;
        destination_.init_destination = [](j_compress_ptr jpeg) { owner(jpeg->client_data).collect(0); };
        destination_.empty_output_buffer = [](j_compress_ptr jpeg) -> boolean {
            owner(jpeg->client_data).collect(buffer_size);
            return TRUE;
        };
        destination_.term_destination = [](j_compress_ptr jpeg) {
            owner(jpeg->client_data).collect(buffer_size - jpeg->dest->free_in_buffer);
        };
    }
    JpegWriter(const JpegWriter&) = delete;
    JpegWriter& operator=(const JpegWriter&) = delete;
    ~JpegWriter() { jpeg_destroy_compress(&jpeg_); }

    std::string encode(const Picture& picture, int quality, const OnProgress& on_progress) {
        const std::size_t colours = picture.has_colour() ? 3 : 1;
        std::vector<JSAMPLE> samples(picture.width * colours);
        errors_.guard([&] {
            start(picture, quality);
            for (std::size_t row = 0; row < picture.height; ++row) {
                for (std::size_t k = 0; k < samples.size(); ++k) {
                    samples[k] = static_cast<JSAMPLE>(
                        picture.level(row * picture.width + k / colours, k % colours) >> (picture.depth - 8));
                }
                JSAMPROW first = samples.data();
                jpeg_write_scanlines(&jpeg_, &first, 1);
                on_progress(row + 1, picture.height);
            }
            jpeg_finish_compress(&jpeg_);
        });
        held_.rethrow();
        return std::move(file_);
    }

private:
    static constexpr std::size_t buffer_size = 1 << 14;

    void start(const Picture& picture, int quality) {
        jpeg_create_compress(&jpeg_);
        jpeg_.dest = &destination_;
        jpeg_.image_width = static_cast<JDIMENSION>(picture.width);
        jpeg_.image_height = static_cast<JDIMENSION>(picture.height);
        jpeg_.input_components = picture.has_colour() ? 3 : 1;
        jpeg_.in_color_space = picture.has_colour() ? JCS_RGB : JCS_GRAYSCALE;
        jpeg_set_defaults(&jpeg_);
        jpeg_set_quality(&jpeg_, quality, TRUE);
        // At a high quality, halving the resolution of the colours would be the largest loss.
        if (quality >= 90) jpeg_.comp_info[0].h_samp_factor = jpeg_.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&jpeg_, TRUE);
    }

    void collect(std::size_t count) {
        held_.attempt([&] { file_.append(reinterpret_cast<const char*>(buffer_.data()), count); });
        destination_.next_output_byte = buffer_.data();
        destination_.free_in_buffer = buffer_size;
    }

    static JpegWriter& owner(void* client_data) { return *static_cast<JpegWriter*>(client_data); }

    static void on_error(j_common_ptr jpeg) {
        std::array<char, JMSG_LENGTH_MAX> reason{};
        jpeg->err->format_message(jpeg, reason.data());
        owner(jpeg->client_data).errors_.raise(reason.data());
    }

    CErrors errors_{Errc::bad_argument, "cannot make the JPEG: "};
    HeldException held_;
    jpeg_compress_struct jpeg_{};
    jpeg_error_mgr handlers_{};
    jpeg_destination_mgr destination_{};
    std::array<JOCTET, buffer_size> buffer_{};
    std::string file_;
};

}  // namespace

std::string encode_jpeg(const Picture& picture, int quality, const OnProgress& on_progress) {
    check_filled(picture);
    return JpegWriter().encode(picture, quality, on_progress);
}

}  // namespace fragpu::formats
