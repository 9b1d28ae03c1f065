// Arrays in storage buffers, under shaders that are written by hand.
#include "clc/mirror.hpp"

#include <array>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "clc/suite.hpp"
#include "compiler/glsl/runtime.hpp"
#include "conformance/host.hpp"
#include "core/copy.hpp"
#include "gl/storage_transfer.hpp"

namespace fragpu {
namespace {

using clc::Home;
using clc::Mirror;
using MirroredWords = std::vector<std::uint32_t>;

/// Adds the words of one array to those of another. It faults if the first word that it reads is 13.
constexpr std::string_view adding_shader = R"(
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Sums { uint sums[]; };
layout(std430, binding = 1) buffer Terms { uint terms[]; };
layout(std430, binding = 2) buffer Record { uint record[]; };
uniform ivec3 fragpu_draw;
uniform uint first;
void main() {
    uint at = first + gl_WorkGroupID.x + uint(fragpu_draw.x);
    if (at == 0u && terms[0] == 13u) record[0] = 1u;
    sums[at] += terms[at];
})";

template <class T>
detail::ArrayState& state_of(const GPUMemory<T>& array) {
    return *detail::Access::array(array).state();
}

/// Leaves both in storage.
template <class T>
void add_in_storage(const GPUMemory<T>& sums, const GPUMemory<T>& terms, std::size_t first,
                    std::size_t words) {
    detail::Device& device = *state_of(sums).device;
    const detail::Device::Call call(device);
    const ShaderText text{"",
                          concat(preamble(device.libraries().target(), true), adding_shader),
                          {.values = {{"first", {Scalar::uint32}}}}};
    const std::array uses{clc::ArrayUse{&state_of(sums), true, 4 * first, 4 * words},
                          clc::ArrayUse{&state_of(terms)}};
    clc::submit_on_arrays(
        device, uses,
        {.shader = device.shaders().get(text),
         .uniforms = {{static_cast<double>(first)}},
         .groups = {words, 1, 1},
         .groups_at_once = 1000,
         .describe_fault = [](const auto&) { return Error(Errc::check_failed, "unlucky"); }});
}

template <class T>
const GPUMemory<T>& brought_back(const GPUMemory<T>& array) {
    const detail::Device::Call call(*state_of(array).device);
    Mirror(state_of(array)).bring_to_texture();
    return array;
}

bool has_storage() { return Mirror::can_hold(*detail::Access::device(gpu()), 0); }

/// Floats get the patterns of NaNs and denormals.
template <class T>
void expect_every_bit_to_travel(std::size_t words) {
    MirroredWords bits(words);
    for (std::size_t at = 0; at < words; ++at) bits[at] = static_cast<std::uint32_t>(at * 0x7F9E3779U);
    std::vector<T> values(4 * words / sizeof(T));
    std::memcpy(values.data(), bits.data(), 4 * words);
    const auto sums = gpu().zeros<T>(values.size());
    add_in_storage(sums, gpu().alloc(values), 0, words);
    MirroredWords found(words);
    std::memcpy(found.data(), brought_back(sums).read().data(), 4 * words);
    EXPECT_EQ(found, bits);
}

TEST(Mirror, StorageIsUsedJustWhereComputeShadersMayBe) {
    EXPECT_EQ(has_storage(), has_compute() && environment("FRAGPU_ENGINE") != "fragment");
}

TEST(Mirror, EveryFormatKeepsItsBits) {
    if (!has_storage()) return;
    for (const std::size_t words : {1U, 7U, 17'001U}) {
        expect_every_bit_to_travel<float>(words);
        expect_every_bit_to_travel<std::int32_t>(words);
        expect_every_bit_to_travel<std::uint32_t>(words);
        expect_every_bit_to_travel<std::uint16_t>(words);
        expect_every_bit_to_travel<std::uint8_t>(words);
    }
}

TEST(Mirror, AChainOfLaunchesMovesNothingAndMakesNoObject) {
    if (!has_storage()) return;
    const auto sums = gpu().zeros<std::int32_t>(3);
    auto terms = gpu().alloc(Ints{1, 2, 3});
    add_in_storage(sums, terms, 0, 3);
    const gl::Objects& objects = state_of(sums).device->driver().objects;
    const std::size_t created = objects.created();
    for (int launch = 1; launch < 200; ++launch) add_in_storage(sums, terms, 0, 3);
    EXPECT_EQ(objects.created(), created);
    EXPECT_FALSE(Mirror(state_of(sums)).is_in(Home::texture));
    EXPECT_EQ(Mirror(state_of(terms)).moving_time(Home::storage), 0);

    terms.write(Ints{5}, 2);
    add_in_storage(sums, terms, 0, 3);
    EXPECT_EQ(brought_back(sums).read(), (Ints{201, 402, 605}));
}

TEST(Mirror, AnExpressionKeepsItsValuesAndOnlyTheWrittenRangeComesBack) {
    if (!has_storage()) return;
    const Ints values = counting<std::int32_t>(100);
    const auto sums = gpu().alloc(values), terms = gpu().alloc(values);
    const auto before = sums.read_async();
    Ints expected = values;
    for (const std::size_t at : {41U, 7U, 98U}) {
        add_in_storage(sums, terms, at, 1);
        expected[at] *= 2;
        if (at == 7) continue;
        EXPECT_EQ(brought_back(sums).read(), expected);
    }
    EXPECT_EQ(before.get(), values);
}

TEST(Mirror, AFaultFollowsTheBytesAndHarmsNoOtherArray) {
    if (!has_storage()) return;
    const auto one = gpu().alloc(Ints{1}), thirteen = gpu().alloc(Ints{13});
    const auto failed = gpu().alloc(Ints{0}), heir = gpu().alloc(Ints{0}), sound = gpu().alloc(Ints{0});
    add_in_storage(failed, thirteen, 0, 1);
    add_in_storage(heir, failed, 0, 0);
    for (int launch = 0; launch < 150; ++launch)
        add_in_storage(sound, one, 0, 1);  // Twice round the records.
    EXPECT_ERROR(check_failed, "unlucky", brought_back(failed).read());
    EXPECT_ERROR(check_failed, "unlucky", brought_back(heir).read());
    EXPECT_EQ(brought_back(sound).read(), Ints{150});
    EXPECT_EQ(thirteen.read(), Ints{13});
}

TEST(Mirror, BytesAreCopiedBetweenTexturesFromAnyOffset) {
    const Bytes bytes = counting<std::uint8_t>(128);
    MirroredWords words(32);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    const auto source = gpu().alloc(words), target = gpu().zeros<std::uint32_t>(32);
    detail::Device& device = *state_of(source).device;
    const detail::Device::Call call(device);
    for (std::size_t offset = 16; offset < 32; ++offset) {
        copy_bytes_to_run(device, state_of(source).data, offset, state_of(target).data, 1, 6);
        MirroredWords expected(32);
        std::memcpy(&expected[4], &bytes[offset], 96);
        EXPECT_EQ(target.read(), expected) << offset;
    }
    const auto period = gpu().alloc(counting<std::uint32_t>(8));
    repeat_in_run(device, state_of(period).data, state_of(target).data, 0, 8);
    for (std::uint32_t at = 0; at < words.size(); ++at) words[at] = 1 + at % 8;
    EXPECT_EQ(target.read(), words);
}

TEST(Mirror, ALargeTextureThatIsOutOfDateGoesBackToThePool) {
    if (!has_storage()) return;
    constexpr std::size_t words = 1U << 18U;
    const auto array = gpu().zeros<std::int32_t>(words);
    const detail::Device::Call call(*state_of(array).device);
    Mirror mirror(state_of(array));
    const auto fill = [&](std::int32_t value, std::size_t count) {
        gl::fill(state_of(array).device->driver(), *mirror.storage_to_write(0, 4 * count), 0, 4 * count,
                 std::as_bytes(std::span(&value, 1)));
        mirror.drop_second_copy();
        return state_of(array).data.texture->has_memory();
    };
    EXPECT_TRUE(fill(1, 5));
    EXPECT_FALSE(fill(2, words - 1));
    Ints expected(words, 2);
    expected.back() = 0;
    EXPECT_TRUE(brought_back(array).read() == expected);
}

TEST(Mirror, VeryLargeArraysThatShareATextureDoNotComeToShareItsTwin) {
    if (!has_storage()) return;
    constexpr std::size_t words = 1U << 18U;
    const auto first = gpu().zeros<std::int32_t>(words), second = gpu().zeros<std::int32_t>(words);
    const detail::Device::Call call(*state_of(first).device);
    state_of(second).data = state_of(first).data;
    for (const auto* array : {&first, &second}) {
        Mirror(state_of(*array)).storage();
        Mirror(state_of(*array)).drop_second_copy(words);
    }
    add_in_storage(first, gpu().alloc(Ints{7}), 0, 1);
    EXPECT_EQ(brought_back(first).read()[0], 7);
    EXPECT_EQ(brought_back(second).read()[0], 0);
}

TEST(Mirror, AHostKeepsItsBufferBindings) {
    if (!has_storage()) return;
    const Host host;
    const gl::Functions& gl = host.gl;
    const GLuint own = host.make(gl.GenBuffers);
    gl.BindBuffer(GL_COPY_READ_BUFFER, own);
    gl.BufferData(GL_COPY_READ_BUFFER, 1024, nullptr, GL_STATIC_DRAW);
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, own);
    gl.BindBufferRange(GL_SHADER_STORAGE_BUFFER, 2, own, 256, 64);
    gl.BindBuffer(GL_SHADER_STORAGE_BUFFER, 0);
    const auto bindings = [&gl] {
        std::vector<GLint64> found{gl.integer(GL_SHADER_STORAGE_BUFFER_BINDING),
                                   gl.integer(GL_COPY_READ_BUFFER_BINDING),
                                   gl.integer(GL_COPY_WRITE_BUFFER_BINDING)};
        for (GLuint unit = 0; unit < 3; ++unit) {
            for (const GLenum name :
                 std::array<GLenum, 3>{GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                                       GL_SHADER_STORAGE_BUFFER_SIZE})
                gl.GetInteger64i_v(name, unit, &found.emplace_back());
        }
        return found;
    };
    const std::vector<GLint64> before = bindings();
    const GPU guest = host.adopt();
    const auto sums = guest.alloc(Ints{1, 2});
    add_in_storage(sums, guest.alloc(Ints{3, 4}), 0, 2);
    EXPECT_EQ(brought_back(sums).read(), (Ints{4, 6}));
    EXPECT_EQ(bindings(), before);
}

TEST(Mirror, SecondCopiesGiveWayToNewArrays) {
    if (!has_storage()) return;
    constexpr std::size_t words = 1U << 16U;
    const GPU small({.memory_limit = 4 * 4 * words + 4096});
    const auto sums = small.zeros<std::int32_t>(words), terms = small.alloc(Ints(words, 2));
    add_in_storage(sums, terms, 0, 1);
    const auto third = small.zeros<std::int32_t>(words);
    EXPECT_FALSE(Mirror(state_of(terms)).is_in(Home::storage));
    EXPECT_ERROR(out_of_memory, "memory_limit", add_in_storage(sums, third, 0, 1));
    EXPECT_EQ(brought_back(sums).read()[0], 2);
}

}  // namespace
}  // namespace fragpu
