#include "clc/generated/runs.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

namespace fragpu::clc::generated {
namespace {

/// Calls `visit` with a zero of the host's type for one lane.
template <class Visit>
auto with_host_type(const Type& type, const Visit& visit) {
    if (type.is_floating()) return type.bytes == 4 ? visit(0.0F) : visit(0.0);
    const bool is_signed = type.kind == Kind::signed_integer;
    if (type.bytes == 1) return is_signed ? visit(std::int8_t{}) : visit(std::uint8_t{});
    if (type.bytes == 2) return is_signed ? visit(std::int16_t{}) : visit(std::uint16_t{});
    if (type.bytes == 4) return is_signed ? visit(std::int32_t{}) : visit(std::uint32_t{});
    return is_signed ? visit(std::int64_t{}) : visit(std::uint64_t{});
}

/// An array of any type.
struct Uploaded {
    Bytes argument;
    std::function<Memory()> read;  ///< It keeps the array alive.
};

Uploaded upload(const GPU& gpu, const Buffer& buffer) {
    return with_host_type(buffer.number, [&]<class T>(T) {
        std::vector<T> values(buffer.bytes.size() / sizeof(T));
        std::memcpy(values.data(), buffer.bytes.data(), buffer.bytes.size());
        const auto array = std::make_shared<GPUMemory<T>>(gpu.alloc(values));
        return Uploaded{{detail::Access::array(*array).state(), 0, buffer.bytes.size()}, [array] {
                            Memory bytes(array->size() * sizeof(T));
                            std::memcpy(bytes.data(), array->read().data(), bytes.size());
                            return bytes;
                        }};
    });
}

std::string number_at(const Memory& bytes, const Type& number, std::size_t index) {
    return with_host_type(number, [&](auto value) {
        std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
        return concat(+value);
    });
}

template <class T>
ValueBytes bytes_of(T value) {
    const auto bytes = std::as_bytes(std::span(&value, 1));
    return {bytes.begin(), bytes.end()};
}

}  // namespace

Runner runner_for(const GPU& gpu, const Sample& sample) {
    const compiler::clc::SourceFile file{.text = sample.source()};
    const std::shared_ptr<const compiler::clc::Unit> unit = compiler::clc::build({&file, 1});
    return {detail::Access::device(gpu), unit, *unit->kernels.front()};
}

Contents run_on_fragpu(const GPU& gpu, Runner& runner, const Sample& sample) {
    const Grid& grid = sample.grid;
    Launch launch{.dimensions = grid.dimensions, .global = grid.global, .offset = grid.offset};
    if (sample.needs_groups) launch.local = grid.local;
    std::vector<Uploaded> arrays;
    for (const Buffer& buffer : sample.buffers) arrays.push_back(upload(gpu, buffer));
    for (const Pointer& pointer : sample.pointers)
        launch.arguments.emplace_back(arrays[pointer.buffer].argument);
    for (const LocalArray& array : sample.locals) {
        if (array.is_parameter) launch.arguments.emplace_back(LocalBytes{array.count * array.element.size()});
    }
    for (const ValueBytes& value : {bytes_of(sample.n[0]), bytes_of(sample.n[1]), bytes_of(sample.n[2]),
                                    bytes_of(sample.u), bytes_of(sample.w), bytes_of(sample.f)})
        launch.arguments.emplace_back(value);
    runner.run(launch);
    Contents contents;
    for (const Uploaded& array : arrays) contents.push_back(array.read());
    return contents;
}

std::string difference(const Sample& sample, const Contents& found, const Contents& expected) {
    for (const Pointer& pointer : sample.pointers) {
        const Memory& ours = found[pointer.buffer];
        const Memory& theirs = expected[pointer.buffer];
        if (ours == theirs) continue;
        const auto& [number, count, before] = sample.buffers[pointer.buffer];
        const auto byte = std::mismatch(ours.begin(), ours.end(), theirs.begin()).first - ours.begin();
        const std::size_t index = static_cast<std::size_t>(byte) / number.bytes;
        return concat(number.name(), ' ', index, " of '", pointer.name, "' is ",
                      number_at(ours, number, index), ", not ", number_at(theirs, number, index), "; it was ",
                      number_at(before, number, index));
    }
    return {};
}

}  // namespace fragpu::clc::generated
