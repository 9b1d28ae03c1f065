// An array that is read from an archive survives being put in one and read again.
#include "formats/npz.hpp"

#include <array>
#include <sstream>

#include "formats/npy.hpp"
#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

formats::HostArray read(std::string_view file) {
    std::istringstream in{std::string(file)};
    return formats::read_npz(in, {.likely_name = "x"});
}

}  // namespace

void check(std::string_view input) {
    const auto judge = [](const Error& error) {
        require_code(error,
                     {Errc::bad_argument, Errc::unsupported, Errc::limit_exceeded, Errc::type_mismatch});
    };
    const auto array = attempt([&] { return read(input); }, judge);
    if (!array) return;
    const std::string earlier = formats::encode_npz(std::array{formats::NamedArray{"y", &*array}});
    const formats::HostArray again =
        read(formats::encode_npz(std::array{formats::NamedArray{"x", &*array}}, earlier));
    require(again.extents == array->extents && npy_body_of(again) == npy_body_of(*array),
            "a written array reads back the same");
}

}  // namespace fragpu::fuzz
