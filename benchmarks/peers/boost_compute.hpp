// Boost.Compute's algorithms, without its headers, which are slow to compile.
// Those that return a host value wait for the device; the others may only queue their work.
#pragma once

#include <cstddef>
#include <cstdint>

#include "benchmarks/peers/device.hpp"

namespace fragpu::peers {

using Floats = Array<float>;
using Words = Array<std::uint32_t>;

float sum(const Floats& x);
std::uint32_t sum(const Words& x);
float dot(const Floats& a, const Floats& b);
std::size_t argmin(const Floats& x);
std::size_t argmax(const Floats& x);
std::size_t count_positive(const Floats& x);

void multiply(const Floats& a, const Floats& b, Floats& out);

void inclusive_scan(const Floats& x, Floats& out);
void exclusive_scan(const Words& x, Words& out);

/// Both sort in place.
void sort(Floats& x);
void stable_sort_by_key(Floats& keys, Words& values);

/// Returns how many it copied to the start of `out`.
std::size_t copy_positive(const Floats& x, Floats& out);
void gather(const Floats& x, const Words& indices, Floats& out);
/// Leaves the elements that no index names as they were.
void scatter(const Floats& values, const Words& indices, Floats& out);

void iota(Words& out);
void fill(Floats& out, float value);

}  // namespace fragpu::peers
