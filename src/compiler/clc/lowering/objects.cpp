#include "compiler/clc/lowering/objects.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::lowering {

std::size_t Objects::add_shared(Object object) {
    all_.push_back({.space = object.space, .shared = entry_.objects.size()});
    entry_.objects.push_back(std::move(object));
    return all_.size() - 1;
}

std::size_t Objects::add_own(const std::string& name, const Type& type, Space space, std::size_t offset) {
    const bool is_private = space == Space::private_memory;
    const std::size_t bytes = size_of(type);
    Storage added{.space = space,
                  .row = ir::new_variable(name, ir::Type::u32, std::max<std::size_t>((bytes + 3) / 4, 1)),
                  .bytes = bytes,
                  .description = concat(
                      name.empty() ? "an unnamed " : "the ", is_private ? "private " : "constant ",
                      type.is_array() ? "array" : "variable", name.empty() ? "" : concat(" '", name, '\'')),
                  .offset = offset};
    if (is_private && !is_small(bytes)) require_room(added, large_bytes_ += bytes);

    // The gap keeps a pointer that is a little outside its object nearer to that than to the next.
    constexpr std::uint64_t gap = 128;
    const std::uint64_t alignment = std::max<std::uint64_t>(alignment_of(type), 16);
    std::uint64_t& end = is_private ? private_end_ : constant_end_;
    const std::uint64_t address = (end + gap + alignment - 1) / alignment * alignment;
    end = address + bytes;
    if (end + gap > (is_private ? std::uint64_t{INT32_MAX} : Entry::first_address))
        source_.fail_at(Errc::limit_exceeded, offset, "there is no address left for ", added.description);
    added.address = static_cast<std::uint32_t>(address);
    if (!is_private) constants_[end] = all_.size();
    all_.push_back(std::move(added));
    return all_.size() - 1;
}

std::size_t Objects::constant_at(std::uint64_t address) const {
    const auto found = constants_.lower_bound(address);
    return found != constants_.end() && all_[found->second].address <= address ? found->second : null;
}

ir::Value Objects::address_of(ir::Builder& builder, std::size_t object) const {
    const Storage& storage = all_[object];
    if (object == null || storage.row) return builder.constant(ir::Type::u32, storage.address);
    return argument(builder, Entry::address_argument(storage.shared));
}

ir::Value Objects::bytes_of(ir::Builder& builder, std::size_t object) const {
    const Storage& storage = all_[object];
    if (object == null || storage.row) return builder.constant(ir::Type::u32, storage.bytes);
    return argument(builder, Entry::size_argument(storage.shared), {0, INT32_MAX});
}

std::size_t Objects::private_bytes_in(const ir::Function& code) const {
    std::unordered_set<const ir::Variable*> used;
    walk(code.body, [&used](const ir::Instruction& each) { used.insert(each.variable.get()); });
    std::size_t bytes = 0;
    for (const Storage& each : all_) {
        if (each.row && each.space == Space::private_memory && used.contains(each.row.get()))
            require_room(each, bytes += each.bytes);
    }
    return bytes;
}

void Objects::require_room(const Storage& added, std::size_t used) const {
    if (used <= limits::private_bytes) return;
    source_.fail_at(Errc::limit_exceeded, added.offset, "with ", added.description, ", the kernel needs ",
                    used, " bytes of private memory; the limit is ", limits::private_bytes);
}

}  // namespace fragpu::compiler::clc::lowering
