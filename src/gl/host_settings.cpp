#include "gl/host_settings.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace fragpu::gl {
namespace {

struct ExtensionSetting {
    std::string_view extension;
    GLenum name;
};

constexpr ExtensionSetting extension_switches[] = {
    {"GL_ANGLE_logic_op", GL_COLOR_LOGIC_OP},
    {"GL_ARB_imaging", 0x8011},                       // CONVOLUTION_2D
    {"GL_ARB_imaging", 0x8012},                       // SEPARABLE_2D
    {"GL_ARB_imaging", 0x8024},                       // HISTOGRAM
    {"GL_ARB_imaging", 0x802E},                       // MINMAX
    {"GL_ARB_imaging", 0x80D0},                       // COLOR_TABLE
    {"GL_ARB_imaging", 0x80D1},                       // POST_CONVOLUTION_COLOR_TABLE
    {"GL_ARB_imaging", 0x80D2},                       // POST_COLOR_MATRIX_COLOR_TABLE
    {"GL_EXT_raster_multisample", 0x9327},            // RASTER_MULTISAMPLE_EXT
    {"GL_INTEL_blackhole_render", 0x83FC},            // BLACKHOLE_RENDER_INTEL
    {"GL_INTEL_conservative_rasterization", 0x83FE},  // CONSERVATIVE_RASTERIZATION_INTEL
    {"GL_NV_conservative_raster", 0x9346},            // CONSERVATIVE_RASTERIZATION_NV
    {"GL_NV_fragment_coverage_to_color", 0x92DD},     // FRAGMENT_COVERAGE_TO_COLOR_NV
    {"GL_NV_representative_fragment_test", 0x937F},   // REPRESENTATIVE_FRAGMENT_TEST_NV
    {"GL_NV_shading_rate_image", 0x9563},             // SHADING_RATE_IMAGE_NV
    {"GL_QCOM_alpha_test", GL_ALPHA_TEST},
};

constexpr ExtensionSetting extension_pixel_stores[] = {
    {"GL_ANGLE_pack_reverse_row_order", 0x93A4},  // PACK_REVERSE_ROW_ORDER_ANGLE
    {"GL_APPLE_client_storage", 0x85B2},          // UNPACK_CLIENT_STORAGE_APPLE
    {"GL_APPLE_row_bytes", 0x8A15},               // PACK_ROW_BYTES_APPLE
    {"GL_APPLE_row_bytes", 0x8A16},               // UNPACK_ROW_BYTES_APPLE
    {"GL_MESA_pack_invert", 0x8758},              // PACK_INVERT_MESA
};

void extend(std::vector<GLenum>& list, std::initializer_list<GLenum> names) {
    list.insert(list.end(), names);
}

GLuint count_if_there(const Functions& gl, bool is_there, GLenum limit) {
    return is_there ? static_cast<GLuint>(gl.integer(limit)) : 1;
}

/// A driver can list an extension and yet not tell of its state. That must not make every call fail.
template <class Question>
bool answers(const Functions& gl, Question ask) {
    ask();
    return gl.GetError() == GL_NO_ERROR;
}

void set_switch(const Functions& gl, Undo& undo, GLenum name, bool on) {
    if ((gl.IsEnabled(name) == GL_TRUE) == on) return;
    undo.add([set = on ? gl.Disable : gl.Enable, name] { set(name); });
    (on ? gl.Enable : gl.Disable)(name);
}

/// For a switch of each draw buffer or viewport.
void turn_off_each(const Functions& gl, Undo& undo, GLenum name, GLuint count) {
    for (GLuint index = 0; index < count; ++index) {
        if (gl.IsEnabledi(name, index) == GL_FALSE) continue;
        undo.add([&gl, name, index] { gl.Enablei(name, index); });
        gl.Disablei(name, index);
    }
}

/// Calls `set(normal)` unless the setting has that value.
template <class Value, class Set>
void normalise(Undo& undo, const Value& value, const Value& normal, Set set) {
    if (value == normal) return;
    undo.add([set, value] { set(value); });
    set(normal);
}

GLenum choice(const Functions& gl, GLenum name) { return static_cast<GLenum>(gl.integer(name)); }

}  // namespace

HostSettings::HostSettings(const Functions& gl, const Capabilities& capabilities)
    : gl_(gl),
      capabilities_(capabilities),
      draw_buffers_(count_if_there(gl, gl.ColorMaski != nullptr, GL_MAX_DRAW_BUFFERS)),
      viewports_(count_if_there(gl, gl.ViewportArrayv != nullptr, GL_MAX_VIEWPORTS)) {
    list_switches();
    list_pixel_stores();
}

void HostSettings::list_switches() {
    const bool es = capabilities_.es();
    switches_ = {GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_DITHER};
    // Some of fragpu's questions are answered by a GL error, which a host's callback would take for a fault.
    if (gl_.VERSION_4_3 != 0 || gl_.ES_VERSION_3_2 != 0 || gl_.has("GL_KHR_debug"))
        extend(switches_, {GL_DEBUG_OUTPUT});
    if (!es)
        extend(switches_, {GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_FRAMEBUFFER_SRGB, GL_PRIMITIVE_RESTART});
    if (capabilities_.compatibility_profile)
        extend(switches_, {GL_ALPHA_TEST, GL_POLYGON_STIPPLE, GL_POINT_SMOOTH});

    if (!es || gl_.has("GL_EXT_clip_cull_distance") || gl_.has("GL_APPLE_clip_distance") ||
        gl_.has("GL_ANGLE_clip_cull_distance") || gl_.has("GL_WEBGL_clip_cull_distance")) {
        for (GLuint index = choice(gl_, GL_MAX_CLIP_DISTANCES); index-- > 0;)
            switches_.push_back(GL_CLIP_DISTANCE0 + index);
    }
    for (const ExtensionSetting& setting : extension_switches) {
        // A core profile may list the imaging subset for its blending alone.
        const bool is_gone = setting.extension == "GL_ARB_imaging" && !capabilities_.compatibility_profile;
        if (gl_.has(setting.extension) && !is_gone && answers(gl_, [&] { gl_.IsEnabled(setting.name); }))
            switches_.push_back(setting.name);
    }
}

void HostSettings::list_pixel_stores() {
    constexpr GLenum webgl_flip_y = 0x9240, webgl_premultiply_alpha = 0x9241;
    pixel_stores_ = {GL_PACK_ROW_LENGTH,     GL_PACK_SKIP_ROWS,    GL_PACK_SKIP_PIXELS,
                     GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_PIXELS,
                     GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};
    if (capabilities_.webgl) extend(pixel_stores_, {webgl_flip_y, webgl_premultiply_alpha});
    if (!capabilities_.es()) extend(pixel_stores_, {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES});
    for (const ExtensionSetting& setting : extension_pixel_stores) {
        if (gl_.has(setting.extension) && answers(gl_, [&] { gl_.integer(setting.name); }))
            pixel_stores_.push_back(setting.name);
    }
}

void HostSettings::set_defaults(Undo& undo) const {
    reset_switches(undo);
    reset_colour_masks(undo);
    save_viewports(undo);
    reset_geometry(undo);
    reset_coverage(undo);
    reset_pixel_stores(undo);
    if (!capabilities_.es()) reset_colour_clamps(undo);
    if (capabilities_.compatibility_profile) reset_pixel_transfers(undo);
}

void HostSettings::reset_switches(Undo& undo) const {
    for (const GLenum name : switches_) set_switch(gl_, undo, name, false);
    // ES encodes sRGB unless this extension turns that off.
    if (gl_.has("GL_EXT_sRGB_write_control")) set_switch(gl_, undo, GL_FRAMEBUFFER_SRGB, true);

    if (draw_buffers_ > 1 && gl_.IsEnabledi != nullptr) {
        turn_off_each(gl_, undo, GL_BLEND, draw_buffers_);
    } else {
        set_switch(gl_, undo, GL_BLEND, false);
        // WebGL does not tell of each draw buffer, and Chromium drops a call that it thinks changes nothing.
        if (draw_buffers_ > 1) {
            gl_.Enable(GL_BLEND);
            gl_.Disable(GL_BLEND);
        }
    }

    // Only the first viewport is used.
    constexpr GLenum exclusive_scissor_test = 0x9555;
    viewports_ > 1 ? turn_off_each(gl_, undo, GL_SCISSOR_TEST, 1)
                   : set_switch(gl_, undo, GL_SCISSOR_TEST, false);
    if (gl_.has("GL_NV_scissor_exclusive")) turn_off_each(gl_, undo, exclusive_scissor_test, 1);
}

/// The fragment engine sets masks of its own, and leaves them all open.
void HostSettings::reset_colour_masks(Undo& undo) const {
    using Mask = std::array<GLint, 4>;
    for (GLuint index = 0; index < draw_buffers_; ++index) {
        Mask mask{};
        const bool is_indexed = draw_buffers_ > 1;
        is_indexed ? gl_.GetIntegeri_v(GL_COLOR_WRITEMASK, index, mask.data())
                   : gl_.GetIntegerv(GL_COLOR_WRITEMASK, mask.data());
        normalise(undo, mask, {1, 1, 1, 1}, [&gl = gl_, index, is_indexed](const Mask& open) {
            is_indexed ? gl.ColorMaski(index, open[0] != 0, open[1] != 0, open[2] != 0, open[3] != 0)
                       : gl.ColorMask(open[0] != 0, open[1] != 0, open[2] != 0, open[3] != 0);
        });
    }
}

void HostSettings::save_viewports(Undo& undo) const {
    if (viewports_ == 1) {
        std::array<GLint, 4> box{};
        gl_.GetIntegerv(GL_VIEWPORT, box.data());
        return undo.add([&gl = gl_, box] { gl.Viewport(box[0], box[1], box[2], box[3]); });
    }
    std::vector<GLfloat> boxes(std::size_t{4} * viewports_);
    for (GLuint index = 0; index < viewports_; ++index)
        gl_.GetFloati_v(GL_VIEWPORT, index, &boxes[4 * index]);
    undo.add([&gl = gl_, boxes = std::move(boxes)] {
        gl.ViewportArrayv(0, static_cast<GLsizei>(boxes.size() / 4), boxes.data());
    });
}

/// Where vertices land, and what is drawn between them.
void HostSettings::reset_geometry(Undo& undo) const {
    using Pair = std::array<GLenum, 2>;
    if (gl_.ClipControl != nullptr) {
        normalise(undo, Pair{choice(gl_, GL_CLIP_ORIGIN), choice(gl_, GL_CLIP_DEPTH_MODE)},
                  {GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE},
                  [&gl = gl_](const Pair& control) { gl.ClipControl(control[0], control[1]); });
    }
    // NVIDIA does not tell whether scaling w is switched on, so its factors are made 0 instead.
    if (gl_.ViewportPositionWScaleNV != nullptr && viewports_ > 1) {
        using Scales = std::array<GLfloat, 2>;
        Scales scales{};
        gl_.GetFloati_v(GL_VIEWPORT_POSITION_W_SCALE_X_COEFF_NV, 0, &scales[0]);
        gl_.GetFloati_v(GL_VIEWPORT_POSITION_W_SCALE_Y_COEFF_NV, 0, &scales[1]);
        normalise(undo, scales, {0, 0},
                  [&gl = gl_](const Scales& to) { gl.ViewportPositionWScaleNV(0, to[0], to[1]); });
    }
    if (gl_.ViewportSwizzleNV != nullptr) {
        using Axes = std::array<GLenum, 4>;
        Axes axes{};
        for (GLenum name = GL_VIEWPORT_SWIZZLE_X_NV; GLenum & axis : axes)
            gl_.GetIntegeri_v(name++, 0, reinterpret_cast<GLint*>(&axis));
        normalise(undo, axes,
                  {GL_VIEWPORT_SWIZZLE_POSITIVE_X_NV, GL_VIEWPORT_SWIZZLE_POSITIVE_Y_NV,
                   GL_VIEWPORT_SWIZZLE_POSITIVE_Z_NV, GL_VIEWPORT_SWIZZLE_POSITIVE_W_NV},
                  [&gl = gl_](const Axes& to) { gl.ViewportSwizzleNV(0, to[0], to[1], to[2], to[3]); });
    }
    if (gl_.PolygonMode != nullptr) {
        Pair modes = {GL_FILL, 0};
        gl_.GetIntegerv(GL_POLYGON_MODE, reinterpret_cast<GLint*>(modes.data()));
        if (modes[1] == 0) modes[1] = modes[0];  // Only a compatibility profile has one for each face.
        normalise(undo, modes, {GL_FILL, GL_FILL}, [&gl = gl_](const Pair& faces) {
            gl.PolygonMode(GL_FRONT_AND_BACK, faces[0]);
            if (faces[1] != faces[0]) gl.PolygonMode(GL_BACK, faces[1]);
        });
    }
}

/// Which pixels get a fragment of their own.
void HostSettings::reset_coverage(Undo& undo) const {
    if (gl_.WindowRectanglesEXT != nullptr) {
        using Rectangles = std::pair<GLenum, std::vector<GLint>>;
        Rectangles rectangles(choice(gl_, GL_WINDOW_RECTANGLE_MODE_EXT),
                              std::size_t{4} * choice(gl_, GL_NUM_WINDOW_RECTANGLES_EXT));
        for (GLuint index = 0; index < rectangles.second.size() / 4; ++index)
            gl_.GetIntegeri_v(GL_WINDOW_RECTANGLE_EXT, index, &rectangles.second[4 * index]);
        normalise(undo, rectangles, {GL_EXCLUSIVE_EXT, {}}, [&gl = gl_](const Rectangles& set) {
            gl.WindowRectanglesEXT(set.first, static_cast<GLsizei>(set.second.size() / 4), set.second.data());
        });
    }
    if (gl_.ShadingRateQCOM != nullptr) {
        constexpr GLenum shading_rate_ext = 0x96D0;
        const GLenum rate = choice(gl_, gl_.QCOM_shading_rate != 0 ? GL_SHADING_RATE_QCOM : shading_rate_ext);
        normalise(undo, rate, GLenum{GL_SHADING_RATE_1X1_PIXELS_QCOM}, gl_.ShadingRateQCOM);
    }
}

void HostSettings::reset_pixel_stores(Undo& undo) const {
    const auto reset = [&](GLenum name, GLint normal) {
        normalise(undo, gl_.integer(name), normal, [&gl = gl_, name](GLint to) { gl.PixelStorei(name, to); });
    };
    reset(GL_PACK_ALIGNMENT, 4);
    reset(GL_UNPACK_ALIGNMENT, 4);
    for (const GLenum name : pixel_stores_) reset(name, 0);
}

void HostSettings::reset_colour_clamps(Undo& undo) const {
    const auto reset = [&](GLenum name) {
        normalise(undo, choice(gl_, name), GLenum{GL_FIXED_ONLY},
                  [&gl = gl_, name](GLenum mode) { gl.ClampColor(name, mode); });
    };
    reset(GL_CLAMP_READ_COLOR);
    if (capabilities_.compatibility_profile) reset(GL_CLAMP_FRAGMENT_COLOR);
}

/// The arithmetic that a compatibility profile does on floats that are uploaded or read.
void HostSettings::reset_pixel_transfers(Undo& undo) const {
    const auto reset = [&](GLenum name, GLfloat normal) {
        GLfloat value = 0;
        gl_.GetFloatv(name, &value);
        normalise(undo, value, normal, [&gl = gl_, name](GLfloat to) { gl.PixelTransferf(name, to); });
    };
    for (const GLenum name :
         std::array<GLenum, 4>{GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE})
        reset(name, 1);
    for (const GLenum name :
         std::array<GLenum, 5>{GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_MAP_COLOR})
        reset(name, 0);
    if (!gl_.has("GL_ARB_imaging")) return;

    // Each of these is followed by its green, blue and alpha, and then by the four biases.
    constexpr GLenum post_convolution_red_scale = 0x801C, post_color_matrix_red_scale = 0x80B4;
    for (GLenum at = 0; at < 8; ++at) {
        reset(post_convolution_red_scale + at, at < 4 ? 1 : 0);
        reset(post_color_matrix_red_scale + at, at < 4 ? 1 : 0);
    }
    constexpr GLenum color_matrix = 0x80B1;
    using Matrix = std::array<GLfloat, 16>;
    Matrix matrix{};
    gl_.GetFloatv(color_matrix, matrix.data());
    normalise(undo, matrix, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, [&gl = gl_](const Matrix& to) {
        const GLenum mode = choice(gl, GL_MATRIX_MODE);
        gl.MatrixMode(GL_COLOR);
        gl.LoadMatrixf(to.data());
        gl.MatrixMode(mode);
    });
}

}  // namespace fragpu::gl
