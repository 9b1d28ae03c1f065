#include "workloads/vector_add.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "workloads/java_random.hpp"
#include "workloads/opencl_runner.hpp"
#include "workloads_shaders.hpp"

namespace fragpu::workloads {
namespace {

std::vector<float> random_floats(std::size_t length, std::uint64_t seed) {
    JavaRandom random(seed);
    std::vector<float> values(length);
    for (float& value : values) value = random.next_float() * 100;
    return values;
}

class VectorAddOnShaders final : public ShaderRunner<float> {
public:
    VectorAddOnShaders(const VectorAdd& work, const GPU& gpu)
        : DeviceRunner(gpu, gpu.zeros<float>(work.a.size())),
          work_(work),
          add_(gpu.program("float a[], float b[]", shader_file("vector_add.glsl"))),
          a_(gpu.zeros<float>(size())),
          b_(gpu.zeros<float>(size())) {}

    void load() override {
        a_.write(work_.a);
        b_.write(work_.b);
    }

    void step() override { add_.exec_into(result, {{"a", a_}, {"b", b_}}); }

private:
    const VectorAdd& work_;
    GPUProgram add_;
    GPUMemory<float> a_, b_;
};

template <class Device>
class VectorAddOnOpenCl final : public PaddedRunner<float, Device> {
    using Base = PaddedRunner<float, Device>;
    using Base::group, Base::result, Base::work_items;

public:
    VectorAddOnOpenCl(const VectorAdd& work, const Device& on)
        : Base(on, work.a.size()),
          work_(work),
          add_(on.kernel(shader_file("vector_add.cl"), "vector_add")),
          a_(on.template zeros<float>(work_items())),
          b_(on.template zeros<float>(work_items())) {}

    void load() override {
        a_.write(work_.a);
        b_.write(work_.b);
    }

    void step() override { add_.run(work_items(), group, {a_, b_, result}); }

private:
    const VectorAdd& work_;
    KernelOn<Device> add_;
    BufferOn<float, Device> a_, b_;
};

class VectorAddOnHost final : public HostRunner<float> {
public:
    explicit VectorAddOnHost(const VectorAdd& work) : HostRunner(work.a.size()), work_(work) {}

    void step() override {
        std::transform(work_.a.begin(), work_.a.end(), work_.b.begin(), result.begin(), std::plus());
    }

private:
    const VectorAdd& work_;
};

}  // namespace

VectorAdd::VectorAdd(std::size_t length) : a(random_floats(length, 12345)), b(random_floats(length, 67890)) {}

RunnerPtr<float> VectorAdd::on(const GPU& gpu) const {
    return std::make_unique<VectorAddOnShaders>(*this, gpu);
}

RunnerPtr<float> VectorAdd::on(const opencl::Device& device) const {
    return std::make_unique<VectorAddOnOpenCl<opencl::Device>>(*this, device);
}

RunnerPtr<float> VectorAdd::on(const ClcDevice& device) const {
    return std::make_unique<VectorAddOnOpenCl<ClcDevice>>(*this, device);
}

RunnerPtr<float> VectorAdd::on_host() const { return std::make_unique<VectorAddOnHost>(*this); }

}  // namespace fragpu::workloads
