#include "cli/demo_pictures.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "cli/files.hpp"
#include "formats/png.hpp"

namespace fragpu::cli {
namespace {

/// From deep blue through white to amber.
std::array<std::uint8_t, 3> colour_of(std::uint8_t escape) {
    if (escape == 0) return {};
    constexpr std::array<std::array<double, 3>, 5> stops = {
        {{6, 12, 56}, {28, 84, 178}, {226, 244, 252}, {252, 176, 32}, {252, 176, 32}}};
    const double position = 3 * std::pow(std::log(escape) / std::log(workloads::Mandelbrot::max_steps), 1.6);
    const auto below = static_cast<std::size_t>(position);
    std::array<std::uint8_t, 3> colour{};
    for (std::size_t channel = 0; channel < colour.size(); ++channel) {
        const double value =
            std::lerp(stops[below][channel], stops[below + 1][channel], position - std::floor(position));
        colour[channel] = static_cast<std::uint8_t>(value);
    }
    return colour;
}

void save_one(const std::string& path, const formats::Picture& picture) {
    replace_file(path, {formats::encode_png(picture)});
}

}  // namespace

void save_mandelbrot(const std::string& path, const workloads::Mandelbrot& work,
                     const std::vector<std::uint8_t>& escapes) {
    const std::size_t width = work.xs.size();
    const std::size_t height = work.ys.size();
    std::vector<std::uint8_t> pixels;
    for (std::size_t y = height; y-- > 0;) {
        for (std::size_t x = 0; x < width; ++x) {
            for (const std::uint8_t channel : colour_of(escapes[x * height + y])) pixels.push_back(channel);
        }
    }
    save_one(path, {.width = width, .height = height, .channels = 3, .bytes = std::move(pixels)});
}

void save_history(const std::string& path, const GPU& gpu, std::uint8_t rule, std::size_t steps) {
    // The fixed ends are as far again from the picture's edges, so that they cannot show in it.
    const std::size_t width = 2 * steps + 1;
    const auto work = workloads::Automaton::from_one_cell(rule, 2 * width + 1);
    const auto runner = work.on(gpu);
    runner->load();
    std::vector<std::uint8_t> pixels;
    for (std::size_t step = 0; step <= steps; ++step, runner->step()) {
        const std::vector<std::int32_t> cells = runner->read();
        for (std::size_t x = 0; x < width; ++x) pixels.push_back(cells[steps + 1 + x] != 0 ? 0 : 255);
    }
    save_one(path, {.width = width, .height = steps + 1, .bytes = std::move(pixels)});
}

}  // namespace fragpu::cli
