// A host that forks. Each case is a process of its own, named by the argument, because what matters is what
// the parent had done before, and how the child exits: by returning from main(), with every destructor.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <cxxabi.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <thread>

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>

namespace fragpu {
namespace {

using Floats = std::vector<float>;

void require(bool holds, std::string_view what) {
    if (holds) return;
    std::cerr << "failed: " << what << '\n';
    _exit(EXIT_FAILURE);
}

void require_refusal(std::string_view call, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        const bool names_fork = std::string_view(error.what()).find("fork()") != std::string_view::npos;
        return require(error.code() == Errc::no_context && names_fork, error.what());
    }
    require(false, std::string(call) + " gave no Error");
}

void require_to_work(const GPU& gpu) {
    require((2 * gpu.alloc({1.0F, 2.0F})).read() == Floats{2, 4}, "the GPU gives the right values");
}

/// Returns true in the child, which is killed if it hangs; and false in the parent, once the child has
/// exited.
bool fork_and_wait() {
    const pid_t child = fork();
    require(child >= 0, "fork()");
    if (child == 0) {
        alarm(60);
        return true;
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child && status == 0, "the child exits cleanly");
    return false;
}

void before_any_gpu() {
    fork_and_wait();
    require_to_work(GPU());
}

void child_calls() {
    const GPU gpu;
    const GPUProgram program = gpu.program("", "float gpu(int i) { return 1.0; }");
    GPUMemory<float> array = program.exec(3);
    const Readback<float> pending = array.read_async();
    const Timer timer = gpu.time([] {});
    if (!fork_and_wait()) return require(pending.get() == Floats{1, 1, 1}, "the parent keeps its values");

    require_refusal("exec", [&] { (void)program.exec(3); });
    require_refusal("read", [&] { (void)array.read(); });
    require_refusal("sum", [&] { (void)sum(array); });
    require_refusal("get", [&] { (void)pending.get(); });
    require_refusal("Timer", [&] { (void)timer.get(); });
    require_refusal("finish", [&] { gpu.finish(); });
    require_refusal("detach", [&] { gpu.detach(); });
    require_refusal("memory_in_use", [&] { (void)gpu.memory_in_use(); });
    require_refusal("GPU", [] { const GPU own; });
    require_refusal("devices", [] { GPU::devices(); });
    require_refusal("adopt", [] { (void)GPU::adopt(glfwGetProcAddress); });
    gpu.close();
    if (fork_and_wait()) require_refusal("a grandchild's GPU", [] { const GPU own; });
}

/// Each compiles a shader, for which Mesa starts more threads to fill its cache.
void run_new_kernels(const GPU& gpu) {
    for (int value = 0; value < 20; ++value) {
        const std::string source = "int gpu(int i) { return " + std::to_string(value) + "; }";
        require(gpu.program("", source).exec<std::int32_t>(1).read().at(0) == value, source);
    }
}

void child_only_exits() {
    static const GPU lasting;
    static const GPUMemory<float> lasting_array = lasting.zeros(5);
    const GPU gpu;
    run_new_kernels(gpu);
    // With the workaround staging_ring, this starts the threads that copy uploads.
    const Floats large(1U << 20U, 3);
    GPUMemory<float> array = gpu.alloc(large);
    {
        const GPU::Scope scope = gpu.scope();
        if (fork_and_wait()) return;
    }
    if (fork_and_wait()) return;
    array.write(large);
    require(array.read() == large && lasting_array.read() == Floats(5), "the parent keeps its values");
    require_to_work(GPU());
}

/// fork.sh looks for these words, which nothing flushes.
void child_says_goodbye() {
    struct Goodbye {
        ~Goodbye() { std::cout << "destructor;"; }
    };
    static const Goodbye goodbye;
    std::atexit([] { std::cout << "handler,"; });
    const GPU gpu;
    const pid_t child = fork();
    if (child == 0) std::exit(7);
    int status = 0;
    require(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 7, "the child's status is its own");
    std::cout << "parent,";
}

/// A handler of on_exit() belongs to no library, so it stands for any library's.
void after_listing_devices() {
    GPU::devices();
    on_exit([](int, void*) { std::cout << "handler;"; }, nullptr);
    if (fork_and_wait()) require_refusal("GPU", [] { const GPU own; });
}

/// A thread that unloads a library holds the lock on the list of exit handlers, and its child would wait for
/// it.
void beside_a_thread_that_unloads() {
    const GPU gpu;
    std::atomic<bool> done = false;
    std::thread busy([&] {
        while (!done) abi::__cxa_finalize(&done);
    });
    for (int turn = 0; turn < 100; ++turn) {
        if (fork_and_wait()) _exit(EXIT_SUCCESS);
    }
    done = true;
    busy.join();
}

/// The other thread may hold any of the library's locks at the moment of the fork.
void beside_a_busy_thread() {
    const GPU gpu;
    GPUMemory<float> array = gpu.zeros(5);
    gpu.detach();
    std::atomic<bool> done = false;
    std::thread busy([&] {
        while (!done) (void)gpu.memory_in_use();
    });
    for (int turn = 0; turn < 30; ++turn) {
        if (!fork_and_wait()) continue;
        require_refusal("read", [&] { (void)array.read(); });
        array.free();
        _exit(EXIT_SUCCESS);
    }
    done = true;
    busy.join();
    require_to_work(gpu);
}

void after_the_last_gpu() {
    require_to_work(GPU());
    if (fork_and_wait()) return require_refusal("GPU", [] { const GPU own; });
    require_to_work(GPU());
}

void after_the_hosts_own_glfw() {
    require(glfwInit() == GLFW_TRUE, "glfwInit()");
    if (fork_and_wait()) {
        require_refusal("a window", [] { const GPU own({.context = Context::glfw}); });
        return require_to_work(GPU({.context = Context::egl}));
    }
    require_to_work(GPU({.context = Context::glfw}));
}

void after_opencl() {
    const opencl::Device device;
    const opencl::Kernel kernel = device.kernel("kernel void one(global float* x) { x[0] = 1; }", "one");
    const opencl::Buffer<float> buffer = device.zeros(1);
    kernel.run(1, {buffer});
    device.finish();
    if (!fork_and_wait()) return require(buffer.read() == Floats{1}, "the parent keeps its values");
    require_refusal("run", [&] { kernel.run(1, {buffer}); });
    require_refusal("read", [&] { (void)buffer.read(); });
    require_refusal("finish", [&] { device.finish(); });
    require_refusal("Device", [] { const opencl::Device own; });
}

}  // namespace
}  // namespace fragpu

int main(int argc, char** argv) {
    using namespace fragpu;
    const std::map<std::string_view, void (*)()> cases = {
        {"before_any_gpu", before_any_gpu},
        {"child_calls", child_calls},
        {"child_only_exits", child_only_exits},
        {"child_says_goodbye", child_says_goodbye},
        {"beside_a_busy_thread", beside_a_busy_thread},
        {"after_the_last_gpu", after_the_last_gpu},
        {"after_the_hosts_own_glfw", after_the_hosts_own_glfw},
        {"after_listing_devices", after_listing_devices},
        {"beside_a_thread_that_unloads", beside_a_thread_that_unloads},
        {"after_opencl", after_opencl},
    };
    require(argc == 2 && cases.contains(argv[1]), "the argument names a case");
    cases.find(argv[1])->second();
}
