// Drivers that are not at hand, each imitated as its specification or its source describes it.
#include <map>
#include <regex>

#include "conformance/algorithms/checks.hpp"
#include "conformance/imitation/limits.hpp"
#include "conformance/spy.hpp"

namespace fragpu::imitation {
namespace {

using algorithm_tests::whole_numbers;

void expect_right_product(const GPU& own) {
    constexpr std::size_t rows = 19, inner = 7, columns = 10;
    const Floats a = whole_numbers<float>(rows * inner, -9, 9),
                 b = whole_numbers<float>(inner * columns, -9, 9);
    Floats product(rows * columns);
    for (std::size_t at = 0; at < product.size(); ++at) {
        for (std::size_t k = 0; k < inner; ++k)
            product[at] += a[at / columns * inner + k] * b[k * columns + at % columns];
    }
    EXPECT_EQ(matmul(own.alloc(a, {rows, inner}), own.alloc(b, {inner, columns})).read(), product);
}

TEST(Imitated, PixelsOfFewBitsTakeMorePasses) {
    for (const GLint bits : {512, 256, 128}) {
        SCOPED_TRACE(bits);
        const PixelBits limit(bits);
        const GPU own({.engine = Engine::fragment});
        expect_right_product(own);

        std::array<GPUMemory<float>, 5> outs;
        for (auto& out : outs) out = own.zeros<float>(3);
        own.program("", R"(void gpu(int i, out float a, out float b, out float c, out float d, out float e) {
                a = float(i); b = a + 1.0; c = b + 1.0; d = c + 1.0; e = d + 1.0; })")
            .exec_into({outs[0], outs[1], outs[2], outs[3], outs[4]});
        for (std::size_t at = 0; at < outs.size(); ++at)
            EXPECT_EQ(outs[at].read(), counting(3, static_cast<float>(at)));

        const auto [keys, values] = sort_by_key(own.alloc({5, 4, 3, 2, 1}), own.alloc(counting(5)));
        EXPECT_EQ(keys.read(), counting<std::int32_t>(5));
        EXPECT_EQ(values.read(), (Floats{5, 4, 3, 2, 1}));
    }
}

TEST(Imitated, TheResetStatusOfEs30HasASuffix) {
    const WithVariable every_extension("FRAGPU_BASELINE", nullptr);
    FRAGPU_HOOK(GetString, [](auto& next, GLenum name) {
        return name == GL_VERSION ? reinterpret_cast<const GLubyte*>("OpenGL ES 3.0 (ANGLE)") : next(name);
    });
    FRAGPU_HOOK(GetIntegerv, [](auto& next, GLenum name, GLint* value) {
        if (name == GL_RESET_NOTIFICATION_STRATEGY) return void(*value = GL_LOSE_CONTEXT_ON_RESET);
        next(name, value);
        if (name == GL_MINOR_VERSION) *value = 0;
    });
    FRAGPU_HOOK(GetStringi, [](auto& next, GLenum name, GLuint index) {
        return index == 0 ? reinterpret_cast<const GLubyte*>("GL_KHR_robustness") : next(name, index);
    });
    FRAGPU_HOOK(GetGraphicsResetStatus, [](auto& /*next*/) -> GLenum { return raise_error(), GL_NO_ERROR; });
    int questions = 0;
    const Hook<"glGetGraphicsResetStatusKHR", PFNGLGETGRAPHICSRESETSTATUSPROC> suffixed(
        [&](auto& /*next*/) -> GLenum {
            ++questions;
            return GL_NO_ERROR;
        });
    const GPU own({.api = Api::gles, .engine = Engine::fragment});
    EXPECT_EQ((2 * own.alloc(counting(3))).read(), (Floats{2, 4, 6}));
    EXPECT_GT(questions, 0);
}

TEST(Imitated, AClockOfNoBitsGivesNoTime) {
    const WithVariable every_extension("FRAGPU_BASELINE", nullptr);
    const ClockBits clock(0);
    for (const Api api : {Api::gl, Api::gles})
        EXPECT_ERROR(unsupported, "no timestamps", GPU({.api = api}).time([] {}));
}

TEST(Imitated, AClockMayStartAgainDuringATimer) {
    const ClockBits clock(30);
    const GPU own({.api = Api::gl});
    const Timer timer = own.time([] {});
    std::vector<GLuint64> readings = {(1U << 30U) - 1000, 500};
    const Spy<&gl::Functions::GetQueryObjectui64v> read(own, [&](GLuint, GLenum, GLuint64* time) {
        *time = readings.front();
        readings.erase(readings.begin());
    });
    EXPECT_EQ(timer.get(), std::chrono::nanoseconds(1500));
}

/// A GPU that only counts the time of its work, and serves other processes for 2 ms after every fifth launch.
class BusyGpu {
public:
    BusyGpu(GLuint64 draw_nanoseconds, GLuint64 dispatch_nanoseconds)
        : draw_(draw_nanoseconds), dispatch_(dispatch_nanoseconds) {}

private:
    void launch(GLuint64 nanoseconds) { now_ += nanoseconds + (++launches_ % 5 == 0 ? 2'000'000 : 0); }

    GLuint64 draw_, dispatch_, now_ = 0, launches_ = 0;
    std::map<GLuint, GLuint64> stamps_;

    const ClockBits clock_{64};
    FRAGPU_HOOK(GetString, [](auto& next, GLenum name) {
        return name == GL_RENDERER ? reinterpret_cast<const GLubyte*>("A busy GPU") : next(name);
    });
    FRAGPU_HOOK(DrawArrays, [this](auto& /*next*/, auto... /*vertices*/) { this->launch(draw_); });
    FRAGPU_HOOK(DispatchCompute, [this](auto& /*next*/, auto... /*groups*/) { this->launch(dispatch_); });
    FRAGPU_HOOK(QueryCounter, [this](auto& /*next*/, GLuint query, GLenum) { stamps_[query] = now_; });
    FRAGPU_HOOK(GetQueryObjectui64v,
                [this](auto& /*next*/, GLuint query, GLenum, GLuint64* time) { *time = stamps_[query]; });
};

TEST(Imitated, ABusyGpuGetsItsQuickerEngine) {
    const WithVariable no_choice("FRAGPU_ENGINE", nullptr);
    const auto engine_for = [](GLuint64 draw_nanoseconds, GLuint64 dispatch_nanoseconds) {
        const BusyGpu busy(draw_nanoseconds, dispatch_nanoseconds);
        return GPU({.api = Api::gl}).info().engine;
    };
    const bool has_choice = has_compute(GPU({.api = Api::gl}).info());
    EXPECT_EQ(engine_for(80'000, 6'000), has_choice ? Engine::compute : Engine::fragment);
    EXPECT_EQ(engine_for(8'000, 6'000), Engine::fragment);
}

/// ES need not have NaNs. Here one that is drawn into a float target becomes 0.
class LostNans {
    static std::string scrubbed(const std::string& source) {
        static const std::regex float_target(R"(\) out vec4 (\w+);)");
        std::string scrubs;
        for (std::sregex_iterator match(source.begin(), source.end(), float_target), end; match != end;
             ++match) {
            const std::string name = (*match)[1];
            append(scrubs, name, " = uintBitsToFloat(floatBitsToUint(", name,
                   ") * uvec4(lessThanEqual(floatBitsToUint(", name, ") << 1, uvec4(0xFF000000u))));\n");
        }
        if (scrubs.empty()) return source;
        std::string renamed = source;
        renamed.replace(renamed.find("void main("), 10, "void unscrubbed(");
        return concat(renamed, "\nvoid main() {\nunscrubbed();\n", scrubs, "}\n");
    }

    FRAGPU_HOOK(ShaderSource, [](auto& next, GLuint shader, GLsizei count, const GLchar* const* text,
                                 const GLint* lengths) {
        const std::string source = scrubbed(*text);
        const GLchar* const changed = source.c_str();
        next(shader, count, &changed, lengths);
    });
};

TEST(Imitated, NoAlgorithmStoresANanOfItsOwn) {
    const LostNans driver;
    const GPU own({.engine = Engine::fragment});
    ASSERT_EQ((own.alloc({algorithm_tests::nan, 1.0F}) + 1).read(), (Floats{0, 2}));
    for (const std::size_t size : {5U, 6U, 7U, 8U, 1001U}) {
        SCOPED_TRACE(size);
        const Floats ascending = counting(size), descending(ascending.rbegin(), ascending.rend());
        const auto x = own.alloc(descending);
        EXPECT_EQ(sort(x).read(), ascending);
        EXPECT_EQ(sort_by_key(x, own.alloc(ascending)).second.read(), descending);
        EXPECT_EQ(scatter_add(x, cast<std::int32_t>(x) - 1, size).read(), ascending);
        EXPECT_EQ(sum(histogram(x, 300, 0.5, 2000)), size);
        EXPECT_EQ(histogram(x, 300, 0, 3).read()[0], 0U);
        EXPECT_EQ(argmin(x), size - 1);
        EXPECT_EQ(max_value(-x), -1);
        EXPECT_EQ(inclusive_scan(x).read().back(), sum(x));
    }
    expect_right_product(own);
}

TEST(Imitated, ACompatibilityProfileDrawsNothingWithoutAttributeZero) {
    const auto needs_attribute = [](auto& next, auto... arguments) {
        GLint enabled = 0;
        FRAGPU_REAL(GetVertexAttribiv)(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        if (enabled != 0) next(arguments...);
    };
    FRAGPU_HOOK(DrawArrays, needs_attribute);
    FRAGPU_HOOK(DrawArraysInstanced, needs_attribute);
    const GPU own({.engine = Engine::fragment});
    EXPECT_EQ(scatter(own.alloc(counting(3)) + 1, own.alloc({2, 0, 1}), 3).read(), (Floats{3, 4, 2}));
}

TEST(Imitated, SoftwareDevicesAreKnownByAnyOfTheirNames) {
    const WithVariable no_choice("FRAGPU_ENGINE", nullptr);
    const char* renderer = nullptr;
    FRAGPU_HOOK(GetString, [&renderer](auto& next, GLenum name) {
        return name == GL_RENDERER ? reinterpret_cast<const GLubyte*>(renderer) : next(name);
    });
    int dispatches = 0;
    FRAGPU_HOOK(DispatchCompute,
                [&dispatches](auto& next, auto... groups) { return ++dispatches, next(groups...); });
    for (const char* name :
         {"virgl (LLVMPIPE (LLVM 15.0.6, 256 bits))", "D3D12 (Microsoft Basic Render Driver)",
          "ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)",
          "Apple Software Renderer"}) {
        renderer = name;
        const DeviceInfo info = GPU().info();
        EXPECT_TRUE(info.software) << name;
        EXPECT_EQ(info.engine, Engine::fragment);
    }
    EXPECT_EQ(dispatches, 0) << "the engines were timed";
    for (const char* name : {"Apple M2", "virgl (AMD Radeon RX 6600 (navi23, LLVM 15.0.6))", "Mali-G78"})
        EXPECT_FALSE(gl::is_software(name)) << name;
}

}  // namespace
}  // namespace fragpu::imitation
