// All that a pointer can point to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>

#include "compiler/clc/entry.hpp"
#include "compiler/ir/builder.hpp"
#include "compiler/syntax/source.hpp"

namespace fragpu::compiler::clc::lowering {

/// An object that is one of the entry's, or else the kernel's own: a private variable or a constant.
struct Storage {
    Space space = Space::private_memory;
    std::size_t shared = 0;  ///< Its place in Entry::objects, if it has no row.

    ir::VariableRef row{};  ///< The words of one of the kernel's own. A constant's are a table.
    std::size_t bytes = 0;
    std::uint32_t address = 0;
    std::string description{};   ///< Such as "the private array 'a'".
    std::size_t offset = 0;      ///< In the source.
    bool is_in_a_table = false;  ///< A constant may hold its address.
};

/// An object is known by its place here. The first is that of the null pointer.
class Objects {
public:
    static constexpr std::size_t null = 0;

    Objects(const Source& source, Entry& entry) : source_(source), entry_(entry) {}

    std::size_t add_shared(Object object);

    /// A private object, or in constant memory one whose table is yet to be filled. `name` is empty if the
    /// user gave it none. Throws Errc::limit_exceeded at `offset`.
    std::size_t add_own(const std::string& name, const Type& type, Space space, std::size_t offset);

    Storage& operator[](std::size_t object) { return all_[object]; }
    const Storage& operator[](std::size_t object) const { return all_[object]; }
    std::size_t count() const { return all_.size(); }

    /// The constant that holds an address or ends at it, or else `null`.
    std::size_t constant_at(std::uint64_t address) const;

    /// These give a u32.
    ir::Value address_of(ir::Builder& builder, std::size_t object) const;
    ir::Value bytes_of(ir::Builder& builder, std::size_t object) const;

    /// Of the private objects that the code still has rows for. Throws past limits::private_bytes.
    std::size_t private_bytes_in(const ir::Function& code) const;

    /// Small private objects often turn into plain values, so they only count once they are known not to.
    static bool is_small(std::size_t bytes) { return bytes <= 256; }

private:
    void require_room(const Storage& added, std::size_t used) const;

    const Source& source_;
    Entry& entry_;
    std::deque<Storage> all_ = std::deque<Storage>(1);
    std::map<std::uint64_t, std::size_t> constants_;    // By the address of their end.
    std::uint64_t private_end_ = 0, constant_end_ = 0;  // Of the addresses that are taken.
    std::size_t large_bytes_ = 0;                       // Of the private objects that are not small.
};

/// One of the entry's arguments.
inline ir::Value argument(ir::Builder& builder, std::size_t number, ir::Range range = {}) {
    return builder.add({.op = ir::Op::argument, .type = ir::Type::u32, .number = number, .range = range});
}

}  // namespace fragpu::compiler::clc::lowering
