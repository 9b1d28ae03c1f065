#include "clc/rates.hpp"

#include <algorithm>

#include "core/device.hpp"

namespace fragpu::clc {

double Rates::time_of(double items, const compiler::clc::Effort& effort) const {
    const double accesses = effort.accesses + effort.local_accesses + effort.atomics;
    return dispatch + std::max(items, width) * (effort.operations * operation + accesses * access);
}

const Rates& rates_of(detail::Device& device, Engine engine) {
    // Those of llvmpipe on two cores, and of an H100.
    static constexpr Rates processor{.shader = 50'000,
                                     .dispatch = 40,
                                     .wait = 40,
                                     .operation = 3e-5,
                                     .access = 1.5e-3,
                                     .width = 256,
                                     .shaders_a_private_byte = 1.0 / 512};
    static constexpr Rates compute{.shader = 50'000,
                                   .dispatch = 4,
                                   .wait = 30,
                                   .operation = 5e-8,
                                   .access = 1e-6,
                                   .width = 30'000,
                                   .private_slowness = 8,
                                   .local_slowness = 4};
    static constexpr Rates fragments{.shader = 50'000,
                                     .dispatch = 5,
                                     .wait = 30,
                                     .operation = 1.5e-6,
                                     .access = 2e-5,
                                     .width = 2'000,
                                     .private_slowness = 8,
                                     .local_slowness = 4};
    if (device.driver().capabilities.info.software) return processor;
    return engine == Engine::compute ? compute : fragments;
}

}  // namespace fragpu::clc
