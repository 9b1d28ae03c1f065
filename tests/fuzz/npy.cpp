// An array that is read has as many values as its shape says, and survives being written and read again.
#include "formats/npy.hpp"

#include <sstream>

#include "formats/npy_header.hpp"
#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

formats::HostArray read(std::string_view file, std::optional<ElementType> type) {
    std::istringstream in{std::string(file)};
    return formats::read_npy(in, type);
}

std::string file_of(const formats::HostArray& array) {
    return std::visit(
        [&]<class T>(const std::vector<T>& values) {
            require(values.size() == formats::shape_of(array.extents).size(), "the values fill the shape");
            const auto* const bytes = reinterpret_cast<const char*>(values.data());
            return formats::npy_header_for(array).append(bytes, bytes + values.size() * sizeof(T));
        },
        array.values);
}

}  // namespace

void check(std::string_view input) {
    const auto judge = [](const Error& error) {
        require_code(error,
                     {Errc::bad_argument, Errc::unsupported, Errc::limit_exceeded, Errc::type_mismatch});
    };
    using enum ElementType;
    for (const auto type : {std::optional<ElementType>(), {float32}, {float64}, {int32}, {uint32}, {uint8}}) {
        const auto array = attempt([&] { return read(input, type); }, judge);
        if (!array) continue;
        require(array->type() == type.value_or(array->type()), "the array has the type asked for");
        const std::string file = file_of(*array);
        require(file_of(read(file, {})) == file, "a written array reads back the same");
        require(!attempt([&] { return read(input.substr(0, input.size() - 1), type); }, judge),
                "a truncated file is refused");
    }
}

}  // namespace fragpu::fuzz
