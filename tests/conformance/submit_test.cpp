// Device::submit() with hand-written shaders: reports of faults, and the watch on loops.
#include "array/job.hpp"
#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

/// Every element from `slow.x` on takes `slow.y` turns, and its result is its count. The elements in `faulty`
/// have sites 1 to 4, and one whose count falls short has site 9.
constexpr std::string_view reporting_shader = R"(
uniform ivec4 fragpu_layout;
uniform ivec3 fragpu_draw;
uniform ivec4 faulty;
uniform ivec2 slow;

#if is_compute
layout(local_size_x = 8, local_size_y = 16) in;
layout(binding = 0, rgba32f) writeonly uniform highp image2D results;
layout(binding = 1, rgba32ui) writeonly uniform highp uimage2D reports;
#define pixel (ivec2(gl_GlobalInvocationID.xy) + ivec2(0, fragpu_draw.z))
#else
layout(location = 0) out vec4 result;
layout(location = 1) out uvec4 report;
#define pixel ivec2(gl_FragCoord.xy)
#endif

uint site_of(int element, bool fell_short) {
    if (element >= fragpu_layout.x) return 0u;
    if (fell_short) return 9u;
    return element == faulty.x ? 1u : element == faulty.y ? 2u : element == faulty.z ? 3u : element == faulty.w ? 4u : 0u;
}

void main() {
    int first = lanes * (fragpu_draw.x + (pixel.y << fragpu_layout.z) + pixel.x);
    bool takes_part = in_phases == 0 || (pixel.x >> 1 & 1) + (pixel.y & 2) == fragpu_draw.y >> 2;
    int turns = takes_part && first >= slow.x && first < fragpu_layout.x ? slow.y : 0;
    int count = 0;
    for (uint noise = 1u; count < turns && noise != 0u; ++count) noise = noise * 5u ^ noise >> 7 | 1u;
    int trail = 1;
    for (int turn = 0; turn < 2 + (count >> 31); ++turn) trail *= 3;

    uvec4 words;
    words.x = site_of(first, count < turns);
    words.y = site_of(first + lanes / 4, count < turns);
    words.z = site_of(first + 2 * lanes / 4, count < turns);
    words.w = site_of(first + 3 * lanes / 4, count < turns);
    words = words << 1 | uint(trail != 9);
#if is_compute
    if (pixel.x >> fragpu_layout.z != 0) return;
    imageStore(results, pixel, vec4(count));
    imageStore(reports, pixel, words);
#else
    result = vec4(count);
    report = words;
    if (!takes_part) discard;
#endif
}
)";

constexpr std::string_view corner_shader = R"(
layout(location = 0) in int vertex;
void main() { gl_Position = vec4(2.0 * vec2(vertex & 1, vertex >> 1) - 1.0, 0.0, 1.0); }
)";

std::shared_ptr<detail::Shader> compile_reporting(detail::Device& device, int lanes,
                                                  const detail::EachTexel& range) {
    const bool compute = range.engine == Engine::compute;
    const char* const es_version = compute ? "310 es" : "300 es";
    const char* const version = device.driver().capabilities.es() ? es_version : compute ? "430" : "330";
    const std::string start =
        concat("#version ", version, "\nprecision highp float;\nprecision highp int;\n");
    return device.shaders().get({compute ? "" : concat(start, corner_shader),
                                 concat(start, "#define lanes ", lanes, "\n#define is_compute ", int{compute},
                                        "\n#define in_phases ", int{range.in_phases}, reporting_shader),
                                 {.values = {{"faulty", {Scalar::int32, 4}}, {"slow", {Scalar::int32, 2}}}}});
}

struct ReportPlan {
    detail::UniformValue faulty{-1, -1, -1, -1};
    detail::UniformValue slow{};
};

detail::Dispatch reporting_pass(detail::Device& device, const detail::ArrayData& target,
                                const ReportPlan& plan) {
    const int lanes = lanes_of(target.type);
    const detail::EachTexel range{device.engine()};
    detail::Dispatch pass{.shader = compile_reporting(device, lanes, range),
                          .targets = {target},
                          .uniforms = {plan.faulty, plan.slow},
                          .range = range};
    pass.describe_fault = [](std::uint32_t site, std::size_t element) {
        return Error(Errc::out_of_range, concat("site ", site, " at element ", element, '.'));
    };
    if (plan.slow[1] == 0 || !device.needs_canary()) return pass;
    pass.describe_cut = [](std::uint32_t site) {
        return Error(Errc::limit_exceeded, concat("cut at site ", site));
    };
    pass.prepare_second_attempt = [&device, lanes](detail::Dispatch& again) {
        again.shader = compile_reporting(device, lanes, {.in_phases = true});
        again.range = detail::EachTexel{.in_phases = true};
    };
    return pass;
}

template <class T = float>
GPUMemory<T> reported(const GPU& on, std::size_t size, const ReportPlan& plan) {
    const algorithms::Job job(on);
    const detail::ArrayData target = allocate(job.device(), element_traits<T>::type, size);
    job.device().submit(reporting_pass(job.device(), target, plan));
    return detail::Access::wrap<GPUMemory<T>>(job.result(target));
}

template <class T>
void expect_first_faults(const GPU& on, std::size_t size) {
    SCOPED_TRACE(concat(size, " of ", to_string(element_traits<T>::type)));
    EXPECT_EQ(reported<T>(on, size, {}).read(), std::vector<T>(size));
    const auto last = static_cast<double>(size - 1);
    for (const std::size_t first : {std::size_t{0}, size / 3, size / 2, size - 1}) {
        const auto at = static_cast<double>(first);
        EXPECT_ERROR(out_of_range, concat("site 2 at element ", first, '.'),
                     reported<T>(on, size, {.faulty = {at + 1, at, last, at + 70}}).read());
    }
}

TEST(Reports, NameTheFirstElementThatHasAFault) {
    const GPU own;
    for (const std::size_t size : {1U, 7U, 64U, 65U, 1025U, 70'001U}) {
        expect_first_faults<float>(own, size);
        expect_first_faults<Vec2>(own, size);
        expect_first_faults<Vec4>(own, size);
    }
    EXPECT_TRUE(reported(own, 0, {.faulty = {0, 0, 0, 0}}).read().empty());
    own.finish();
}

TEST(Reports, AndTheirFindingsMayHaveLayers) {
    expect_first_faults<Vec4>(GPU({.max_texture_size = 64}), 70'001);
}

TEST(Reports, AreSearchedWithoutWaitingOrReadingThemWhole) {
    const GPU own;
    EXPECT_EQ(reported(own, 100'000, {}).read(), Floats(100'000));
    const Spy<&gl::Functions::Finish> finishes(own);
    GLsizei pixels = 0;
    using Reads = Spy<&gl::Functions::ReadPixels>;
    const Reads reads(
        own, [&](GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* out) {
            pixels += width * height;
            Reads::real(x, y, width, height, format, type, out);
        });
    const auto result = reported(own, 100'000, {.faulty = {99'999, -1, -1, -1}});
    EXPECT_EQ(has_workaround("deferred_reads") ? reads.calls() + finishes.calls() : 0, 0);
    EXPECT_ERROR(out_of_range, "site 1 at element 99999.", own.finish());
    EXPECT_LE(pixels, 4);
}

TEST(Reports, AFaultGoesWithAllThatIsComputedFromTheTarget) {
    const GPU own;
    const auto result = reported(own, 100, {.faulty = {-1, -1, 42, -1}});
    auto twice =
        own.program("float a[]", "float gpu(int i) { return 2.0 * a(i); }").exec(100, {{"a", result}});
    const auto sums = inclusive_scan(twice);
    EXPECT_ERROR(out_of_range, "site 3 at element 42.", sums.read());
    own.program("", "float gpu(int i) { return 1.0; }").exec_into(twice);
    EXPECT_EQ(twice.read(), Floats(100, 1));
    own.finish();
}

TEST(Reports, ThePassesOfOneRunFailTogetherAndOnce) {
    const GPU own;
    const algorithms::Job job(own);
    const detail::ArrayData sound = allocate(job.device(), ElementType::float32, 9);
    std::array passes{
        reporting_pass(job.device(), sound, {}),
        reporting_pass(job.device(), allocate(job.device(), ElementType::vec2, 9), {.faulty = {5, 6, 7, 8}})};
    job.device().submit(passes);
    EXPECT_ERROR(out_of_range, "site 1 at element 5.",
                 detail::Access::wrap<GPUMemory<float>>(job.result(sound)).read());
    own.finish();
}

TEST(Reports, NeedRoomForTwoTargets) {
    const GPU own({.engine = Engine::fragment});
    std::size_t& max_targets = detail::Access::device(own)->driver().capabilities.max_targets;
    max_targets = 2;
    expect_first_faults<float>(own, 1000);
    max_targets = 1;
    EXPECT_ERROR(unsupported, "one array at a time", reported(own, 1000, {}));
}

TEST(Reports, OfAnAttemptThatWasCutAreVoid) {
    const GPU own;
    EXPECT_EQ(reported(own, 256, {.slow = {0, 60'000}}).read(), Floats(256, 60'000));
    EXPECT_ERROR(out_of_range, "site 1 at element 250.",
                 reported(own, 256, {.faulty = {250, -1, -1, -1}, .slow = {0, 60'000}}).read_async().get());
    EXPECT_ERROR(out_of_range, "site 1 at element 250.",
                 reported(own, 256, {.faulty = {250, -1, -1, -1}, .slow = {0, 10}}).read());
    own.finish();
}

TEST(Reports, ASecondCutNamesItsSite) {
    const GPU own;
    const auto result = reported(own, 256, {.slow = {252, 100'000}});
    if (has_workaround("loop_budget")) {
        EXPECT_ERROR(limit_exceeded, "cut at site 9", result.read());
    } else {
        EXPECT_EQ(result.read().back(), 100'000);
    }
}

/// Runs a step that counts to `turns` in each of 64 texels, and adds 1 to that in a second step.
Ints counted_by_steps(const GPU& on, std::size_t turns, bool in_groups) {
    const algorithms::Job job(on);
    const detail::ArrayData counts = allocate(job.device(), ElementType::int32, 256);
    algorithms::Step step(job.device());
    step.uniform("turns", turns).output("result", counts).loops(turns).code(R"(
        void count_into(int texel) {
            int count = 0;
            for (uint noise = uint(texel) + 1u; count < turns && noise != 0u; ++count) noise = noise * 5u ^ noise >> 7 | 1u;
            result_store(texel, uvec4(count));
        })");
    in_groups ? step.code("void run(int group, int member) { count_into(member); }").run_groups(1)
              : step.code("void run(int texel) { count_into(texel); }").run();

    algorithms::Step next(job.device());
    next.input("x", counts).code("void run(int texel) { result_store(texel, x_texel(texel) + 1u); }");
    return detail::Access::wrap<GPUMemory<std::int32_t>>(job.result(next.make(ElementType::int32, 256)))
        .read();
}

TEST(Loops, OfAStepAreRightOrAnError) {
    const GPU own;
    for (const bool in_groups : {false, algorithms::Step::has_groups(*detail::Access::device(own))}) {
        EXPECT_EQ(counted_by_steps(own, 60'000, in_groups), Ints(256, 60'001));
        if (has_workaround("loop_budget")) {
            EXPECT_ERROR(limit_exceeded, "65535 turns", counted_by_steps(own, 100'000, in_groups));
        } else {
            EXPECT_EQ(counted_by_steps(own, 100'000, in_groups), Ints(256, 100'001));
        }
    }
}

TEST(Loops, AlgorithmsAreRightWhenTheirStepsAreWatched) {
    const WithVariable watch("FRAGPU_WORKAROUNDS", "loop_budget");
    const GPU own;
    detail::Access::device(own)->driver().capabilities.loop_budget = 100;
    const auto product = matmul(own.alloc(Floats(9 * 50, 2), {9, 50}), own.alloc(Floats(50 * 6, 3), {50, 6}));
    EXPECT_EQ(product.read(), Floats(9 * 6, 300));
    EXPECT_EQ(reduce(own.alloc(counting<std::int32_t>(5000)), "max(a, b)", 0), 5000);
    // The remainder of doubles has a loop.
    EXPECT_EQ(reduce(own.alloc(counting<std::int32_t>(50)), "int(fmod(double(max(a, b)), 64.0))", 0), 50);
}

}  // namespace
}  // namespace fragpu
