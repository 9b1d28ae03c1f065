// <fragpu/clc.hpp> as a user meets it.
#include "clc/suite.hpp"

namespace fragpu {
namespace {

constexpr std::string_view scale_source = R"(
    typedef float real;
    __kernel void scale(__global const real* x, __global real* y, int n, real factor) {
        int i = get_global_id(0);
        if (i < n) y[i] = factor * x[i];
    })";

TEST(ClcInterface, RunsTheManualsKernelWithAHalo) {
    const clc::Kernel smooth = kernel_of(R"(
        __kernel void smooth(__global const float* x, __global float* y, int n, __local float* tile) {
            int i = get_global_id(0), slot = get_local_id(0) + 1;
            tile[slot] = x[min(i, n - 1)];
            if (slot == 1) tile[0] = x[max(i - 1, 0)];
            if (slot == get_local_size(0)) tile[slot + 1] = x[min(i + 1, n - 1)];
            barrier(CLK_LOCAL_MEM_FENCE);
            if (i < n) y[i] = tile[slot - 1] + MIDDLE * tile[slot] + tile[slot + 1];
        })",
                                         "-D MIDDLE=2");
    const auto y = gpu().zeros<float>(6);
    smooth.run(8, 4, {gpu().alloc(counting(6)), y, 6, clc::Local<float>{6}});
    EXPECT_EQ(y.read(), (Floats{5, 8, 12, 16, 20, 23}));
}

TEST(ClcInterface, ExpressionsAndReadbacksKeepTheOldValues) {
    const clc::Kernel scale = kernel_of(scale_source);
    for (const char* plan : {"general", "inverted"}) {
        const WithVariable forced("FRAGPU_PLAN", plan);
        const auto x = gpu().alloc(counting(3));
        const auto plus_one = x + 1.0f;
        const auto before = x.read_async();
        scale.run(3, {x, x, 2, 10.0f});
        EXPECT_EQ(x.read(), (Floats{10, 20, 3})) << plan;
        EXPECT_EQ(plus_one.read(), (Floats{2, 3, 4})) << plan;
        if (!in_browser) {
            EXPECT_EQ(before.get(), (Floats{1, 2, 3})) << plan;
        }
    }
}

TEST(ClcInterface, TakesVectorsStructsAndNullPointers) {
    struct Pair {
        std::int8_t small;
        std::int64_t large;
    };
    const clc::Kernel gather = kernel_of(R"(
        typedef struct { char small; long large; } Pair;
        __kernel void gather(__global int* out, short tiny, int3 three, Pair pair, __global int* none) {
            vstore3(three, 0, out);
            out[3] = tiny, out[4] = pair.small, out[5] = pair.large >> 32, out[6] = none == 0;
        })");
    const auto out = gpu().zeros<std::int32_t>(7);
    const std::int16_t tiny = -4;
    gather.run(1, {out, tiny, std::array{1, 2, 3}, Pair{-5, std::int64_t{6} << 32U}, nullptr});
    EXPECT_EQ(out.read(), (Ints{1, 2, 3, -4, -5, 6, 1}));
    EXPECT_ERROR(type_mismatch, "'three' of OpenCL kernel 'gather' must be int3, of 16 bytes, but has 8",
                 gather.run(1, {out, tiny, std::array{1, 2}, Pair{}, nullptr}));
}

TEST(ClcInterface, NamesAWrongArgumentAndChangesNothing) {
    const clc::Kernel scale = kernel_of(scale_source);
    const auto x = gpu().alloc(counting(4));
    EXPECT_ERROR(bad_argument, "takes 4 arguments (x, y, n, factor), but got 3", scale.run(4, {x, x, 4}));
    EXPECT_ERROR(
        type_mismatch,
        "'factor' of OpenCL kernel 'scale' must be a number of type real, but is a number of type int",
        scale.run(4, {x, x, 4, 2}));
    EXPECT_ERROR(type_mismatch, "but is a buffer of int",
                 scale.run(4, {gpu().zeros<std::int32_t>(4), x, 4, 2.0f}));
    EXPECT_ERROR(type_mismatch, "'n' of OpenCL kernel", scale.run(4, {x, x, x, 2.0f}));
    EXPECT_ERROR(empty_handle, "'y' of OpenCL kernel", scale.run(4, {x, GPUMemory<float>(), 4, 2.0f}));
    EXPECT_ERROR(shape_mismatch, "{3} of OpenCL kernel 'scale' does not divide its global size {4}",
                 scale.run(4, 3, {x, x, 4, 2.0f}));
    EXPECT_ERROR(shape_mismatch, "does not divide", scale.run({4, 1}, 4, {x, x, 4, 2.0f}));
    EXPECT_ERROR(limit_exceeded, "allows 1024 work-items a group", scale.run(2048, 2048, {x, x, 4, 2.0f}));
    EXPECT_ERROR(limit_exceeded, "must be below", scale.run(std::size_t{1} << 31U, {x, x, 4, 2.0f}));
    EXPECT_ERROR(bad_argument, "cannot be negative", scale.run(-1, {x, x, 4, 2.0f}));
    scale.run(0, {x, x, 4, 2.0f});
    EXPECT_EQ(x.read(), counting(4));
}

TEST(ClcInterface, HalvesAreNotTakenForOtherNumbers) {
    const clc::Kernel narrow =
        kernel_of("__kernel void narrow(__global float* x, __global half* y) { vstore_half(*x, 0, y); }");
    const auto x = gpu().alloc(Floats{1.5f});
    const auto halves = gpu().zeros<Half>(2);
    const auto bits = gpu().zeros<std::uint16_t>(1);
    EXPECT_ERROR(type_mismatch, "is declared as half*, but is a buffer of float", narrow.run(1, {x, x}));
    EXPECT_ERROR(type_mismatch, "is declared as float*, but is a buffer of half",
                 narrow.run(1, {halves, halves}));
    narrow.run(1, {x, halves});
    narrow.run(1, {x, bits});
    EXPECT_EQ(static_cast<float>(halves.read()[0]), 1.5f);
    EXPECT_EQ(bits.read()[0], 0x3E00);
}

TEST(ClcInterface, APragmaKeepsProductsFromBeingFused) {
    const clc::Kernel square = kernel_of(R"(
        #pragma OPENCL FP_CONTRACT OFF
        __kernel void square(__global const float* x, __global float* y) { y[0] = x[0] * x[1] - x[2]; })");
    const auto x = gpu().alloc(Floats{0x1.001p0f, 0x1.001p0f, 0x1.002p0f});
    for (const char* plan : {"general", "inverted"}) {
        const WithVariable forced("FRAGPU_PLAN", plan);
        const auto y = gpu().alloc(Floats{1});
        square.run(1, {x, y});
        EXPECT_EQ(y.read(), Floats{0}) << plan;  // Fused, it is 2^-24.
    }
}

TEST(ClcInterface, KeepsToRequiredGroupsAndToLocalMemory) {
    const clc::Kernel sizes = kernel_of(R"(
        __kernel __attribute__((reqd_work_group_size(2, 1, 1))) void sizes(__global int* out, __local int* more) {
            __local int own[4096];
            out[get_global_id(0)] = get_local_size(0);
        })");
    const auto out = gpu().zeros<std::int32_t>(4);
    sizes.run(4, {out, clc::Local<int>{4096}});
    EXPECT_EQ(out.read(), Ints(4, 2));
    EXPECT_ERROR(shape_mismatch, "requires the local size {2, 1, 1}",
                 sizes.run(4, 4, {out, clc::Local<int>{1}}));
    EXPECT_ERROR(limit_exceeded, "32772 bytes of local memory", sizes.run(4, {out, clc::Local<int>{4097}}));
    EXPECT_ERROR(limit_exceeded, "'more'", sizes.run(4, {out, clc::Local<int>{SIZE_MAX / 2}}));
}

TEST(ClcInterface, AnAccessOutOfBoundsNamesItsLineAndHarmsNoOtherArray) {
    const clc::Kernel scale = kernel_of(scale_source);
    const auto x = gpu().alloc(counting(5));
    const auto run = [&](const GPUMemory<float>& y, int n) {
        scale.run(8, {x, y, n, 2.0f});
        return y.read();
    };
    EXPECT_ERROR(check_failed, "work-item 4 of 'scale' writes element 4 of 'y', which has 4",
                 run(gpu().zeros<float>(4), 5));
    EXPECT_ERROR(check_failed, "kernel:5:", run(gpu().zeros<float>(8), 6));
    EXPECT_EQ(x.read(), counting(5));
    EXPECT_EQ(run(gpu().zeros<float>(2), 2), (Floats{2, 4}));
}

TEST(ClcInterface, AFaultIsInBytesWhereElementsWouldMislead) {
    const auto read = [](std::string_view value) {
        const auto out = gpu().zeros<std::int32_t>(1);
        kernel_of(concat("typedef struct { int a, b; } Pair;\n",
                         "kernel void k(global Pair* x, global uchar* y, global int* out) { *out = ", value,
                         "; }"))
            .run(1, {gpu().zeros<std::int32_t>(1), gpu().zeros<std::uint8_t>(6), out});
        return out.read();
    };
    EXPECT_ERROR(check_failed, "reads 4 bytes at byte 4 of 'x', which has 4 bytes", read("x->b"));
    EXPECT_ERROR(check_failed, "reads 4 bytes at byte 4 of 'y', which has 6 bytes",
                 read("((global int*)y)[1]"));
}

TEST(LargestClcInterface, TheInvertedPlanTakesAllOfPrivateMemory) {
    const WithVariable plan("FRAGPU_PLAN", "inverted");
    const auto out = gpu().zeros<std::int32_t>(5);
    kernel_of(R"(
        kernel void k(global const int* places, global int* out) {
            int i = get_global_id(0), row[4096];
            for (int k = 0; k < 4096; ++k) row[k] = 3 * k + i;
            out[i] = row[places[i]];
        })")
        .run(5, {gpu().alloc(Ints{0, 511, 512, 2050, 4095}), out});
    EXPECT_EQ(out.read(), (Ints{0, 1534, 1538, 6153, 12289}));
}

TEST(ClcInterface, AnAddressThatStraysDoesNotReachAnotherArray) {
    const clc::Kernel stray = kernel_of(R"(
        __kernel void stray(__global int* a, __global int* b, int which, int distance) {
            __global int* both[2] = {a + distance, b};
            *both[which] = 7;
        })");
    const auto b = gpu().zeros<std::int32_t>(100'000);
    const auto run = [&](int distance) {
        const auto a = gpu().zeros<std::int32_t>(2);
        stray.run(1, {a, b, 0, distance});
        return a.read();
    };
    EXPECT_EQ(run(1), (Ints{0, 7}));
    EXPECT_ERROR(check_failed, "writes element 50000 of 'a', which has 2", run(50'000));
}

TEST(ClcInterface, ARefusedKernelDoesNotStopTheOthers) {
    const clc::Program program(gpu(),
                               concat("__kernel void look(__read_only image2d_t picture) {}\n", scale_source),
                               "", {.name = "two.cl"});
    EXPECT_EQ(program.kernel_names(), (std::vector<std::string>{"look", "scale"}));
    EXPECT_ERROR(unsupported, "two.cl:1:", program.kernel("look"));
    EXPECT_ERROR(bad_argument, "no kernel 'scal'; it has look, scale", program.kernel("scal"));
    const auto x = gpu().alloc(counting(2));
    program.kernel("scale").run(2, {x, x, 2, 3.0f});
    EXPECT_EQ(x.read(), (Floats{3, 6}));
}

TEST(ClcInterface, IncludesAndPrintsThroughItsOptions) {
    std::string printed;
    const clc::Options options{.include =
                                   [](std::string_view name) {
                                       return name == "inc/n.h" ? std::optional<std::string>("#define N 7")
                                                                : std::nullopt;
                                   },
                               .print = [&](std::string_view text) { printed += text; }};
    const char* source =
        "#include \"n.h\"\n__kernel void say() { printf(\"%d;\", N + (int)get_global_id(0)); }";
    clc::Program(gpu(), source, "-I inc", options).kernel("say").run(2, {});
    EXPECT_EQ(printed, "7;8;");
    EXPECT_ERROR(compile_failed, "kernel:1:", clc::Program(gpu(), source));
    EXPECT_ERROR(bad_argument, "-fast", clc::Program(gpu(), "", "-fast"));
}

TEST(ClcInterface, DescribesItsParameters) {
    const clc::Kernel kernel = kernel_of(R"(
        typedef struct { char tag; union { float2 at; int other; }; short pair[2]; } Body;
        typedef struct { int many[257]; } Large;
        __kernel void all(__global const Body* bodies, int3 three, __local float* tile, __global uint* count,
                          __global void* bytes, __constant Large* large) {
            atomic_add(count, bodies->tag);
        })");
    std::vector<std::string> lines;
    for (const clc::Parameter& each : kernel.parameters()) {
        std::string& line = lines.emplace_back(each.name + ' ' + std::to_string(each.bytes));
        line.append(each.is_read ? " read" : "").append(each.is_written ? " written" : "");
        for (const auto& [path, offset, type] : each.scalars)
            line.append(" ").append(to_string(type)).append(path).append("@").append(std::to_string(offset));
    }
    EXPECT_EQ(lines,
              (std::vector<std::string>{
                  "bodies 24 read int8.tag@0 float.at.x@8 float.at.y@12 int16.pair[0]@16 int16.pair[1]@18",
                  "three 16 int.x@0 int.y@4 int.z@8", "tile 4 float@0", "count 4 written uint@0",
                  "bytes 1 uint8@0", "large 1028"}));
    EXPECT_EQ(kernel.parameters()[1].kind, clc::Parameter::Kind::value);
    EXPECT_EQ(kernel.parameters()[2].kind, clc::Parameter::Kind::local);
    EXPECT_EQ(kernel.parameters()[3].kind, clc::Parameter::Kind::buffer);
    EXPECT_EQ(kernel.parameters()[3].declaration, "__global uint* count");
}

TEST(ClcInterface, TakesAValueAsBytes) {
    const clc::Kernel scale = kernel_of(scale_source);
    const auto x = gpu().alloc(counting(2));
    const Floats factors{3, 4};
    const std::span<const std::byte> bytes = std::as_bytes(std::span(factors));
    scale.run(2, {x, x, 2, clc::Argument::from_bytes(bytes.first(4))});
    EXPECT_EQ(x.read(), (Floats{3, 6}));
    EXPECT_ERROR(type_mismatch, "but has 8", scale.run(2, {x, x, 2, clc::Argument::from_bytes(bytes)}));
}

TEST(ClcInterface, GivesTheShadersOfItsLastRun) {
    const clc::Kernel kernel =
        kernel_of("__kernel void f(__global int* x) { x[get_global_id(0)] ^= 987651; }");
    EXPECT_TRUE(kernel.glsl().empty());
    const auto x = gpu().zeros<std::int32_t>(8);
    std::vector<std::string> earlier;
    for (const char* plan : {"general", "inverted"}) {
        const WithVariable forced("FRAGPU_PLAN", plan);
        for (int run = 0; run < 2; ++run) kernel.run(8, {x});
        EXPECT_EQ((x + 1).read(), Ints(8, 1));
        const std::vector<std::string> shaders = kernel.glsl();
        ASSERT_EQ(shaders.size(), 1U) << plan;
        EXPECT_TRUE(shaders[0].starts_with("#version")) << plan;
        EXPECT_NE(shaders[0].find("987651"), std::string::npos) << plan;
        EXPECT_NE(shaders, earlier);
        earlier = shaders;
    }
}

TEST(ClcInterface, GuessesTheOperationsOfARun) {
    const clc::Kernel kernel = kernel_of(R"(
        __kernel void f(__global int* x, int n, int searches) {
            int sum = 0;
            for (int i = 0; i < n; ++i) sum += x[i];
            if (searches) while (x[sum] != 0) ++sum;
            x[0] = sum;
        })");
    const auto x = gpu().zeros<std::int32_t>(1);
    const auto guess = [&](int items, int n, int searches, double unknown_turns) {
        const std::array<clc::Argument, 3> arguments{x, n, searches};
        return kernel.operations(items, {}, arguments, unknown_turns);
    };
    const double counted = guess(1, 1'000'000, 0, 16);
    EXPECT_GT(counted, 1e6);
    EXPECT_LT(counted, 1e8);
    EXPECT_EQ(guess(1, 1'000'000, 0, 1e9), counted);
    EXPECT_DOUBLE_EQ(guess(1000, 1'000'000, 0, 16), 1000 * counted);
    EXPECT_GT(guess(1, 1, 1, 1e9), 1e9);
    EXPECT_EQ(kernel.plan(), "");
}

TEST(ClcInterface, StopsALoopWhenAsked) {
    const WithVariable forced("FRAGPU_PLAN", "general");
    int rounds = 0;
    const char* source =
        "__kernel void f(__global int* x, int end) {\n for (int i = 0; i != end; i += 2)\n x[0] = i; }";
    const clc::Kernel kernel =
        clc::Program(gpu(), source, "", {.should_stop = [&] { return ++rounds == 5; }}).kernel("f");
    const auto x = gpu().zeros<std::int32_t>(1);
    kernel.run(1, {x, 4});
    EXPECT_EQ(x.read(), Ints{2});
    EXPECT_ERROR(limit_exceeded, "kernel:2:2: error: work-item 0 of 'f' was stopped here",
                 kernel.run(1, {x, 1}));
    EXPECT_EQ(rounds, 5);
}

TEST(ClcInterface, EmptyHandlesSaySo) {
    EXPECT_ERROR(empty_handle, "clc::Kernel", clc::Kernel().parameters());
    EXPECT_ERROR(empty_handle, "clc::Kernel", clc::Kernel().glsl());
    EXPECT_FALSE(clc::Kernel());
    EXPECT_ERROR(empty_handle, "clc::Kernel", clc::Kernel().run(1, {}));
    EXPECT_ERROR(empty_handle, "clc::Program", clc::Program().kernel("any"));
}

}  // namespace
}  // namespace fragpu
