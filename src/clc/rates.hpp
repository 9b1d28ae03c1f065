#pragma once

#include <fragpu/options.hpp>

#include "compiler/clc/effort.hpp"

namespace fragpu::detail {
class Device;
}

namespace fragpu::clc {

/// Roughly how many microseconds things take on a kind of device. Plans work out their offers from these.
/// They are not measured as a program runs, so that it gets the same plans, and the same bits, every time.
struct Rates {
    double shader;     ///< To compile one.
    double dispatch;   ///< To launch one.
    double wait;       ///< For the host to hear from the device.
    double operation;  ///< For each item, while the device is full.
    double access;
    double width;  ///< How many items fill it.

    /// How many times slower an item is if it has long private arrays, which a GPU keeps in slow memory.
    double private_slowness = 1;
    /// The same where local memory is kept in arrays, which a GPU could have kept on its chip.
    double local_slowness = 1;
    /// How many more shaders' time it takes to compile a byte of a private array.
    double shaders_a_private_byte = 0;

    /// Of one dispatch in which so many items make that effort.
    double time_of(double items, const compiler::clc::Effort& effort) const;
};

const Rates& rates_of(detail::Device& device, Engine engine);

}  // namespace fragpu::clc
