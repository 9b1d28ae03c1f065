#include "benchmarks/bare_gl.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "baselines_shaders.hpp"
#include "compiler/glsl/runtime.hpp"
#include "core/device.hpp"
#include "gl/shader.hpp"
#include "gl/transfer.hpp"
#include "gl/vertices.hpp"
#include "support/fail.hpp"

namespace fragpu::benchmarks {
namespace {

enum class Style { plain, in_place, classic };

/// The library's plumbing sets this up and moves its data; step() is nothing but GL calls.
template <class T>
class BareShader final : public workloads::Runner<T> {
public:
    BareShader(const GPU& gpu, const std::vector<T>& a, const std::vector<T>& b, std::string_view shader,
               Style style, std::string_view macros = "")
        : gpu_(gpu),
          scope_(gpu.scope()),
          driver_(detail::Access::device(gpu)->driver()),
          host_a_(a),
          host_b_(b),
          style_(style),
          layout_(layout()),
          a_(driver_, layout_),
          b_(driver_, layout_),
          sum_(driver_, layout_),
          program_(compile(shader, macros)) {}

    void load() override {
        gl::upload(driver_, a_, 0, std::as_bytes(std::span(host_a_)), size() * sizeof(T));
        gl::upload(driver_, b_, 0, std::as_bytes(std::span(host_b_)), size() * sizeof(T));
    }

    void step() override {
        const gl::Functions& gl = driver_.gl;
        if (style_ == Style::classic) {
            sum_ = gl::Texture(driver_, layout_);
            driver_.objects.collect(gl);
        }
        const std::size_t rows =
            style_ == Style::classic ? layout_.height : whole_rows(layout_, texels()) / layout_.width;
        gl.UseProgram(program_.name());
        gl.ActiveTexture(GL_TEXTURE0);
        a_.bind(gl);
        gl.ActiveTexture(GL_TEXTURE1);
        b_.bind(gl);
        vertices_.bind(driver_);
        sum_.bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, 0);
        gl.Viewport(0, 0, static_cast<GLsizei>(layout_.width), static_cast<GLsizei>(rows));
        gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        if (style_ == Style::in_place) std::swap(a_, sum_);
    }

    void finish() override { gpu_.finish(); }

    void read_into(std::span<T> out) override {
        gl::download(driver_, style_ == Style::in_place ? a_ : sum_, 0, std::as_writable_bytes(out));
    }

    std::size_t size() const override { return host_a_.size(); }

private:
    std::size_t texels() const { return texels_for(element_traits<T>::type, size()); }

    gl::Layout layout() const {
        const auto side =
            std::bit_ceil(static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(texels())))));
        return {texel_format(element_traits<T>::type), side, side, 1};
    }

    gl::Handle compile(std::string_view shader, std::string_view macros) {
        const compiler::Target target = compiler::target_of(gpu_.info()).plain();
        gl::Linked linked =
            gl::link(driver_, vertex_shader(target, {}),
                     concat(preamble(target), "#define side_bits ", std::countr_zero(layout_.width), '\n',
                            macros, shader_file(shader)));
        if (!linked.program) fail(Errc::compile_failed, shader, ": ", linked.log);
        const gl::Functions& gl = driver_.gl;
        const GLuint program = linked.program.name();
        gl.UseProgram(program);
        gl.Uniform1i(gl.GetUniformLocation(program, "b"), 1);
        gl.Uniform1i(gl.GetUniformLocation(program, "side"), static_cast<GLint>(layout_.width));
        return std::move(linked.program);
    }

    GPU gpu_;
    GPU::Scope scope_;
    gl::Driver& driver_;
    const std::vector<T>& host_a_;
    const std::vector<T>& host_b_;
    Style style_;
    gl::Layout layout_;
    gl::Texture a_, b_, sum_;
    gl::Vertices vertices_;
    gl::Handle program_;
};

}  // namespace

workloads::RunnerPtr<float> classic_technique(const workloads::VectorAdd& work, const GPU& gpu) {
    return std::make_unique<BareShader<float>>(gpu, work.a, work.b, "add_classic.glsl", Style::classic);
}

workloads::RunnerPtr<float> hand_written(const workloads::VectorAdd& work, const GPU& gpu) {
    return std::make_unique<BareShader<float>>(gpu, work.a, work.b, "add.glsl", Style::plain);
}

workloads::RunnerPtr<double> hand_written(const workloads::DoubleAdd& work, const GPU& gpu) {
    return std::make_unique<BareShader<double>>(gpu, work.a, work.b, "add_doubles.glsl", Style::in_place);
}

workloads::RunnerPtr<float> hand_written_stencil(const std::vector<float>& grid, std::size_t side,
                                                 const GPU& gpu) {
    return std::make_unique<BareShader<float>>(gpu, grid, grid, "flat_stencil.glsl", Style::plain,
                                               concat("#define n ", side, '\n'));
}

}  // namespace fragpu::benchmarks
