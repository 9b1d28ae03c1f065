#include "clc/generated/runs.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "support/rounding.hpp"

namespace fragpu::clc::generated {
namespace {

using Memory = std::vector<std::uint8_t>;

WorkSize work_size(const std::array<std::size_t, 3>& sizes, std::size_t dimensions) {
    if (dimensions == 1) return sizes[0];
    return dimensions == 2 ? WorkSize(sizes[0], sizes[1]) : WorkSize(sizes[0], sizes[1], sizes[2]);
}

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
    Argument argument;
    std::function<Memory()> read;  ///< It keeps the array alive.
};

Uploaded upload(const GPU& gpu, const Buffer& buffer) {
    return with_host_type(buffer.number, [&]<class T>(T) {
        std::vector<T> values(buffer.bytes.size() / sizeof(T));
        std::memcpy(values.data(), buffer.bytes.data(), buffer.bytes.size());
        const auto array = std::make_shared<GPUMemory<T>>(gpu.alloc(values));
        return Uploaded{*array, [array] {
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

/// One kernel that calls many samples in turn, and the two buffers that hold all of theirs.
struct Combined {
    std::string functions{}, locals{}, calls{};
    Memory global{}, constant{};
    std::vector<std::vector<std::size_t>> offsets{};  ///< In `global`, of each buffer of each sample.

    static std::size_t place(Memory& memory, const Memory& bytes) {
        const std::size_t offset = round_up(memory.size(), 128);
        memory.resize(offset);
        memory.insert(memory.end(), bytes.begin(), bytes.end());
        return offset;
    }

    void add(const Sample& sample) {
        std::vector<std::size_t>& starts = offsets.emplace_back();
        for (const Buffer& buffer : sample.buffers) starts.push_back(place(global, buffer.bytes));
        functions += sample.source_as_function();
        append(calls, sample.name(), '(');
        for (const auto& [type, name, buffer] : sample.pointers) {
            const std::string address =
                type.starts_with("constant")
                    ? concat("constants + ", place(constant, sample.buffers[buffer].bytes))
                    : concat("globals + ", starts[buffer]);
            append(calls, '(', type, ")(", address, "), ");
        }
        for (const LocalArray& array : sample.locals) {
            append(locals, "local ", array.element.name(), ' ', array.name, sample.seed, '[', array.count,
                   "];\n");
            append(calls, array.name, sample.seed, ", ");
        }
        append(calls, join(sample.n), ", ", sample.u, "u, ", sample.w, "l, ", with_decimals(sample.f, 2),
               "f);\n");
    }

    std::string source() const {
        return concat(functions, "kernel void samples(global uchar* globals, constant uchar* constants) {\n",
                      locals, calls, "}\n");
    }
};

}  // namespace

std::vector<Contents> run_on_oracle(const opencl::Device& oracle, std::span<const Sample> samples,
                                    std::string_view build_options) {
    Combined combined;
    for (const Sample& sample : samples) combined.add(sample);
    const Grid& grid = samples.front().grid;
    const auto global = oracle.alloc(combined.global);
    oracle.kernel(combined.source(), "samples", concat("-w -D ORACLE ", build_options))
        .run(work_size(grid.global, grid.dimensions), work_size(grid.local, grid.dimensions),
             {global, oracle.alloc(combined.constant)});
    const Memory all = global.read();
    std::vector<Contents> results(samples.size());
    for (std::size_t at = 0; at < samples.size(); ++at) {
        for (std::size_t buffer = 0; buffer < samples[at].buffers.size(); ++buffer) {
            const std::uint8_t* first = &all[combined.offsets[at][buffer]];
            results[at].emplace_back(first, first + samples[at].buffers[buffer].bytes.size());
        }
    }
    return results;
}

Contents run_on_fragpu(const GPU& gpu, const Kernel& kernel, const Sample& sample) {
    std::vector<Uploaded> arrays;
    for (const Buffer& buffer : sample.buffers) arrays.push_back(upload(gpu, buffer));
    std::vector<Argument> arguments;
    for (const Pointer& pointer : sample.pointers) arguments.push_back(arrays[pointer.buffer].argument);
    for (const LocalArray& array : sample.locals) {
        const auto room = [&]<class T>(T) { return Argument(Local<T>{array.count * array.element.lanes}); };
        if (array.is_parameter) arguments.push_back(with_host_type(array.element, room));
    }
    arguments.insert(arguments.end(), {sample.n[0], sample.n[1], sample.n[2], sample.u, sample.w, sample.f});
    const Grid& grid = sample.grid;
    if (sample.needs_groups) {
        kernel.run(work_size(grid.global, grid.dimensions), work_size(grid.local, grid.dimensions),
                   arguments);
    } else {
        kernel.run(work_size(grid.global, grid.dimensions), arguments);
    }
    Contents contents;
    for (const Uploaded& array : arrays) contents.push_back(array.read());
    return contents;
}

std::string difference(const Sample& sample, const Contents& found, const Contents& expected) {
    for (const Pointer& pointer : sample.pointers) {
        const Memory& ours = found[pointer.buffer];
        const Memory& theirs = expected[pointer.buffer];
        if (ours == theirs) continue;
        const auto& [number, before] = sample.buffers[pointer.buffer];
        const auto byte = std::mismatch(ours.begin(), ours.end(), theirs.begin()).first - ours.begin();
        const std::size_t index = static_cast<std::size_t>(byte) / number.bytes;
        return concat(number.name(), ' ', index, " of '", pointer.name, "' is ",
                      number_at(ours, number, index), ", not ", number_at(theirs, number, index), "; it was ",
                      number_at(before, number, index));
    }
    return {};
}

}  // namespace fragpu::clc::generated
