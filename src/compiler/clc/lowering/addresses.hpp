// Makes addresses of pointers and pointers of addresses, once it is known which objects each can be of.
//
// An address says nothing of its object, so it is matched to the nearest. Two rules make that exact:
// - A pointer that has strayed nearer to another object gets the *lost* address, through which every access
//   is a fault.
// - Sub-buffers can overlap or touch, so an address can be in several objects, or at the end of one and the
//   start of the next. Its pointer is then of a *pair*: the one of those that starts first, and the one that
//   ends last. Each access goes to the one that holds it.
#pragma once

#include <cstddef>

#include "compiler/clc/lowering/flows.hpp"
#include "compiler/clc/lowering/pointers.hpp"

namespace fragpu::compiler::clc::lowering {

/// `candidates` are always what Flows gives for the pointer's object, or for the address.
class Addresses {
public:
    using Set = Flows::Set;

    Addresses(ir::Builder& builder, const Objects& objects, Flows& flows)
        : builder_(builder), objects_(objects), flows_(flows) {}

    /// The address from which a pointer with this object counts its offset.
    ir::Value base_of(ir::Value object, const Set& candidates, Space space);

    ir::Value address_of(const Pointer& pointer, const Set& candidates);
    Pointer pointer_at(ir::Value address, const Set& candidates, Space space);

    /// The same place in one object. Of a pair, that is the first if it holds so many bytes there.
    Pointer settled(const Pointer& pointer, std::size_t bytes, const Set& candidates);

private:
    using Measure = ir::Value (Objects::*)(ir::Builder&, std::size_t) const;

    bool may_be_pair(const Set& candidates, Space space);
    ir::Value measure_of(ir::Value object, const Set& candidates, Measure measure);
    ir::Value offset_in(std::size_t object, ir::Value address);
    ir::Value distance_outside(ir::Value offset, ir::Value bytes);
    ir::Value last_to_end(ir::Value address, const Set& candidates);
    ir::Value op(ir::Op which, ir::Value a, ir::Value b) { return builder_.op(which, {a, b}); }

    ir::Builder& builder_;
    const Objects& objects_;
    Flows& flows_;
};

}  // namespace fragpu::compiler::clc::lowering
