// The demo's pictures.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workloads/automaton.hpp"
#include "workloads/mandelbrot.hpp"

namespace fragpu::cli {

/// The set in black, with the real axis across, and the rest coloured by how late it escapes.
void save_mandelbrot(const std::string& path, const workloads::Mandelbrot& work,
                     const std::vector<std::uint8_t>& escapes);

/// Runs a rule from one live cell, and draws each step as a row: all the cells that it can reach.
void save_history(const std::string& path, const GPU& gpu, std::uint8_t rule, std::size_t steps);

}  // namespace fragpu::cli
