#include "workloads/double_add.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "workloads/opencl_runner.hpp"
#include "workloads_shaders.hpp"

namespace fragpu::workloads {
namespace {

class DoubleAddOnShaders final : public ShaderRunner<double> {
public:
    DoubleAddOnShaders(const DoubleAdd& work, const GPU& gpu)
        : DeviceRunner(gpu, gpu.zeros<double>(work.a.size())),
          work_(work),
          add_(gpu.program("double a[], double b[]", shader_file("double_add.glsl"))),
          b_(gpu.zeros<double>(size())) {}

    void load() override {
        result.write(work_.a);
        b_.write(work_.b);
    }

    void step() override { add_.exec_into(result, {{"a", result}, {"b", b_}}); }

private:
    const DoubleAdd& work_;
    GPUProgram add_;
    GPUMemory<double> b_;
};

template <class Device>
class DoubleAddOnOpenCl final : public PaddedRunner<double, Device> {
    using Base = PaddedRunner<double, Device>;
    using Base::group, Base::result, Base::work_items;

public:
    DoubleAddOnOpenCl(const DoubleAdd& work, const Device& on)
        : Base(on, work.a.size()),
          work_(work),
          add_(on.kernel(shader_file("double_add.cl"), "double_add")),
          b_(on.template zeros<double>(work_items())) {}

    void load() override {
        result.write(work_.a);
        b_.write(work_.b);
    }

    void step() override { add_.run(work_items(), group, {result, b_, result}); }

private:
    const DoubleAdd& work_;
    KernelOn<Device> add_;
    BufferOn<double, Device> b_;
};

class DoubleAddOnHost final : public HostRunner<double> {
public:
    explicit DoubleAddOnHost(const DoubleAdd& work) : HostRunner(work.a.size()), work_(work) {}

    void load() override { result = work_.a; }
    void step() override {
        std::transform(result.begin(), result.end(), work_.b.begin(), result.begin(), std::plus());
    }

private:
    const DoubleAdd& work_;
};

}  // namespace

RunnerPtr<double> DoubleAdd::on(const GPU& gpu) const {
    return std::make_unique<DoubleAddOnShaders>(*this, gpu);
}

RunnerPtr<double> DoubleAdd::on(const opencl::Device& device) const {
    return std::make_unique<DoubleAddOnOpenCl<opencl::Device>>(*this, device);
}

RunnerPtr<double> DoubleAdd::on(const ClcDevice& device) const {
    return std::make_unique<DoubleAddOnOpenCl<ClcDevice>>(*this, device);
}

RunnerPtr<double> DoubleAdd::on_host() const { return std::make_unique<DoubleAddOnHost>(*this); }

}  // namespace fragpu::workloads
