#include "benchmarks/peers/histogram.hpp"

#include "peers_shaders.hpp"

namespace fragpu::peers {

OpenClHistogram::OpenClHistogram(const opencl::Device& device, const std::vector<float>& x, std::size_t bins)
    : clear_(device.kernel(shader_file("histogram.cl"), "clear")),
      count_(device.kernel(shader_file("histogram.cl"), "count")),
      x_(device.alloc(x)),
      counts_(device.zeros<std::uint32_t>(bins)) {}

void OpenClHistogram::run() const {
    clear_.run(counts_.size(), {counts_});
    count_.run(x_.size(), {x_, static_cast<std::int32_t>(counts_.size()), counts_});
}

}  // namespace fragpu::peers
