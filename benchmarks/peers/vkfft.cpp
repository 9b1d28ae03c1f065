#include "benchmarks/peers/vkfft.hpp"

#define VKFFT_BACKEND 3  // OpenCL.
#include <vkFFT.h>

#include "support/fail.hpp"

namespace fragpu::peers {
namespace {

void check_vkfft(VkFFTResult result) {
    if (result != VKFFT_SUCCESS) fail(Errc::unsupported, "VkFFT failed with code ", static_cast<int>(result));
}

}  // namespace

/// VkFFT keeps pointers to all of these.
struct VkFft::State {
    cl_command_queue queue;
    cl_mem in, out;
    std::uint64_t bytes;
    cl_context context = nullptr;
    cl_device_id device = nullptr;
    cl_platform_id platform = nullptr;
    VkFFTApplication application{};
};

VkFft::VkFft(const Complexes& in, Complexes& out, std::size_t side, int dimensions)
    : state_(std::make_unique<State>(
          State{in.device().queue(), in.memory(), out.memory(), in.size() * sizeof(std::complex<float>)})) {
    State& state = *state_;
    clGetCommandQueueInfo(state.queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &state.context, nullptr);
    clGetCommandQueueInfo(state.queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &state.device, nullptr);
    clGetDeviceInfo(state.device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &state.platform, nullptr);
    VkFFTConfiguration plan{};
    plan.FFTdim = static_cast<std::uint64_t>(dimensions);
    plan.size[0] = side;
    (dimensions == 1 ? plan.numberBatches : plan.size[1]) = side;
    plan.platform = &state.platform;
    plan.device = &state.device;
    plan.context = &state.context;
    plan.isInputFormatted = 1;
    plan.inputBuffer = &state.in;
    plan.buffer = &state.out;
    plan.inputBufferSize = plan.bufferSize = &state.bytes;
    plan.makeForwardPlanOnly = 1;
    check_vkfft(initializeVkFFT(&state.application, plan));
}

VkFft::~VkFft() { deleteVkFFT(&state_->application); }

void VkFft::run() {
    VkFFTLaunchParams launch{};
    launch.commandQueue = &state_->queue;
    check_vkfft(VkFFTAppend(&state_->application, -1, &launch));
}

}  // namespace fragpu::peers
