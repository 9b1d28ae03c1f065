// An array's bytes are in its texture, in a storage buffer, or in both. They move only when the other is
// needed.
//
// An array whose bytes are only in storage still has a `data.texture` with its layout and its verdicts, so
// plans can make their offers. But nothing else may see it so: Runner brings it back before a plan on
// textures runs, and before clc::Kernel returns. Whoever calls any of this has a Device::Call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "clc/launch.hpp"
#include "core/array.hpp"
#include "core/grid.hpp"
#include "gl/storage_buffer.hpp"

namespace fragpu::clc {

enum class Home : std::uint8_t { texture, storage };

/// A view of where one array's bytes are.
class Mirror {
public:
    explicit Mirror(detail::ArrayState& array) : device_(*array.device), data_(array.data) {}

    /// Whether the device has storage buffers, and a shader can bind all of an array of so many bytes.
    static bool can_hold(detail::Device& device, std::size_t bytes);

    /// What a shader sees of such an array: whole `uvec4`s, and at least one. The padding is undefined.
    static std::size_t bound_bytes(std::size_t bytes);

    /// An array with undefined contents that is only in storage.
    static detail::ArrayData in_storage(detail::Device& device, ElementType type, const Shape& shape);

    bool is_in(Home home) const;

    /// Of those that have the bytes, the one that was used last.
    Home home() const;

    /// About how many microseconds it takes to bring them there.
    double moving_time(Home home) const;

    /// Afterwards the texture has the bytes.
    void bring_to_texture();

    /// The buffer, with the bytes.
    std::shared_ptr<gl::StorageBuffer> storage();

    /// The same, for a range of bytes to be changed there alone. Whatever shared the texture keeps the old
    /// values.
    std::shared_ptr<gl::StorageBuffer> storage_to_write(std::size_t first, std::size_t count);

    /// Gives the pool the copy that is not at home(), if it is large and mostly out of date, or very large.
    void drop_second_copy(std::size_t very_large = std::size_t{256} << 20U);

private:
    gl::Texture::Twin& twin() const { return data_.texture->twin(); }

    detail::Device& device_;
    detail::ArrayData& data_;
};

/// The sum of Mirror::moving_time() over the distinct arrays.
double moving_time(std::span<const Bytes> objects, Home home);

struct ArrayUse {
    detail::ArrayState* array = nullptr;  ///< Mirror::can_hold() it.
    bool is_written = false;
    std::size_t first = 0, count = SIZE_MAX;  ///< No other bytes are written.
};

/// Launches a compute shader with each array, whole, at a binding point from 0 on. The dispatch's own buffers
/// follow them. Those that are written get the verdicts on all the arrays and on the launch, which is also
/// returned if it has a `describe_fault`. It does not wait, and if it throws no array has changed.
std::shared_ptr<Verdict> submit_on_arrays(detail::Device& device, std::span<const ArrayUse> arrays,
                                          detail::GridDispatch dispatch);

}  // namespace fragpu::clc
