#include <algorithm>
#include <array>
#include <bit>
#include <random>

#include "icd/fixture.hpp"

namespace fragpu::icd_test {
namespace {

using Buffers = Platform;
using Triple = std::array<std::size_t, 3>;

TEST_F(Buffers, TransfersAtAnyByteAgreeWithTheHost) {
    // With FRAGPU_MAX_TEXTURE_SIZE=16 it has several layers.
    constexpr std::size_t size = 10'003, origin = 256;
    Bytes model = varied_bytes(size);
    cl_mem whole = buffer_of(model), part = sub_buffer(whole, origin, size - origin);
    std::mt19937 random(1);
    for (unsigned turn = 0; turn < 120; ++turn) {
        const std::size_t count = 2 + 2 * (random() % (turn % 2 == 0 ? 9 : 2000));
        const std::size_t at = random() % (size - origin - 2 * count + 1);
        std::uint8_t* const place = &model[origin + at];
        // The host's pointer is odd too.
        Bytes host = varied_bytes(count + 1, turn);
        if (turn % 3 == 0) {
            EXPECT_OK(clEnqueueWriteBuffer(queue, part, CL_TRUE, at, count, &host[1], 0, nullptr, nullptr));
            std::copy_n(&host[1], count, place);
        } else if (turn % 3 == 1) {
            EXPECT_OK(
                clEnqueueCopyBuffer(queue, whole, part, origin + at + count, at, count, 0, nullptr, nullptr));
            std::copy_n(place + count, count, place);
        } else {
            EXPECT_OK(
                clEnqueueFillBuffer(queue, part, host.data(), 2, at + at % 2, count, 0, nullptr, nullptr));
            for (std::size_t k = 0; k < count; ++k) place[at % 2 + k] = host[k % 2];
        }
        EXPECT_OK(clEnqueueReadBuffer(queue, part, CL_TRUE, at, count, &host[1], 0, nullptr, nullptr));
        ASSERT_TRUE(std::equal(place, place + count, &host[1])) << turn;
    }
    EXPECT_EQ(bytes_in(whole), model);
}

TEST_F(Buffers, FillsAndCopiesFindTheBytesWhereKernelsLeftThem) {
    std::array models{varied_bytes(100'000), varied_bytes(90'003, 1)};
    const std::array buffers{buffer_of(models[0]), buffer_of(models[1])};
    cl_kernel flip = kernel_in(
        built("kernel void flip(global int* x, int bits) { x[get_global_id(0)] ^= bits; }"), "flip");
    std::mt19937 random(2);
    for (unsigned turn = 0; turn < 80; ++turn) {
        const std::size_t to = random() % 2, from = random() % 2;
        Bytes& model = models[to];
        if (turn % 5 == 1) {
            EXPECT_OK(run(flip, buffers[to], -1, 1024));
            for (std::size_t at = 0; at < 4096; ++at) model[at] ^= 255;
        } else if (turn % 2 == 0) {
            const std::size_t count = 1 + random() % 40'000, at = random() % 4000, source = 45'000 + turn / 2;
            EXPECT_OK(clEnqueueCopyBuffer(queue, buffers[from], buffers[to], source, at, count, 0, nullptr,
                                          nullptr));
            std::copy_n(&models[from][source], count, &model[at]);
        } else {
            const Bytes pattern = varied_bytes(std::size_t{1} << random() % 8, turn);
            const std::size_t at = random() % 20 * pattern.size();
            const std::size_t count =
                ((turn % 4 == 1 ? 70'000 : 300) / pattern.size() + random() % 9) * pattern.size();
            EXPECT_OK(clEnqueueFillBuffer(queue, buffers[to], pattern.data(), pattern.size(), at, count, 0,
                                          nullptr, nullptr));
            for (std::size_t k = 0; k < count; ++k) model[at + k] = pattern[k % pattern.size()];
            const Bytes fresh = varied_bytes(1000, turn);
            EXPECT_OK(clEnqueueWriteBuffer(queue, buffers[to], CL_TRUE, 45'000, fresh.size(), fresh.data(), 0,
                                           nullptr, nullptr));
            std::ranges::copy(fresh, &model[45'000]);
        }
        ASSERT_TRUE(bytes_in(buffers[to]) == model) << turn;
    }
}

TEST_F(Buffers, LongOddTransfersGoInPieces) {
    std::string host = "a text of odd length.";
    while (host.size() <= std::size_t{4} << 20U) host += host;
    const std::size_t count = host.size();
    std::string result(count, '?');
    cl_mem first = clCreateBuffer(context, 0, count + 1, nullptr, nullptr);
    cl_mem second = clCreateBuffer(context, 0, count + 3, nullptr, nullptr);
    EXPECT_OK(clEnqueueWriteBuffer(queue, first, CL_FALSE, 1, count, host.data(), 0, nullptr, nullptr));
    EXPECT_OK(clEnqueueCopyBuffer(queue, first, second, 1, 3, count, 0, nullptr, nullptr));
    EXPECT_OK(clEnqueueReadBuffer(queue, second, CL_TRUE, 3, count, result.data(), 0, nullptr, nullptr));
    EXPECT_TRUE(result == host);
    for (cl_mem buffer : {first, second}) EXPECT_OK(clReleaseMemObject(buffer));
}

TEST_F(Buffers, LongFillsAndCopiesStartAndEndAtAnyByte) {
    constexpr std::size_t length = (std::size_t{1} << 20U) + 128, source = length + 256;
    Bytes model = varied_bytes(source + length + 16);
    cl_mem buffer = buffer_of(model);
    for (std::size_t turn = 0; turn < 4; ++turn) {
        EXPECT_OK(clEnqueueCopyBuffer(queue, buffer, buffer, source + 2 * turn, turn, length + 2 * turn, 0,
                                      nullptr, nullptr));
        std::copy_n(&model[source + 2 * turn], length + 2 * turn, &model[turn]);
        ASSERT_TRUE(bytes_in(buffer) == model) << turn;
    }
    for (const std::size_t size : {1U, 2U, 128U}) {
        const Bytes pattern = varied_bytes(size, 9);
        EXPECT_OK(
            clEnqueueFillBuffer(queue, buffer, pattern.data(), size, size, length, 0, nullptr, nullptr));
        for (std::size_t k = 0; k < length; ++k) model[size + k] = pattern[k % size];
        ASSERT_TRUE(bytes_in(buffer) == model) << size;
    }
}

TEST_F(Buffers, AWholeCopyIsItsOwn) {
    cl_mem from = buffer_of(Ints{1, 2, 3}), to = buffer_of(Ints{0, 0, 0});
    const cl_int seven = 7;
    EXPECT_OK(clEnqueueCopyBuffer(queue, from, to, 0, 0, 12, 0, nullptr, nullptr));
    EXPECT_OK(clEnqueueFillBuffer(queue, from, &seven, 4, 4, 8, 0, nullptr, nullptr));
    EXPECT_OK(clEnqueueMigrateMemObjects(queue, 1, &to, CL_MIGRATE_MEM_OBJECT_HOST, 0, nullptr, nullptr));
    EXPECT_EQ(ints_in(from), (Ints{1, 7, 7}));
    EXPECT_EQ(ints_in(to), (Ints{1, 2, 3}));
}

TEST_F(Buffers, RectanglesMoveTheirRowsAlone) {
    const Bytes host = varied_bytes(200, 1);
    cl_mem buffer = buffer_of(Bytes(400));
    const Triple origin{3, 1, 1}, host_origin{1, 2, 0}, region{5, 2, 3}, beside{9, 1, 1}, zero{};
    EXPECT_OK(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, origin.data(), host_origin.data(),
                                       region.data(), 20, 80, 7, 35, host.data(), 0, nullptr, nullptr));
    // The rows of these two interleave.
    EXPECT_OK(clEnqueueCopyBufferRect(queue, buffer, buffer, origin.data(), beside.data(), region.data(), 20,
                                      80, 20, 80, 0, nullptr, nullptr));
    Bytes packed(30), expected(400), expected_packed;
    EXPECT_OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, beside.data(), zero.data(), region.data(), 20,
                                      80, 0, 0, packed.data(), 0, nullptr, nullptr));
    for (std::size_t at = 0; at < packed.size(); ++at) {
        const std::size_t x = at % 5, y = at / 5 % 2, z = at / 10, row = 80 * (z + 1) + 20 * (y + 1);
        expected_packed.push_back(host[35 * z + 7 * (y + 2) + x + 1]);
        expected[row + x + 3] = expected[row + x + 9] = expected_packed.back();
    }
    EXPECT_EQ(packed, expected_packed);
    EXPECT_EQ(bytes_in(buffer), expected);
}

TEST_F(Buffers, BadRectanglesAreRefused) {
    cl_mem buffer = buffer_of(Bytes(400));
    const auto copy = [&](const Triple& to, const Triple& region, std::size_t row, std::size_t slice) {
        return clEnqueueCopyBufferRect(queue, buffer, buffer, Triple{}.data(), to.data(), region.data(), row,
                                       slice, row, slice, 0, nullptr, nullptr);
    };
    EXPECT_EQ(copy({4, 1, 0}, {5, 2, 1}, 20, 0), CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(copy({5, 0, 0}, {5, 0, 1}, 20, 0), CL_INVALID_VALUE);
    EXPECT_EQ(copy({5, 0, 0}, {5, 2, 1}, 4, 0), CL_INVALID_VALUE);
    EXPECT_EQ(copy({5, 0, 0}, {5, 2, 2}, 20, 50), CL_INVALID_VALUE);
    EXPECT_EQ(copy({16, 19, 0}, {5, 1, 1}, 20, 0), CL_INVALID_VALUE);
    EXPECT_EQ(copy({8, SIZE_MAX / 16 + 1, 0}, {5, 1, 1}, 16, 0), CL_INVALID_VALUE);
}

TEST_F(Buffers, AMappingIsWrittenBack) {
    Bytes model = varied_bytes(300);
    cl_mem buffer = buffer_of(model);
    for (const cl_map_flags flags :
         std::array<cl_map_flags, 2>{CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION}) {
        auto* const bytes = static_cast<std::uint8_t*>(
            clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, 131, 2, 0, nullptr, nullptr, nullptr));
        EXPECT_EQ(std::bit_cast<std::uintptr_t>(bytes) % 128, 3U);
        EXPECT_TRUE(flags == CL_MAP_WRITE_INVALIDATE_REGION || bytes[1] == 132);
        EXPECT_EQ(ask<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1U);
        model[131] = model[132] = bytes[0] = bytes[1] = static_cast<std::uint8_t>(flags);
        EXPECT_OK(clEnqueueUnmapMemObject(queue, buffer, bytes, 0, nullptr, nullptr));
        EXPECT_EQ(clEnqueueUnmapMemObject(queue, buffer, bytes, 0, nullptr, nullptr), CL_INVALID_VALUE);
        EXPECT_EQ(bytes_in(buffer), model);
    }
}

TEST_F(Buffers, MemoryThatIsAllocatedOnTheHostServesEveryMapping) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, 4 * sizeof(cl_int), nullptr, nullptr);
    const auto map = [&](std::size_t first) {
        return static_cast<cl_int*>(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE,
                                                       first * sizeof(cl_int), 2 * sizeof(cl_int), 0, nullptr,
                                                       nullptr, nullptr));
    };
    cl_int* const low = map(0);
    low[1] = 5;
    EXPECT_OK(clEnqueueUnmapMemObject(queue, buffer, low, 0, nullptr, nullptr));
    EXPECT_OK(run(kernel_in(built(add_source), "add"), buffer, 1, 4));
    cl_int* const middle = map(1);
    ASSERT_EQ(middle, low + 1);
    middle[1] += middle[0];
    EXPECT_OK(clEnqueueUnmapMemObject(queue, buffer, middle, 0, nullptr, nullptr));
    EXPECT_EQ(ints_in(buffer), (Ints{1, 6, 7, 1}));
    EXPECT_OK(clReleaseMemObject(buffer));
}

TEST_F(Buffers, AWriteToPartOfANewBufferIsKept) {
    cl_kernel add = kernel_in(built(add_source), "add");
    for (cl_int round = 0; round < 200; ++round) {
        const std::size_t length = std::size_t{4} << (round % 12);
        cl_mem buffer = clCreateBuffer(context, 0, length * sizeof(cl_int), nullptr, nullptr);
        EXPECT_OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, sizeof round, sizeof round, &round, 0, nullptr,
                                       nullptr));
        EXPECT_OK(run(add, buffer, 1, length));
        Ints right(length, 1);
        right[1] += round;
        ASSERT_EQ(ints_in(buffer), right) << round;
        EXPECT_OK(clReleaseMemObject(buffer));
    }
}

TEST_F(Buffers, AWriteDoesNotReachAnEarlierKernelThatIsStillReading) {
    cl_kernel total = kernel_in(built(R"(kernel void total(global int* out, int n, global const int* x) {
        int sum = 0;
        for (int k = 0; k < n; ++k) sum += x[(sum + k) & 3];
        out[get_global_id(0)] = sum;
    })"),
                                "total");
    cl_mem x = buffer_of(Ints(4, 0)), out = buffer_of(Ints(64));
    EXPECT_OK(clSetKernelArg(total, 2, sizeof(cl_mem), &x));
    for (cl_int round = 0; round < 8; ++round) {
        const Ints next(4, round + 1);
        EXPECT_OK(run(total, out, 3000, 64));
        EXPECT_OK(clEnqueueWriteBuffer(queue, x, CL_FALSE, 0, 16, next.data(), 0, nullptr, nullptr));
        EXPECT_EQ(ints_in(out), Ints(64, 3000 * round));
    }
}

TEST_F(Buffers, TheProgramsOwnMemoryIsWhatIsMapped) {
    Ints host(40, 5);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 160, host.data(), nullptr);
    cl_mem part = sub_buffer(buffer, 128, 32);
    EXPECT_OK(clReleaseMemObject(buffer));
    EXPECT_EQ(ask<void*>(clGetMemObjectInfo, part, CL_MEM_HOST_PTR), &host[32]);
    EXPECT_OK(run(kernel_in(built(add_source), "add"), part, 2, 8));
    EXPECT_EQ(clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ, 4, 8, 0, nullptr, nullptr, nullptr),
              &host[33]);
    EXPECT_EQ(host[34], 7);

    // The first mapping stays, at the same pointer.
    EXPECT_EQ(clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_WRITE, 4, 4, 0, nullptr, nullptr, nullptr),
              &host[33]);
    host[33] = 9;
    EXPECT_OK(clEnqueueUnmapMemObject(queue, part, &host[33], 0, nullptr, nullptr));
    Ints expected(32, 5);
    expected.resize(40, 7);
    expected[33] = 9;
    EXPECT_EQ(ints_in(buffer), expected);
}

TEST_F(Buffers, BadBuffersAreRefused) {
    cl_int number = 0;
    const auto most = ask<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    const auto make = [&](cl_mem_flags flags, std::size_t size, void* host) {
        return refusal_of(clCreateBuffer, context, flags, size, host);
    };
    EXPECT_EQ(make(0, 0, nullptr), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(make(0, static_cast<std::size_t>(most + 1), nullptr), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(make(0, 4, &number), CL_INVALID_HOST_PTR);
    EXPECT_EQ(make(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, nullptr), CL_INVALID_VALUE);
    EXPECT_EQ(make(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 4, &number), CL_INVALID_VALUE);

    cl_mem parent = buffer_of(Bytes(256), CL_MEM_READ_ONLY);
    const auto make_part = [&](cl_mem of, cl_mem_flags flags, const cl_buffer_region& region) {
        return refusal_of(clCreateSubBuffer, of, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
    };
    EXPECT_EQ(make_part(parent, 0, {4, 4}), CL_MISALIGNED_SUB_BUFFER_OFFSET);
    EXPECT_EQ(make_part(parent, 0, {128, SIZE_MAX}), CL_INVALID_VALUE);
    EXPECT_EQ(make_part(parent, 0, {0, 0}), CL_INVALID_BUFFER_SIZE);
    EXPECT_EQ(make_part(parent, CL_MEM_READ_WRITE, {0, 4}), CL_INVALID_VALUE);
    EXPECT_EQ(make_part(sub_buffer(parent, 0, 8), 0, {0, 4}), CL_INVALID_MEM_OBJECT);
}

TEST_F(Buffers, BadTransfersAreRefused) {
    cl_mem buffer = buffer_of(Bytes(256), CL_MEM_HOST_READ_ONLY);
    cl_mem closed = sub_buffer(buffer, 128, 8, CL_MEM_HOST_NO_ACCESS);
    cl_int number = 0;
    const auto read = [&](cl_mem from, std::size_t offset, void* to) {
        return clEnqueueReadBuffer(queue, from, CL_TRUE, offset, 4, to, 0, nullptr, nullptr);
    };
    EXPECT_EQ(read(buffer, 253, &number), CL_INVALID_VALUE);
    EXPECT_EQ(read(buffer, SIZE_MAX, &number), CL_INVALID_VALUE);
    EXPECT_EQ(read(buffer, 0, nullptr), CL_INVALID_VALUE);
    EXPECT_EQ(read(closed, 0, &number), CL_INVALID_OPERATION);
    EXPECT_EQ(
        clEnqueueWriteBuffer(queue, sub_buffer(buffer, 0, 4), CL_TRUE, 0, 4, &number, 0, nullptr, nullptr),
        CL_INVALID_OPERATION);
    EXPECT_EQ(refusal_of(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, nullptr, nullptr),
              CL_INVALID_OPERATION);
    EXPECT_EQ(clEnqueueCopyBuffer(queue, buffer, closed, 124, 0, 8, 0, nullptr, nullptr),
              CL_MEM_COPY_OVERLAP);
    EXPECT_EQ(clEnqueueFillBuffer(queue, buffer, &number, 3, 0, 6, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(Buffers, DestructorCallbacksComeInReverseAfterTheLastCommand) {
    std::string calls;
    cl_mem buffer = clCreateBuffer(context, 0, 4, nullptr, nullptr);
    EXPECT_OK(clSetMemObjectDestructorCallback(
        buffer, [](cl_mem, void* text) { *static_cast<std::string*>(text) += 'a'; }, &calls));
    EXPECT_OK(clSetMemObjectDestructorCallback(
        buffer, [](cl_mem, void* text) { *static_cast<std::string*>(text) += 'b'; }, &calls));
    cl_event gate = user_event();
    EXPECT_OK(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, 4, 1, &gate, nullptr));
    EXPECT_OK(clReleaseMemObject(buffer));
    EXPECT_EQ(calls, "");
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_OK(clFinish(queue));
    EXPECT_EQ(calls, "ba");
}

}  // namespace
}  // namespace fragpu::icd_test
