#include <ostream>

#include "formats/table.hpp"
#include "support/text.hpp"

namespace fragpu::formats {
namespace {

template <class T>
void append_value(std::string& text, T value) {
    if constexpr (!std::is_integral_v<T>) {
        // The sign of a NaN means nothing, and differs between drivers.
        if (std::isnan(+value)) return append(text, "nan");
    }
    append(text, +value);
}

template <class T>
void write_values(std::ostream& out, const std::vector<T>& values, const Extents& extents, char separator,
                  const OnProgress& on_progress) {
    const std::size_t rank = extents.size();
    const std::size_t line_size = rank >= 2 ? extents[rank - 1] : 1;
    const std::size_t plane_size = rank >= 3 ? line_size * extents[rank - 2] : values.size();

    constexpr std::size_t batch_size = 1 << 16;
    std::string text;
    for (std::size_t k = 0; k < values.size() && out; ++k) {
        if (k > 0 && k % plane_size == 0) text += '\n';
        append_value(text, values[k]);
        text += (k + 1) % line_size == 0 ? '\n' : separator;
        if (text.size() < batch_size) continue;
        out << std::exchange(text, {});
        on_progress(k, values.size());
    }
    out << text;
}

}  // namespace

void write_table(std::ostream& out, const HostArray& array, char separator, const OnProgress& on_progress) {
    std::visit([&](const auto& values) { write_values(out, values, array.extents, separator, on_progress); },
               array.values);
}

}  // namespace fragpu::formats
