// The built-ins of OpenCL C that are not maths, on constants.
#include <cmath>

#include "compiler/clc/host_item.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler::clc {
namespace {

class ClcBuiltins : public testing::Test {
protected:
    using enum ir::Type;

    void expect_call(std::string_view name, const std::vector<Given>& arguments, const Given& expected) {
        const Given found = item.call(name, arguments);
        std::string shown;
        for (const Given& argument : arguments)
            append(shown, ' ', to_string(argument.type), '(', join(argument.lanes), ')');
        EXPECT_EQ(to_string(found.type), to_string(expected.type)) << name << shown;
        EXPECT_EQ(found.lanes, expected.lanes) << name << shown;
    }

    /// Of the overload for arguments of these types.
    std::string signature(std::string_view name, const std::vector<Given>& arguments) {
        const Builtin found = item.resolve(name, arguments);
        std::vector<std::string> types;
        for (const Type& parameter : found.parameters) types.push_back(to_string(parameter));
        return concat(to_string(found.result), '(', join(types), ')');
    }

    static Given some(ir::Type scalar, std::size_t lanes = 1) { return given_bits(scalar, ir::Bits(lanes)); }

    static Given string(std::string text) {
        Given literal = pointer_into(Space::constant, numbers(i8));
        literal.text = std::move(text);
        return literal;
    }

    std::string output_of(const std::vector<Given>& arguments) {
        item.call("printf", arguments);
        return std::exchange(item.log, {});
    }

    HostItem item;
};

TEST_F(ClcBuiltins, NamesAreSpeltAsTheSpecificationDoes) {
    for (const char* name : {"convert_uchar16_sat_rtn", "convert_float_rtz", "as_double3", "as_size_t",
                             "vload16", "vload_half", "vstorea_half3_rtp", "atom_xor", "native_powr"})
        EXPECT_TRUE(is_builtin(name)) << name;
    for (const char* name :
         {"", "convert_T", "convert_float_sat", "convert_int5", "convert_int_rte_sat", "as_int_rte",
          "as_bool", "vload", "vload1", "vloadN", "vload_half_rte", "mod", "cl_mad", "read_imagef"})
        EXPECT_FALSE(is_builtin(name)) << name;
}

TEST_F(ClcBuiltins, ArgumentsOfMixedTypesConvertAsInC) {
    EXPECT_EQ(signature("sqrt", {some(i32)}), "float(float)");
    EXPECT_EQ(signature("pow", {some(f32), some(i32)}), "float(float, float)");
    EXPECT_EQ(signature("fmax", {some(f32), some(f64)}), "double(double, double)");
    EXPECT_EQ(signature("native_sin", {some(f64)}), "float(float)");
    EXPECT_EQ(signature("clamp", {some(f32, 3), some(i32), some(f64)}), "float3(float3, float3, float3)");
    EXPECT_EQ(signature("ldexp", {some(f64, 2), some(u8)}), "double2(double2, int2)");
    EXPECT_EQ(signature("min", {some(u8), some(u8)}), "uchar(uchar, uchar)");
    EXPECT_EQ(signature("min", {some(u8), some(i16)}), "int(int, int)");
    EXPECT_EQ(signature("min", {some(u32), some(i32)}), "uint(uint, uint)");
    EXPECT_EQ(signature("mul24", {some(i16), some(i16)}), "int(int, int)");
    EXPECT_EQ(signature("rotate", {some(u64), some(i32)}), "ulong(ulong, ulong)");
    EXPECT_EQ(signature("isnan", {some(f64)}), "int(double)");
    EXPECT_EQ(signature("select", {some(f64), some(f64), some(i32)}), "double(double, double, int)");
    EXPECT_EQ(signature("get_global_id", {some(i32)}), "uint(uint)");
}

TEST_F(ClcBuiltins, AWrongCallIsToldWhatTheFunctionTakes) {
    const Given shared = pointer_into(Space::global, numbers(f32));
    EXPECT_ERROR(compile_failed,
                 "'dot' cannot take (float8, float8); it takes (T, T), with 1 to 4 floats or doubles as T",
                 item.resolve("dot", {some(f32, 8), some(f32, 8)}));
    EXPECT_ERROR(compile_failed, "use 'fabs'", item.resolve("abs", {some(f32)}));
    EXPECT_ERROR(compile_failed, "T of 8 bytes", item.resolve("as_float2", {some(i32)}));
    EXPECT_ERROR(compile_failed, "in 4 lanes", item.resolve("convert_int4", {some(f32, 2)}));
    EXPECT_ERROR(compile_failed, "an int or a uint", item.resolve("atomic_add", {shared, some(f32)}));
    EXPECT_ERROR(compile_failed, "one pointer to each space",
                 item.resolve("async_work_group_copy", {shared, shared, some(i32), some(i32)}));
    const std::vector<std::pair<std::string_view, std::vector<Given>>> calls = {
        {"sin", {}},
        {"sin", {some(i32, 4)}},
        {"sin", {shared}},
        {"max", {some(i32, 4), some(u32, 4)}},
        {"add_sat", {some(u8), some(i32)}},
        {"select", {some(f32, 2), some(f32, 2), some(i16, 2)}},
        {"shuffle", {some(f32, 3), some(u32, 2)}},
        {"frexp", {some(f32), shared}},
        {"vstore2", {some(f32, 2), some(i32), pointer_into(Space::constant, numbers(f32))}},
        {"atomic_inc", {pointer_into(Space::private_memory, numbers(i32))}},
        {"printf", {}},
        {"printf", {some(i32)}}};
    for (const auto& each : calls)
        EXPECT_ERROR(compile_failed, "cannot take (", item.resolve(each.first, each.second)) << each.first;
}

TEST_F(ClcBuiltins, ALongAtomicIsRefusedByName) {
    EXPECT_EQ(item.resolve("atom_add", {pointer_into(Space::global, numbers(u64)), some(i32)}).refusal,
              "64-bit atomics are not supported, and this 'atom_add' is one");
    EXPECT_EQ(item.resolve("atom_add", {pointer_into(Space::local, numbers(u32)), some(i32)}).refusal, "");
}

TEST_F(ClcBuiltins, IntegerFunctionsAgreeWithWiderArithmetic) {
    for (const ir::Type type : {i8, u8, i16, u16, i32}) {
        const int bits = bits_of(type);
        const std::int64_t most = (std::int64_t{1} << (bits - (is_signed(type) ? 1 : 0))) - 1;
        const auto cut = [&](std::int64_t value) {
            return std::clamp(value, is_signed(type) ? ~most : 0, most);
        };
        const auto of = [&](std::int64_t value) {
            return given_bits(type, {static_cast<std::uint64_t>(value)});
        };
        for (const std::uint64_t first : edges_of(type)) {
            for (const std::uint64_t second : edges_of(type)) {
                const auto [a, b] =
                    std::pair(static_cast<std::int64_t>(first), static_cast<std::int64_t>(second));
                expect_call("add_sat", {of(a), of(b)}, of(cut(a + b)));
                expect_call("sub_sat", {of(a), of(b)}, of(cut(a - b)));
                expect_call("hadd", {of(a), of(b)}, of((a + b) >> 1));
                expect_call("rhadd", {of(a), of(b)}, of((a + b + 1) >> 1));
                expect_call("mad_hi", {of(a), of(b), of(a)}, of((a * b >> bits) + a));
                expect_call("mad_sat", {of(a), of(b), of(b)}, of(cut(a * b + b)));
                expect_call("max", {of(a), of(b)}, of(std::max(a, b)));
                EXPECT_EQ(item.call("abs_diff", {of(a), of(b)}).lanes[0],
                          static_cast<std::uint64_t>(std::abs(a - b)));
            }
        }
    }
}

TEST_F(ClcBuiltins, IntegerFunctionsTakeEveryWidth) {
    constexpr std::uint64_t top = std::uint64_t{1} << 63U;
    const Given least = given_bits(i64, {top}), most = given_bits(i64, {top - 1}), all = given(u64, {-1});
    expect_call("abs", {least}, given_bits(u64, {top}));
    expect_call("abs", {given(i8, {-128, 5})}, given(u8, {128, 5}));
    expect_call("abs_diff", {least, most}, all);
    expect_call("add_sat", {least, least}, least);
    expect_call("sub_sat", {most, least}, most);
    expect_call("rhadd", {all, all}, all);
    expect_call("mul_hi", {all, all}, given(u64, {-2}));
    expect_call("mul_hi", {least, most}, given(i64, {-0x1p62}));
    expect_call("mad_sat", {least, given(i64, {-1}), given(i64, {-2})}, given_bits(i64, {top - 2}));
    expect_call("mad_sat", {least, most, most}, least);
    expect_call("mad_sat", {all, given(u64, {1}), all}, all);
    expect_call("mad_sat", {given(u32, {65536, 3}), given(u32, {65536, 4}), given(u32, {1})},
                given(u32, {-1, 13}));
    expect_call("clz", {given(i8, {0, -1, 5})}, given(i8, {8, 0, 5}));
    expect_call("clz", {given(u64, {0, 1, 0x1p40})}, given(u64, {64, 63, 23}));
    expect_call("popcount", {given(i16, {-1, 5})}, given(i16, {16, 2}));
    expect_call("popcount", {most}, given(i64, {63}));
    expect_call("rotate", {given(i8, {-127}), given(i8, {1, 8, -1})}, given(i8, {3, -127, -64}));
    expect_call("rotate", {given_bits(u64, {top + 1}), given(i32, {33})}, given(u64, {0x3p32}));
    expect_call("upsample", {given(i32, {-1}), given(u32, {2})}, given(i64, {2 - 0x1p32}));
    expect_call("mad24", {given(i32, {-3}), given(i32, {4}), given(i32, {5})}, given(i32, {-7}));
    expect_call("clamp", {given(i64, {-9, 9}), given(i32, {-1}), given(i32, {2})}, given(i64, {-1, 2}));
}

TEST_F(ClcBuiltins, ChoicesGoByTheTopBitOfALaneAndByAllOfAScalar) {
    expect_call("isless", {given(f64, {1, 3, NAN}), given(f64, {2})}, given(i64, {-1, 0, 0}));
    expect_call("isnotequal", {given(f32, {NAN}), given(f32, {NAN})}, given(i32, {1}));
    expect_call("isordered", {given(f32, {NAN, 1}), given(f32, {1})}, given(i32, {0, -1}));
    expect_call("any", {given(i8, {1, -1, 0})}, given(i32, {1}));
    expect_call("any", {given(i32, {1})}, given(i32, {0}));
    expect_call("all", {given(i64, {-1, 0x1p31})}, given(i32, {0}));
    expect_call("select", {given(u8, {1, 2}), given(u8, {3, 4}), given(u8, {1, 128})}, given(u8, {1, 4}));
    expect_call("select", {given(f32, {1}), given(f32, {2}), given(i32, {1})}, given(f32, {2}));
    expect_call("bitselect", {given(f64, {3}), given(f64, {-1}), given(f64, {-0.0})}, given(f64, {-3}));
    expect_call("shuffle", {given(f32, {1, 2, 3, 4}), given(u32, {3, 5})}, given(f32, {4, 2}));
    expect_call("shuffle2", {given(i64, {1, 2}), given(i64, {3, 4}), given(u64, {2, 7, 0, 1})},
                given(i64, {3, 4, 1, 2}));
}

TEST_F(ClcBuiltins, ConversionsRoundAndSaturateAsTheirNamesSay) {
    const Given halves = given(f32, {-2.5, 2.5, 3.5});
    expect_call("convert_int3", {halves}, given(i32, {-2, 2, 3}));
    expect_call("convert_long3_rte", {halves}, given(i64, {-2, 2, 4}));
    expect_call("convert_short3_rtp", {halves}, given(i16, {-2, 3, 4}));
    expect_call("convert_char3_rtn", {halves}, given(i8, {-3, 2, 3}));
    expect_call("convert_uchar3_sat", {given(f64, {-1, 1e20, NAN})}, given(u8, {0, 255, 0}));
    expect_call("convert_ulong3_sat", {given(f32, {-1, INFINITY, NAN})}, given(u64, {0, -1, 0}));
    expect_call("convert_int2_sat", {given(i64, {-0x1p40, 0x1p31})}, given(i32, {INT32_MIN, INT32_MAX}));
    expect_call("convert_ulong_sat", {given(i8, {-1})}, given(u64, {0}));
    expect_call("convert_short_sat", {given(u16, {40000})}, given(i16, {32767}));
    expect_call("convert_uchar", {given(i32, {-1})}, given(u8, {255}));

    const Given odd = given(i32, {0x1p24 + 1, -0x1p24 - 1, INT32_MAX});
    expect_call("convert_float3_rtz", {odd}, given(f32, {0x1p24, -0x1p24, 0x1p31 - 128}));
    expect_call("convert_float3_rtp", {odd}, given(f32, {0x1p24 + 2, -0x1p24, 0x1p31}));
    expect_call("convert_float3_rtn", {odd}, given(f32, {0x1p24, -0x1p24 - 2, 0x1p31 - 128}));
    expect_call("convert_double2_rtn", {given(u64, {-1, 0})}, given(f64, {0x1p64 - 2048, 0}));
    expect_call("convert_double_rtp", {given_bits(i64, {0x20000000000001})}, given(f64, {0x1p53 + 2}));
    const Given fine = given(f64, {1 + 0x1p-40, -1e300, 1e-300, INFINITY});
    expect_call("convert_float4_rtp", {fine}, given(f32, {1 + 0x1p-23, -0x1.FFFFFEp127, 0x1p-149, INFINITY}));
    expect_call("convert_float4_rtn", {fine}, given(f32, {1, -INFINITY, 0, INFINITY}));

    expect_call("as_char4", {given(f32, {-1})}, given(i8, {0, 0, -128, -65}));
    expect_call("as_double", {given(i16, {0, 0, 0, 0x3FF0})}, given(f64, {1}));
    expect_call("as_long", {given(i16, {-1, 2, 0})}, given(i64, {0x2FFFF}));
    expect_call("as_short3", {given(i32, {-2, 7})}, given(i16, {-2, -1, 7}));
}

TEST_F(ClcBuiltins, VectorsOfThreeArePackedUnlessTheyAreAligned) {
    const Given shorts = pointer_into(Space::global, numbers(i16), 2);
    const Given halves = pointer_into(Space::global, {.kind = Type::Kind::half}, 2);
    item.call("vstore3", {given(i16, {1, -2, 3}), given(i32, {1}), shorts});
    expect_call("vload8", {given(i32, {0}), shorts}, given(i16, {0, 0, 0, 1, -2, 3, 0, 0}));
    item.call("vstorea_half3", {given(f32, {1, -2, 0x1p-24}), given(i32, {1}), halves});
    expect_call("vload4", {given(i32, {1}), shorts}, given(i16, {0x3C00, 0xC000, 1, 0}));
    expect_call("vloada_half3", {given(i32, {1}), halves}, given(f32, {1, -2, 0x1p-24}));
    expect_call("vload_half", {given(i32, {5}), halves}, given(f32, {-2}));
}

TEST_F(ClcBuiltins, HalvesRoundOnceInEachDirection) {
    const Given halves = pointer_into(Space::private_memory, {.kind = Type::Kind::half});
    const auto expect_stored = [&](std::string_view mode, const std::vector<double>& expected) {
        item.call(concat("vstore_half4", mode),
                  {given(f64, {1 + 0x1p-11 + 0x1p-40, -1e9, 1e-60, INFINITY}), some(i32), halves});
        expect_call("vload_half4", {some(i32), halves}, given(f32, expected));
    };
    expect_stored("", {1 + 0x1p-10, -INFINITY, 0, INFINITY});
    expect_stored("_rtz", {1, -65504, 0, INFINITY});
    expect_stored("_rtp", {1 + 0x1p-10, -65504, 0x1p-24, INFINITY});
    expect_stored("_rtn", {1, -INFINITY, 0, INFINITY});
}

TEST_F(ClcBuiltins, AnAxisThatDoesNotExistHasOneItem) {
    expect_call("get_num_groups", {given(i32, {2})}, given_bits(u32, {item.query(Query::groups, 2)->number}));
    expect_call("get_local_size", {given(i32, {3})}, given(u32, {1}));
    expect_call("get_global_offset", {given(i32, {-1})}, given(u32, {0}));
}

TEST_F(ClcBuiltins, AtomicsBecomeTheFewThatPlansHave) {
    const auto expect_atomic = [&](std::string_view name, const std::vector<Given>& arguments,
                                   Atomic operation, std::uint32_t operand) {
        item.call(name, arguments);
        EXPECT_EQ(std::exchange(item.log, {}), concat(static_cast<int>(operation), ' ', operand)) << name;
    };
    expect_atomic("atomic_dec", {pointer_into(Space::local, numbers(i32))}, Atomic::add, UINT32_MAX);
    expect_atomic("atom_min", {pointer_into(Space::global, numbers(u32)), given(i32, {4})},
                  Atomic::unsigned_min, 4);
    expect_atomic("atomic_xchg", {pointer_into(Space::global, numbers(f32)), given(i32, {1})},
                  Atomic::exchange, 0x3F800000);
}

TEST_F(ClcBuiltins, PrintfWritesWhatCDoes) {
    EXPECT_EQ(output_of({string("100%% plain\n")}), "100% plain\n");
    EXPECT_EQ(output_of({string("%+05d|%-4u|%#x|%c|%hhd|%hu"), given(i32, {12}), given(u8, {7}),
                         given(u32, {255}), given(i8, {65}), given(i32, {255}), given(i32, {-1})}),
              "+0012|7   |0xff|A|-1|65535");
    EXPECT_EQ(output_of({string("%ld %lu %zu"), given(i64, {-0x1p40}), given(u32, {-1}), given(u32, {3})}),
              "-1099511627776 4294967295 3");
    EXPECT_EQ(output_of({string("%8.3f %g %a %E"), given(f32, {2.5}), given(f64, {1e100}), given(f32, {1}),
                         given(f32, {INFINITY})}),
              "   2.500 1e+100 0x1p+0 INF");
    EXPECT_EQ(output_of({string("%.1v2hlf; %#v3hhx; %v2ld"), given(f32, {1, 2}), given(i8, {-1, 2, 3}),
                         given(i64, {-1, 2})}),
              "1.0,2.0; 0xff,0x2,0x3; -1,2");
    EXPECT_EQ(output_of({string("[%5s|%-3.1s] %p"), string("5%d"), string("xyz"),
                         pointer_into(Space::global, numbers(f32), 64)}),
              "[  5%d|x  ] 0x40");
    EXPECT_EQ(output_of({string("%999.999f"), given(f64, {-1e308})}).size(), 1310U);
}

TEST_F(ClcBuiltins, AFormatIsCheckedAgainstItsArguments) {
    EXPECT_ERROR(compile_failed, "'%d' in this format takes an integer, but argument 2 is of type float",
                 output_of({string("%d"), some(f32)}));
    EXPECT_ERROR(compile_failed, "takes a float or a double", output_of({string("%f"), some(f32, 4)}));
    EXPECT_ERROR(compile_failed, "takes 4 integers of 16 bits", output_of({string("%v4hd"), some(i32, 4)}));
    EXPECT_ERROR(compile_failed, "takes a string literal", output_of({string("%s"), some(i32)}));
    EXPECT_ERROR(compile_failed, "'%u' in this format has no argument",
                 output_of({string("%d %u"), some(i32)}));
    for (const char* format : {"%n", "%", "%*d", "%1000d", "%lhd", "%v2c"})
        EXPECT_ERROR(compile_failed, "is not a conversion", output_of({string(format), some(i32)})) << format;
}

}  // namespace
}  // namespace fragpu::compiler::clc
