// A work-item that runs on the host: given constants, the builder folds all that a built-in adds.
#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cstring>
#include <stdexcept>

#include "compiler/clc/builtins/builtins.hpp"
#include "compiler/compile.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc {

inline constexpr std::array<ir::Type, 8> integer_types = {ir::Type::i8,  ir::Type::u8,  ir::Type::i16,
                                                          ir::Type::u16, ir::Type::i32, ir::Type::u32,
                                                          ir::Type::i64, ir::Type::u64};

/// An argument. A pointer's one lane is a place in HostItem::memory.
struct Given {
    Type type{};
    ir::Bits lanes{};
    std::string text{};  ///< Of a string literal.
};

inline std::uint64_t bits_of_real(ir::Type type, double value) {
    return type == ir::Type::f32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                 : std::bit_cast<std::uint64_t>(value);
}

inline Given given_bits(ir::Type scalar, ir::Bits lanes) {
    for (std::uint64_t& lane : lanes) lane = ir::wrapped(scalar, lane);
    return {numbers(scalar, lanes.size()), std::move(lanes)};
}

inline Given given(ir::Type scalar, const std::vector<double>& values) {
    ir::Bits lanes;
    for (const double value : values)
        lanes.push_back(is_real(scalar) ? bits_of_real(scalar, value)
                                        : static_cast<std::uint64_t>(static_cast<std::int64_t>(value)));
    return given_bits(scalar, lanes);
}

inline Given pointer_into(Space space, Type target, std::uint64_t address = 0) {
    target.space = space;
    return {pointer_to(std::move(target)), {address}};
}

/// Values at which arithmetic on that type tends to go wrong.
inline ir::Bits edges_of(ir::Type type) {
    const std::uint64_t top = std::uint64_t{1} << static_cast<unsigned>(bits_of(type) - 1);
    const std::uint64_t root = std::uint64_t{1} << static_cast<unsigned>(bits_of(type) / 2);
    ir::Bits edges = {0,       1,        7,          root - 1,          root, top - 1, top,
                      top + 1, 0 - root, UINT64_MAX, 0x9E3779B97F4A7C15};
    for (std::uint64_t& edge : edges) edge = ir::wrapped(type, edge);
    return edges;
}

class HostItem : public WorkItem {
public:
    explicit HostItem(const Target& target = es30, Math math = Math::accurate)
        : on(builder, libraries_for(target).choose(false), math) {}

    /// The bits of a number that must have been folded.
    static std::uint64_t known(const Number& number) {
        if (!number.low->is_constant() || number.low->type != held_as(number.type) ||
            (number.high != nullptr && !number.high->is_constant()))
            throw std::logic_error("not a constant of the right type");
        return number.low->number | (number.high != nullptr ? number.high->number << 32U : 0);
    }

    /// A number that is not known.
    Number unknown(ir::Type type, ir::Range range = {}) {
        const auto next = [&] {
            return builder.add(
                {.op = ir::Op::argument, .type = held_as(type), .number = unknowns_++, .range = range});
        };
        return {type, next(), size_of(type) == 8 && is_integer(type) ? next() : nullptr};
    }

    Builtin resolve(std::string_view name, const std::vector<Given>& arguments) {
        std::vector<Type> types;
        types.reserve(arguments.size());
        for (const Given& argument : arguments) types.push_back(argument.type);
        return resolve_builtin(source_, 0, name, types);
    }

    Given call(std::string_view name, const std::vector<Given>& arguments) {
        const Builtin builtin = resolve(name, arguments);
        std::vector<Parts> converted;
        converted.reserve(arguments.size());
        for (const Given& argument : arguments)
            converted.push_back(parts_of(argument, builtin.parameters.at(converted.size())));
        arguments_ = arguments;
        Given result{builtin.result};
        for (const Number& lane : call_builtin(on, *this, builtin, converted)) {
            EXPECT_EQ(lane.type, builtin.result.scalar) << name;
            result.lanes.push_back(known(lane));
        }
        return result;
    }

    ir::Value query(Query what, std::size_t axis) override {
        return builder.constant(ir::Type::u32, 100 + Entry::argument_of(what, axis));
    }

    Parts advance(const Parts& pointer, const Number& count, std::size_t bytes) override {
        return {on.constant(ir::Type::u32, known(pointer[0]) + known(count) * bytes)};
    }

    ir::Value address(const Parts& pointer) override { return pointer[0].low; }

    Number load(const Parts& pointer, ir::Type scalar) override {
        std::uint64_t bits = 0;
        std::memcpy(&bits, place_of(pointer), size_of(scalar));
        return on.constant(scalar, bits);
    }

    void store(const Parts& pointer, const Number& value) override {
        const std::uint64_t bits = known(value);
        std::memcpy(place_of(pointer), &bits, size_of(value.type));
    }

    ir::Value atomic(Atomic operation, const Parts& pointer, const ir::Values& operands) override {
        append(log, static_cast<int>(operation), ' ', operands.back()->number);
        return load(pointer, ir::Type::u32).low;
    }

    void barrier() override { log += "barrier"; }

    void print(PrintFormat format, const ir::Values& words) override {
        std::vector<std::uint32_t> values;
        for (const ir::Value word : words)
            values.push_back(static_cast<std::uint32_t>(known({ir::Type::u32, word})));
        log += printed(format, values);
    }

    std::string literal(std::size_t at) override { return arguments_[at].text; }
    [[noreturn]] void refuse(const std::string& message) override { source_.fail_at(0, message); }

    ir::Builder builder;
    Numbers on;
    std::array<std::uint8_t, 256> memory{};
    std::string log;  ///< What it printed, and its atomics and barriers.

private:
    std::uint8_t* place_of(const Parts& pointer) {
        return &memory.at(static_cast<std::size_t>(known(pointer[0])));
    }

    Parts parts_of(const Given& argument, const Type& wanted) const {
        if (!wanted.is_numbers()) return {on.constant(ir::Type::u32, argument.lanes[0])};
        Parts lanes;
        for (std::size_t at = 0; at < wanted.length; ++at)
            lanes.push_back(
                on.convert(wanted.scalar,
                           on.constant(argument.type.scalar, argument.lanes[at % argument.lanes.size()])));
        return lanes;
    }

    Source source_{"kernel", "call", Errc::compile_failed, 100};
    std::vector<Given> arguments_;
    std::uint64_t unknowns_ = 0;
};

}  // namespace fragpu::compiler::clc
