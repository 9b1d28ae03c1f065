#include <algorithm>
#include <future>
#include <thread>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

constexpr std::string_view add_one = "float gpu(int i) { return a(i) + 1.0; }";

#ifdef _WIN32
constexpr Context off_the_main_thread = Context::wgl;
#else
constexpr Context off_the_main_thread = Context::egl;
#endif

template <class Work>
void on_another_thread(Work work) {
    std::async(std::launch::async, work).get();
}

TEST(Threads, TwoGpusTakeTurnsInOneThread) {
    const std::array<GPU, 2> gpus;
    std::array<GPUMemory<float>, 2> arrays = {gpus[0].alloc(counting(5)), gpus[1].alloc(counting(5, 100.0F))};
    for (std::size_t turn = 0; turn < 20; ++turn) {
        gpus[turn % 2].program("float a[]", add_one).exec_into(arrays[turn % 2], {{"a", arrays[turn % 2]}});
    }
    EXPECT_EQ(arrays[0].read(), counting(5, 11.0F));
    EXPECT_EQ(arrays[1].read(), counting(5, 110.0F));
}

TEST(Threads, EachOfEightHasItsOwnGpu) {
    const WithVariable no_choice("FRAGPU_CONTEXT", nullptr);
    std::vector<std::future<Floats>> results(8);
    for (std::size_t thread = 0; thread < results.size(); ++thread) {
        results[thread] = std::async(std::launch::async, [thread] {
            const GPU own;
            EXPECT_EQ(own.info().context, off_the_main_thread);
            const GPUProgram program = own.program("float a[]", add_one);
            auto array = own.alloc(counting(3000, static_cast<float>(thread)));
            for (int step = 0; step < 50; ++step) program.exec_into(array, {{"a", array}});
            return array.read();
        });
    }
    for (std::size_t thread = 0; thread < results.size(); ++thread) {
        EXPECT_TRUE(same_bits(results[thread].get(), counting(3000, static_cast<float>(thread + 50))));
    }
}

TEST(Threads, AGpuOutlivesTheThreadThatMadeIt) {
    const WithVariable no_choice("FRAGPU_CONTEXT", nullptr);
    const auto array = std::async(std::launch::async, [] { return GPU().alloc(counting(5)); }).get();
    EXPECT_EQ((array + 1).read(), counting(5, 2.0F));
}

TEST(Threads, AGpuIsHandedOverByDetach) {
    const GPU own;
    const GPUProgram program = own.program("float a[]", add_one);
    auto array = own.alloc(counting(5));
    const auto step = [&] { program.exec_into(array, {{"a", array}}); };
    on_another_thread([&] {
        EXPECT_ERROR(wrong_thread, "detach()", step());
        EXPECT_ERROR(wrong_thread, "detach()", own.detach());
        EXPECT_ERROR(wrong_thread, "detach()", own.close());
    });
    step();
    own.detach();

    std::promise<void> taken;
    std::promise<void> tried;
    std::thread worker([&] {
        step();
        taken.set_value();
        tried.get_future().wait();
        step();
    });
    taken.get_future().wait();
    EXPECT_ERROR(wrong_thread, "another thread", array.read());
    tried.set_value();
    worker.join();  // A thread that ends gives its GPUs up.
    EXPECT_EQ(array.read(), counting(5, 4.0F));

    const GPU::Scope scope = own.scope();
    EXPECT_ERROR(bad_argument, "scope()", own.detach());
}

TEST(Threads, ArraysAreFreedElsewhereWhileTheOwnerWorks) {
    const GPU own;
    std::vector<GPUMemory<float>> doomed(300);
    for (auto& array : doomed) array = own.zeros<float>(1024);
    const GPUProgram program = own.program("float a[]", add_one);
    auto array = own.alloc(counting(1024));
    std::thread reaper([&] { doomed.clear(); });
    for (int step = 0; step < 100; ++step) array = program.exec(1024, {{"a", array}});
    reaper.join();
    EXPECT_TRUE(same_bits(array.read(), counting(1024, 101.0F)));
    EXPECT_LE(own.memory_in_use(), 33 * 4096U);
}

TEST(Lifetimes, ObjectsGoInAnyOrderOnAnyThread) {
    std::array<std::size_t, 4> order = {0, 1, 2, 3};
    bool elsewhere = false;
    do {
        std::array<std::shared_ptr<void>, 4> objects;
        {
            const GPU own({.engine = Engine::fragment});
            const GPUProgram program = own.program(
                "float a[]", "float gpu(int i) { float s = 0.0; while (s < a(i)) ++s; return s; }");
            const auto array = std::make_shared<GPUMemory<float>>(program.exec(5, {{"a", counting(5)}}));
            objects = {std::make_shared<GPU>(own), std::make_shared<GPUProgram>(program), array,
                       std::make_shared<Readback<float>>(array->read_async())};
        }
        for (const std::size_t next : order) {
            if (next == 3) {
                EXPECT_EQ(std::static_pointer_cast<Readback<float>>(objects[3])->get(), counting(5));
            }
            elsewhere ? on_another_thread([&] { objects[next].reset(); }) : objects[next].reset();
        }
        elsewhere = !elsewhere;
    } while (std::ranges::next_permutation(order).found);
    EXPECT_EQ(gpu().alloc(counting(5)).read(), counting(5));
}

}  // namespace
}  // namespace fragpu
