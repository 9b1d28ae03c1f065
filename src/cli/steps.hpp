#pragma once

#include <cstddef>
#include <functional>

#include <fragpu/gpu.hpp>

namespace fragpu::cli {

/// Runs `step` as often as asked. Waits for the device often enough that progress is of finished work.
void repeat(const GPU& gpu, std::size_t steps, const std::function<void()>& step);

}  // namespace fragpu::cli
