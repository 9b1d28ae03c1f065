#include "clc/runner.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "clc/addresses.hpp"
#include "clc/mirror.hpp"
#include "compiler/clc/limits.hpp"
#include "support/opencl_call.hpp"
#include "support/rounding.hpp"

namespace fragpu::clc {
namespace {

using compiler::clc::Entry;
using compiler::clc::Function;
using compiler::clc::Query;
namespace limits = compiler::clc::limits;

std::shared_ptr<const Code> code_for(detail::Device& device, std::shared_ptr<const compiler::clc::Unit> unit,
                                     const Function& kernel) {
    if (kernel.refusal) throw Error(Errc::unsupported, *kernel.refusal);
    compiler::Library& library = device.libraries().choose(false);
    Entry entry = compiler::clc::lower(*unit, kernel, library);
    return std::make_shared<const Code>(Code{std::move(unit), kernel, library, std::move(entry)});
}

/// The largest that divide the range, with at most 256 items.
Sizes fitting_groups(const Sizes& global) {
    Sizes local{};
    std::size_t room = 256;
    for (std::size_t axis = 0; axis < local.size(); ++axis) {
        local[axis] = std::clamp<std::size_t>(global[axis], 1, room);
        while (global[axis] % local[axis] != 0) --local[axis];
        room /= local[axis];
    }
    return local;
}

Sizes groups_for(const Function& kernel, const Launch& launch) {
    if (!launch.local && !kernel.required_group) return fitting_groups(launch.global);
    const Sizes local = launch.local ? *launch.local : *kernel.required_group;
    if (kernel.required_group && local != *kernel.required_group) {
        fail(Errc::shape_mismatch, "OpenCL kernel '", kernel.name, "' requires the local size {",
             join(*kernel.required_group), "}, but got {", join(local), "}");
    }
    const std::size_t axes = std::max<std::size_t>(launch.dimensions, local[2] > 1   ? 3
                                                                      : local[1] > 1 ? 2
                                                                                     : 1);
    check_groups(kernel, std::span(launch.global).first(axes), std::span(local).first(axes));
    return local;
}

void check_range(const Function& kernel, const Launch& launch) {
    constexpr std::uint64_t most_in_all = std::uint64_t{1} << 48U;
    std::uint64_t room = most_in_all;
    for (std::size_t axis = 0; axis < launch.global.size(); ++axis) {
        const std::size_t count = launch.global[axis];
        if (count > limits::work_items || launch.offset[axis] > limits::work_items - count) {
            fail(Errc::limit_exceeded, "the global ids of OpenCL kernel '", kernel.name, "' along dimension ",
                 axis, " must be below ", limits::work_items);
        }
        room /= std::max<std::size_t>(count, 1);
    }
    if (room == 0)
        fail(Errc::limit_exceeded, "OpenCL kernel '", kernel.name, "' cannot have over 2^48 work-items");
}

std::vector<Bytes> objects_of(const Code& code, const Launch& launch) {
    std::vector<Bytes> objects;
    objects.reserve(code.entry.objects.size());
    std::uint64_t local_bytes = code.kernel.local_bytes;
    for (const auto& argument : launch.arguments) {
        if (const auto* local = std::get_if<LocalBytes>(&argument)) {
            objects.push_back({.count = local->count});
            local_bytes += std::min(local->count, limits::buffer_bytes);
        } else if (const auto* bytes = std::get_if<Bytes>(&argument)) {
            if (bytes->array != nullptr && bytes->array->data.bytes() > limits::buffer_bytes) {
                fail(Errc::limit_exceeded, "argument '", code.entry.objects[objects.size()].name,
                     "' of OpenCL kernel '", code.kernel.name, "' has ", bytes->array->data.bytes(),
                     " bytes, but a buffer can have ", limits::buffer_bytes);
            }
            objects.push_back(*bytes);
        }
    }
    if (local_bytes > limits::local_bytes) {
        fail(Errc::limit_exceeded, "OpenCL kernel '", code.kernel.name, "' asks for ", local_bytes,
             " bytes of local memory, but a work-group has ", limits::local_bytes);
    }
    while (objects.size() < code.entry.objects.size())
        objects.push_back({.count = code.entry.objects[objects.size()].bytes});
    return objects;
}

Work work_for(const Code& code, const Launch& launch) {
    check_range(code.kernel, launch);
    Work work{.global = launch.global,
              .local = groups_for(code.kernel, launch),
              .offset = launch.offset,
              .objects = objects_of(code, launch),
              .arguments = std::vector<std::uint32_t>(code.entry.code.parameters.size()),
              .print = launch.print,
              .is_cancelled = launch.is_cancelled,
              .should_stop = launch.should_stop};
    const auto answer = [&](Query what, std::size_t axis, std::size_t value) {
        work.arguments[Entry::argument_of(what, axis)] = static_cast<std::uint32_t>(value);
    };
    for (std::size_t axis = 0; axis < work.global.size(); ++axis) {
        answer(Query::global_size, axis, work.global[axis]);
        answer(Query::local_size, axis, work.local[axis]);
        answer(Query::groups, axis, work.global[axis] / work.local[axis]);
        answer(Query::global_offset, axis, work.offset[axis]);
    }
    answer(Query::dimensions, 0, launch.dimensions);
    add_addresses(work, code);
    std::size_t word = code.entry.first_value_argument();
    for (const auto& argument : launch.arguments) {
        const auto* value = std::get_if<ValueBytes>(&argument);
        if (value == nullptr || value->empty()) continue;
        std::memcpy(&work.arguments[word], value->data(), value->size());
        word += divide_up(value->size(), sizeof(std::uint32_t));
    }
    return work;
}

}  // namespace

void check_groups(const Function& kernel, std::span<const std::size_t> global,
                  std::span<const std::size_t> local) {
    opencl::check_groups(kernel.name, global, local, "fragpu", limits::group_size);
}

Runner::Runner(std::shared_ptr<detail::Device> device, std::shared_ptr<const compiler::clc::Unit> unit,
               const Function& kernel)
    : device_(std::move(device)), code_(code_for(*device_, std::move(unit), kernel)), chooser_(code_) {}

void Runner::prepare() {
    const detail::Device::Call call(*device_);
    chooser_.prepare(*device_);
}

double Runner::operations(const Launch& launch, double unknown_turns) const {
    const Work work = work_for(*code_, launch);
    const compiler::clc::Effort each = effort_of(code_->entry, work.arguments, unknown_turns);
    return work.items() * (each.operations + each.accesses + each.local_accesses + each.atomics);
}

void Runner::run(const Launch& launch) {
    Work work = work_for(*code_, launch);
    const detail::Device::Call call(*device_);
    try {
        run_plan(work);
    } catch (...) {
        bring_back(work);
        throw;
    }
    chooser_.charge(moving_time(work.objects, Home::texture));
    bring_back(work);
}

void Runner::run_and_leave(const Launch& launch) {
    Work work = work_for(*code_, launch);
    const detail::Device::Call call(*device_);
    run_plan(work);
    for (const Bytes& object : work.objects) {
        if (object.array != nullptr) Mirror(*object.array).drop_second_copy();
    }
}

/// If that fails, the arrays that are still away have failed.
void Runner::bring_back(const Work& work) {
    const auto abandon = [&](const Error& error) {
        const std::shared_ptr<Verdict> verdict = device_->failures().record(error);
        for (const Bytes& object : work.objects) {
            if (object.array == nullptr || Mirror(*object.array).is_in(Home::texture)) continue;
            object.array->data.texture->verdicts.push_back(verdict);
            object.array->data.texture->twin() = {};
        }
        detail::Failures::refuse_if_failed({verdict});
    };
    try {
        for (const Bytes& object : work.objects) {
            if (object.array != nullptr) Mirror(*object.array).bring_to_texture();
        }
    } catch (const Error& error) {
        abandon(error);
    } catch (const std::bad_alloc&) {
        abandon(Error(Errc::out_of_memory, "the host had no memory to keep the results of an OpenCL kernel"));
    }
}

void Runner::run_plan(Work& work) {
    if (std::ranges::count(work.global, std::size_t{0}) > 0) return;
    refuse_if_cancelled(*code_, work);
    chooser_.run(*device_, work);
}

}  // namespace fragpu::clc
