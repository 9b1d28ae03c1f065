#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "clc/plan.hpp"
#include "compiler/clc/general/protocol.hpp"
#include "compiler/clc/uses.hpp"

namespace fragpu::clc::general {

using compiler::clc::Use;
using compiler::clc::general::Job;
using compiler::clc::general::Setting;
using compiler::clc::general::Sites;
using compiler::clc::general::Status;
using compiler::clc::general::Stop;
using compiler::clc::general::Tag;
using compiler::clc::general::Variant;
using compiler::clc::general::Windows;

/// The arrays of one launch: which of them the kernel touches, which get texture units, and where its
/// addresses lead. The local memory of all the groups that run together is one more array.
class Arrays {
public:
    struct Array {
        detail::ArrayData* data = nullptr;
        Use use{};
        bool is_sampled = false;
    };

    /// A byte of one of those.
    struct Location {
        std::size_t array = 0, byte = 0;
    };

    /// Throws if an array has failed. One that may be written gets a texture that nothing else holds.
    Arrays(detail::Device& device, const compiler::clc::Entry& entry, const Work& work);
    Arrays(const Arrays&) = delete;
    Arrays& operator=(const Arrays&) = delete;

    /// How many groups have their local memory at once.
    std::size_t most_groups() const { return groups_; }
    std::size_t local_texels() const { return local_bytes_ / 16; }
    const std::vector<std::uint32_t>& first_texels() const { return first_texels_; }

    const std::vector<Array>& all() const { return arrays_; }
    bool is_local(std::size_t array) const { return arrays_[array].data == &local_; }

    /// Those that the shader reads, for its textures after the first.
    std::vector<detail::ArrayData> sampled() const;
    const std::vector<Variant::Place>& places() const { return places_; }

    /// For an access by an item of that group of the batch.
    Location locate(std::uint32_t address, std::size_t group) const;

private:
    /// Addresses that lead to consecutive bytes.
    struct Region {
        std::uint32_t address = 0;
        std::size_t bytes = 0;
        Location start{};
        std::size_t bytes_a_group = 0;
    };

    std::size_t add(detail::ArrayData& data, const Use& use);
    void choose_sampled(std::size_t units);

    detail::ArrayData local_;
    std::size_t local_bytes_ = 0;  // Of one group.
    std::size_t groups_ = SIZE_MAX;
    std::vector<Array> arrays_;
    std::vector<Region> regions_;
    std::vector<Variant::Place> places_;
    std::vector<std::uint32_t> first_texels_;
};

}  // namespace fragpu::clc::general
