#include "simulation.hpp"

namespace fragpu::playground {

void Simulation::print(std::string_view text) {
    constexpr std::size_t most_bytes = 1U << 16U;
    constexpr std::string_view cut = "\n[the rest of what this frame printed is left out]\n";
    if (printed_.ends_with(cut)) return;
    printed_ += text;
    if (printed_.size() <= most_bytes) return;
    // A line that was cut short could show a wrong number.
    const std::size_t line_end = printed_.rfind('\n', most_bytes);
    printed_.resize(line_end != std::string::npos ? line_end : most_bytes);
    printed_ += cut;
}

}  // namespace fragpu::playground
