// A table that is read has as many values as its shape says, and survives being written and read again.
#include "formats/table.hpp"

#include <sstream>

#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

formats::HostArray read(std::string_view file, const formats::TableOptions& options) {
    std::istringstream in{std::string(file)};
    return formats::read_table(in, options).array;
}

std::string text_of(const formats::HostArray& array, char separator) {
    std::ostringstream out;
    formats::write_table(out, array, separator);
    return out.str();
}

}  // namespace

void check(std::string_view input) {
    const auto judge = [](const Error& error) {
        require_code(error, {Errc::bad_argument, Errc::unsupported});
    };
    for (const formats::TableOptions& options :
         {formats::TableOptions{}, {.columns = "x,2-"}, {.decimal_mark = ','}}) {
        const auto array = attempt([&] { return read(input, options); }, judge);
        if (!array) continue;
        const std::size_t count = std::get<std::vector<double>>(array->values).size();
        require(count > 0 && count == formats::shape_of(array->extents).size(), "the values fill the shape");
        for (const char separator : {',', '\t', ' '}) {
            const std::string text = text_of(*array, separator);
            require(text_of(read(text, {}), separator) == text, "a written table reads back the same", text);
        }
    }
}

}  // namespace fragpu::fuzz
