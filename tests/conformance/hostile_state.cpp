#include "conformance/hostile_state.hpp"

namespace fragpu {
namespace {

using Enums = std::initializer_list<GLenum>;

constexpr GLenum pack_invert_mesa = 0x8758, pack_reverse_row_order_angle = 0x93A4, histogram_switch = 0x8024,
                 colour_matrix = 0x80B1, post_colour_matrix_red_bias = 0x80B8,
                 conservative_raster_nv = 0x9346, raster_multisample_ext = 0x9327,
                 exclusive_scissor_test_nv = 0x9555, position_w_scale_nv = 0x937C,
                 shading_rate_image_nv = 0x9563, representative_fragment_test_nv = 0x937F,
                 coverage_to_colour_nv = 0x92DD;

const Enums hostile_switches = {GL_BLEND,
                                GL_SCISSOR_TEST,
                                GL_CULL_FACE,
                                GL_RASTERIZER_DISCARD,
                                GL_DEPTH_TEST,
                                GL_STENCIL_TEST,
                                GL_SAMPLE_ALPHA_TO_COVERAGE,
                                GL_SAMPLE_COVERAGE,
                                GL_SAMPLE_MASK,
                                GL_SAMPLE_SHADING,
                                GL_POLYGON_OFFSET_FILL,
                                GL_DEPTH_CLAMP,
                                GL_COLOR_LOGIC_OP,
                                GL_CLIP_DISTANCE0,
                                GL_CLIP_DISTANCE7,
                                GL_POLYGON_SMOOTH,
                                GL_PRIMITIVE_RESTART,
                                GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                GL_DEBUG_OUTPUT,
                                GL_ALPHA_TEST,
                                GL_POLYGON_STIPPLE,
                                GL_POINT_SMOOTH,
                                GL_POINT_SPRITE,
                                GL_FOG,
                                GL_LIGHTING,
                                GL_COLOR_SUM,
                                histogram_switch,
                                conservative_raster_nv,
                                raster_multisample_ext,
                                exclusive_scissor_test_nv,
                                position_w_scale_nv,
                                shading_rate_image_nv,
                                representative_fragment_test_nv,
                                coverage_to_colour_nv};

const Enums hostile_pixel_counts = {GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,     GL_PACK_SKIP_ROWS,
                                    GL_PACK_SKIP_PIXELS,   GL_PACK_IMAGE_HEIGHT,   GL_PACK_SKIP_IMAGES,
                                    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS,
                                    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};

const Enums hostile_pixel_flags = {GL_PACK_SWAP_BYTES,  GL_UNPACK_SWAP_BYTES, GL_PACK_LSB_FIRST,
                                   GL_UNPACK_LSB_FIRST, pack_invert_mesa,     pack_reverse_row_order_angle};

const Enums hostile_pixel_transfers = {GL_RED_SCALE, GL_ALPHA_SCALE, GL_GREEN_BIAS, GL_MAP_COLOR,
                                       post_colour_matrix_red_bias};

const Enums other_state = {GL_CURRENT_PROGRAM,
                           GL_VERTEX_ARRAY_BINDING,
                           GL_DRAW_FRAMEBUFFER_BINDING,
                           GL_READ_FRAMEBUFFER_BINDING,
                           GL_ARRAY_BUFFER_BINDING,
                           GL_PIXEL_PACK_BUFFER_BINDING,
                           GL_PIXEL_UNPACK_BUFFER_BINDING,
                           GL_COPY_READ_BUFFER_BINDING,
                           GL_QUERY_BUFFER_BINDING,
                           GL_ACTIVE_TEXTURE,
                           GL_VIEWPORT,
                           GL_SCISSOR_BOX,
                           GL_DITHER,
                           GL_COLOR_WRITEMASK,
                           GL_COLOR_CLEAR_VALUE,
                           GL_POLYGON_MODE,
                           GL_POINT_SIZE,
                           GL_PROGRAM_POINT_SIZE,
                           GL_CLAMP_READ_COLOR,
                           GL_CLAMP_FRAGMENT_COLOR,
                           GL_CLIP_ORIGIN,
                           GL_CLIP_DEPTH_MODE,
                           GL_FRAMEBUFFER_SRGB,
                           GL_MATRIX_MODE,
                           colour_matrix,
                           GL_WINDOW_RECTANGLE_MODE_EXT,
                           GL_NUM_WINDOW_RECTANGLES_EXT};

void forget_errors(const gl::Functions& gl) {
    while (gl.GetError() != GL_NO_ERROR) continue;
}

void bind_hostile_objects(const Host& host) {
    const gl::Functions& gl = host.gl;
    const GLuint sampler = host.make(gl.GenSamplers);  // Its default filters make our textures incomplete.
    gl.SamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint unit = 0; unit < 3; ++unit) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        host.make_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 1, 1, nullptr);
        gl.BindTexture(GL_TEXTURE_2D_ARRAY, host.make(gl.GenTextures));
        gl.BindSampler(unit, sampler);
    }
    if (gl.BindImageTexture != nullptr) {
        const GLuint image = host.make(gl.GenTextures);
        gl.BindTexture(GL_TEXTURE_2D, image);
        gl.TexStorage2D(GL_TEXTURE_2D, 1, GL_R32F, 1, 1);
        gl.BindImageTexture(0, image, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32F);
    }
    for (const GLenum target : Enums{GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
        gl.BindBuffer(target, host.make(gl.GenBuffers));
    for (const GLenum target : Enums{GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER})
        gl.BindFramebuffer(target, host.make(gl.GenFramebuffers));
    gl.BindVertexArray(host.make(gl.GenVertexArrays));
}

/// The driver decides which of these it has, and not the library's own list.
void try_hostile_names(const Host& host) {
    const gl::Functions& gl = host.gl;
    for (const GLenum name : hostile_switches) gl.Enable(name);
    for (const GLenum name : hostile_pixel_counts) gl.PixelStorei(name, 8);
    for (const GLenum name : hostile_pixel_flags) gl.PixelStorei(name, 1);
    if (gl.ES_VERSION_3_0 != 0) {  // ES has no such state, but NVIDIA lets it be set.
        gl.PixelStorei(GL_PACK_SWAP_BYTES, 0);
        gl.PixelStorei(GL_UNPACK_SWAP_BYTES, 0);
    } else {
        gl.BindBuffer(GL_QUERY_BUFFER, host.make(gl.GenBuffers));
    }
    (gl.ES_VERSION_3_0 != 0 ? gl.Disable : gl.Enable)(GL_FRAMEBUFFER_SRGB);
    if (is_compatibility_profile(gl)) {
        for (const GLenum name : hostile_pixel_transfers) gl.PixelTransferf(name, 3);
        gl.MatrixMode(GL_COLOR);
        if (gl.integer(GL_MATRIX_MODE) == GL_COLOR) gl.Scalef(2, 3, 4);
        gl.MatrixMode(GL_PROJECTION);
    }
    forget_errors(gl);
}

void set_hostile_extensions(const gl::Functions& gl) {
    if (gl.ColorMaski != nullptr || gl.has("GL_OES_draw_buffers_indexed"))
        gl.ColorMaski(1, GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    if (gl.Disablei != nullptr || gl.has("GL_OES_draw_buffers_indexed")) {
        gl.Disablei(GL_BLEND, 0);
        gl.Disablei(GL_BLEND, 2);
    }
    if (gl.ViewportArrayv != nullptr || gl.has("GL_OES_viewport_array"))
        gl.ViewportArrayv(1, 1, std::array<GLfloat, 4>{1, 2, 3, 4}.data());
    if (gl.ClipControl != nullptr || gl.has("GL_EXT_clip_control"))
        gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    if (gl.PolygonMode != nullptr || gl.has("GL_NV_polygon_mode")) gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    if (gl.has("GL_EXT_window_rectangles"))
        gl.WindowRectanglesEXT(GL_INCLUSIVE_EXT, 1, std::array<GLint, 4>{1, 1, 1, 1}.data());
    if (gl.has("GL_NV_clip_space_w_scaling")) gl.ViewportPositionWScaleNV(0, 0.5F, 0.25F);
    if (gl.has("GL_NV_viewport_swizzle")) {
        gl.ViewportSwizzleNV(0, GL_VIEWPORT_SWIZZLE_NEGATIVE_Y_NV, GL_VIEWPORT_SWIZZLE_POSITIVE_X_NV,
                             GL_VIEWPORT_SWIZZLE_POSITIVE_Z_NV, GL_VIEWPORT_SWIZZLE_POSITIVE_W_NV);
    }
}

void set_hostile_desktop_state(const gl::Functions& gl) {
    gl.LogicOp(GL_CLEAR);
    gl.PointSize(7);
    gl.PrimitiveRestartIndex(2);
    gl.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    gl.ClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    if (!is_compatibility_profile(gl)) return;
    gl.ClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    gl.AlphaFunc(GL_NEVER, 0);
    gl.PolygonMode(GL_BACK, GL_POINT);
    gl.PointParameterf(GL_POINT_SIZE_MIN, 5);
    gl.PixelZoom(2, 3);
}

}  // namespace

bool is_compatibility_profile(const gl::Functions& gl) {
    return gl.VERSION_3_3 != 0 &&
           (gl.integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
}

Snapshot snapshot(const gl::Functions& gl) {
    Snapshot state;
    const auto record = [&](const std::string& key, GLenum name) {
        std::array<GLfloat, 16> values{};
        gl.GetFloatv(name, values.data());
        std::copy_n(values.begin(), 4, state[concat(key, name)].begin());
    };
    for (const Enums names : {hostile_switches, hostile_pixel_counts, hostile_pixel_flags,
                              hostile_pixel_transfers, other_state}) {
        for (const GLenum name : names) record("state ", name);
    }
    const auto active = static_cast<GLenum>(gl.integer(GL_ACTIVE_TEXTURE));
    for (GLuint index = 0; index < 4; ++index) {
        gl.ActiveTexture(GL_TEXTURE0 + index);
        for (const GLenum name :
             Enums{GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING})
            record(concat("unit ", index, ' '), name);
        for (const GLenum name : Enums{GL_VIEWPORT, GL_COLOR_WRITEMASK, GL_IMAGE_BINDING_NAME,
                                       GL_WINDOW_RECTANGLE_EXT, GL_VIEWPORT_SWIZZLE_X_NV}) {
            std::array<GLint, 4> values{};
            gl.GetIntegeri_v(name, index, values.data());
            std::ranges::copy(values, state[concat("index ", index, ' ', name)].begin());
        }
        if (gl.has("GL_NV_clip_space_w_scaling"))
            gl.GetFloati_v(GL_VIEWPORT_POSITION_W_SCALE_X_COEFF_NV, index,
                           state[concat("w scale ", index)].data());
        for (const GLenum name : Enums{GL_BLEND, GL_SCISSOR_TEST, exclusive_scissor_test_nv}) {
            if (gl.IsEnabledi != nullptr)
                state[concat("index ", index, ' ', name)][0] = gl.IsEnabledi(name, index);
        }
    }
    gl.ActiveTexture(active);
    forget_errors(gl);
    return state;
}

void set_hostile_state(const Host& host) {
    const gl::Functions& gl = host.gl;
    if (is_compatibility_profile(gl)) gl.PolygonStipple(std::array<GLubyte, 128>{}.data());
    bind_hostile_objects(host);
    ASSERT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
    try_hostile_names(host);
    gl.BlendFunc(GL_ONE, GL_ONE);
    gl.Scissor(0, 0, 1, 1);
    gl.Viewport(5, 6, 7, 8);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.FrontFace(GL_CW);
    gl.DepthFunc(GL_NEVER);
    gl.StencilFunc(GL_NEVER, 0, 0);
    gl.SampleCoverage(0, GL_FALSE);
    gl.ColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    set_hostile_extensions(gl);
    if (gl.VERSION_3_3 != 0) set_hostile_desktop_state(gl);
    ASSERT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
}

}  // namespace fragpu
