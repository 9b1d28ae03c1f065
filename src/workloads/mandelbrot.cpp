#include "workloads/mandelbrot.hpp"

#include "support/rounding.hpp"
#include "support/text.hpp"
#include "workloads/opencl_runner.hpp"
#include "workloads_shaders.hpp"

namespace fragpu::workloads {
namespace {

using Escape = Mandelbrot::Value;

/// Each entry is the last plus a step in double, rounded to float.
std::vector<float> axis(std::size_t points) {
    std::vector<float> values(points, -2);
    for (std::size_t i = 1; i < points; ++i) {
        values[i] = static_cast<float>(values[i - 1] + 4.0 / static_cast<double>(points));
    }
    return values;
}

class MandelbrotOnShaders final : public ShaderRunner<Escape> {
public:
    MandelbrotOnShaders(const Mandelbrot& work, const GPU& gpu)
        : DeviceRunner(gpu, gpu.zeros<Escape>({work.xs.size(), work.ys.size()})),
          work_(work),
          iterate_(
              gpu.program("float xs[], float ys[], const int max_steps", shader_file("mandelbrot.glsl"))) {}

    void load() override {
        xs_ = device.alloc(work_.xs);
        ys_ = device.alloc(work_.ys);
    }

    void step() override {
        iterate_.exec_into(result, {{"xs", xs_}, {"ys", ys_}, {"max_steps", Mandelbrot::max_steps}});
    }

private:
    const Mandelbrot& work_;
    GPUProgram iterate_;
    GPUMemory<float> xs_, ys_;
};

template <class Device>
class MandelbrotOnOpenCl final : public OpenClRunner<Escape, Device> {
    using Base = OpenClRunner<Escape, Device>;
    using Base::device, Base::result;

public:
    MandelbrotOnOpenCl(const Mandelbrot& work, const Device& on)
        : Base(on, on.template zeros<Escape>(work.xs.size() * work.ys.size())),
          work_(work),
          iterate_(on.kernel(shader_file("mandelbrot.cl"), "mandelbrot",
                             concat("-D MAX_STEPS=", Mandelbrot::max_steps))) {}

    void load() override {
        xs_ = device.alloc(work_.xs);
        ys_ = device.alloc(work_.ys);
    }

    void step() override {
        constexpr std::size_t group = 128;
        const auto height = static_cast<std::int32_t>(ys_.size());
        iterate_.run({round_up(ys_.size(), group), xs_.size()}, {group, 1}, {xs_, ys_, result, height});
    }

private:
    const Mandelbrot& work_;
    KernelOn<Device> iterate_;
    BufferOn<float, Device> xs_, ys_;
};

Escape escape_step(double c_re, double c_im) {
    double re = 0;
    double im = 0;
    for (int step = 1; step <= Mandelbrot::max_steps; ++step) {
        const double next_re = re * re - im * im + c_re;
        im = 2 * re * im + c_im;
        re = next_re;
        if (re * re + im * im > 4) return static_cast<Escape>(step);
    }
    return 0;
}

class MandelbrotOnHost final : public HostRunner<Escape> {
public:
    explicit MandelbrotOnHost(const Mandelbrot& work)
        : HostRunner(work.xs.size() * work.ys.size()), work_(work) {}

    void step() override {
        auto out = result.begin();
        for (const float x : work_.xs) {
            for (const float y : work_.ys) *out++ = escape_step(x, y);
        }
    }

private:
    const Mandelbrot& work_;
};

}  // namespace

Mandelbrot::Mandelbrot(std::size_t width, std::size_t height) : xs(axis(width)), ys(axis(height)) {}

RunnerPtr<Escape> Mandelbrot::on(const GPU& gpu) const {
    return std::make_unique<MandelbrotOnShaders>(*this, gpu);
}

RunnerPtr<Escape> Mandelbrot::on(const opencl::Device& device) const {
    return std::make_unique<MandelbrotOnOpenCl<opencl::Device>>(*this, device);
}

RunnerPtr<Escape> Mandelbrot::on(const ClcDevice& device) const {
    return std::make_unique<MandelbrotOnOpenCl<ClcDevice>>(*this, device);
}

RunnerPtr<Escape> Mandelbrot::on_host() const { return std::make_unique<MandelbrotOnHost>(*this); }

}  // namespace fragpu::workloads
