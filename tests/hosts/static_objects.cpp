// Objects that are made before main(), in it and on other threads, and all destroyed after it.
// A crash on the way out fails the test.
#include <cstdlib>
#include <thread>

#include <fragpu/fragpu.hpp>

namespace {

#ifdef _WIN32
constexpr fragpu::Context on_any_thread = fragpu::Context::wgl;
#else
constexpr fragpu::Context on_any_thread = fragpu::Context::egl;
#endif

fragpu::GPUMemory<float> made_before_the_driver_loads;
const fragpu::GPU global;
fragpu::GPUMemory<float> from_another_thread;

const fragpu::GPUProgram& count_up() {
    static const fragpu::GPUProgram program =
        global.program("", "float gpu(int i) { float s = 0.0; while (s < float(i % 999)) ++s; return s; }");
    return program;
}

}  // namespace

int main() {
    std::thread([] { from_another_thread = fragpu::GPU({.context = on_any_thread}).alloc({5.0F}); }).join();
    thread_local const fragpu::Readback<float> pending = count_up().exec(3).read_async();
    const bool right = pending.get().at(2) == 2 && from_another_thread.read().at(0) == 5;
    made_before_the_driver_loads = count_up().exec(100'000);  // Still running at exit.
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
