// Reads and writes values of any type, as open accesses of up to four bytes.
#pragma once

#include <cstddef>

#include "compiler/clc/lowering/pointers.hpp"
#include "compiler/clc/lowering/words.hpp"

namespace fragpu::compiler::clc::lowering {

struct Location {
    Pointer pointer{};
    std::size_t alignment = 1;  ///< That the kernel promises. No access is wider.
    bool is_volatile = false;
};

class Memory {
public:
    Memory(const Numbers& numbers, const Pointers& pointers, const Objects& objects)
        : numbers_(numbers), builder_(numbers.builder()), pointers_(pointers), objects_(objects) {}

    Location start_of(std::size_t object) const { return {pointers_.start_of(object), 4}; }
    Location inside(Location outer, std::size_t position) const;

    /// Of a type that is not an array or a record. A vector of three leaves its padding alone.
    Parts load(const Location& from, const Type& type) const;
    void store(const Location& to, const Type& type, const Parts& value) const;

    Image read(const Location& from, std::size_t bytes) const;
    void copy(const Location& to, const Location& from, std::size_t bytes) const;

    /// Sets all of a private object.
    void fill(std::size_t object, const Image& image) const;

    ir::Value atomic(Atomic operation, const Pointer& pointer, const ir::Values& operands) const;

    Image pack(const Type& type, const Parts& value) const;
    Parts unpack(const Type& type, const Image& image) const;

private:
    void write(const Location& to, const Image& image) const;
    ir::Value read_piece(const Location& from, std::size_t bytes) const;
    ir::Value access(ir::Op op, const Pointer& pointer, Access how, const ir::Values& data) const;

    const Numbers& numbers_;
    ir::Builder& builder_;
    const Pointers& pointers_;
    const Objects& objects_;
};

/// The type of each Number of a value that is not a pointer, an array or a record.
constexpr ir::Type lane_type(const Type& type) {
    if (type.kind == Type::Kind::event) return ir::Type::u32;
    return type.kind == Type::Kind::half ? ir::Type::u16 : type.scalar;
}

}  // namespace fragpu::compiler::clc::lowering
