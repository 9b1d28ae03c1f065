#include "compiler/clc/builtins/families.hpp"

#include <algorithm>
#include <map>

namespace fragpu::compiler::clc {
namespace {

std::vector<Family> all_families() {
    using enum Form;
    using enum ir::Type;
    const Family::Types any{"numbers", i8, f64}, anything{"numbers", boolean, f64};
    const Family::Types real{"floats or doubles", f32, f64}, single{"floats", f32, f32};
    const Family::Types integer{"integers", i8, u64}, word{"ints or uints", i32, u32};
    const Family::Types narrow{"integers of up to 32 bits", i8, u32};
    const Family::Types wide{"integers of 32 or 64 bits", i32, u64};
    const Family::Types point{"1 to 4 floats or doubles", f32, f64, 4};
    const Family::Types space{"3 or 4 floats or doubles", f32, f64, 4, 3};
    const Family::Types vector{"a vector", i8, f64, 16, 2};
    const Family::Types counter{"an int or a uint", i32, u64, 1};
    const Family::Types cell{"an int, a uint or a float", i32, f32, 1};
    const Family::Types unused{"", i32, i32};
    constexpr bool follows_first = true, only_reads = true;

    // clang-format off
    return {
        {"get_work_dim", code::query, unused, plain_uint, {}},
        {"get_global_id get_local_id get_group_id get_global_size get_local_size get_num_groups "
         "get_global_offset", code::query, unused, plain_uint, {plain_uint}},
        {"barrier", code::barrier, unused, nothing, {plain_uint}},
        {"mem_fence read_mem_fence write_mem_fence", code::hint, unused, nothing, {plain_uint}},

        {"acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi degrees erf erfc "
         "exp exp2 exp10 expm1 fabs floor lgamma log log2 log10 log1p logb radians rint round rsqrt sign "
         "sin sinh sinpi sqrt tan tanh tanpi tgamma trunc", code::from_library, real, same, {same}},
        {"atan2 atan2pi copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr remainder step",
         code::from_library, real, same, {same, same}},
        {"fma mad mix smoothstep", code::from_library, real, same, {same, same, same}},
        {"ldexp pown rootn", code::from_library, real, same, {same, ints}},
        {"ilogb", code::from_library, real, ints, {same}},
        {"nan", code::from_library, wide, reals, {same}},
        {"fract modf sincos", code::with_second_result, real, same, {same, to_same}},
        {"frexp lgamma_r", code::with_second_result, real, same, {same, to_ints}},
        {"remquo", code::with_second_result, real, same, {same, same, to_ints}},
        {"half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt "
         "half_sin half_sqrt half_tan", code::half_precision, single, same, {same}},
        {"half_divide half_powr", code::half_precision, single, same, {same, same}},
        {"native_cos native_exp native_exp2 native_exp10 native_log native_log2 native_log10 native_recip "
         "native_rsqrt native_sin native_sqrt native_tan", code::native, single, same, {same}},
        {"native_divide native_powr", code::native, single, same, {same, same}},
        {"min max", code::extreme, any, same, {same, same}},
        {"clamp", code::extreme, any, same, {same, same, same}},

        {"length fast_length", code::geometric, point, lane, {same}},
        {"dot distance fast_distance", code::geometric, point, lane, {same, same}},
        {"normalize fast_normalize", code::geometric, point, same, {same}},
        {"cross", code::geometric, space, same, {same, same}},

        {"abs", code::on_integers, integer, without_sign, {same}},
        {"abs_diff", code::on_integers, integer, without_sign, {same, same}},
        {"clz popcount", code::on_integers, integer, same, {same}},
        {"hadd rhadd", code::on_integers, integer, same, {same, same}},
        {"add_sat sub_sat mul_hi rotate", code::on_integers, integer, same, {same, same}, follows_first},
        {"mad_hi mad_sat", code::on_integers, integer, same, {same, same, same}, follows_first},
        {"upsample", code::on_integers, narrow, doubled, {same, without_sign}},
        {"mul24", code::on_integers, word, same, {same, same}},
        {"mad24", code::on_integers, word, same, {same, same, same}},

        {"isfinite isinf isnan isnormal signbit", code::relation, real, truth, {same}},
        {"isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered isunordered",
         code::relation, real, truth, {same, same}},
        {"any all", code::any_or_all, integer, plain_int, {same}},
        {"bitselect", code::bitselect, any, same, {same, same, same}},
        {"select", code::select, any, same, {same, same, mask}},
        {"shuffle", code::shuffle, vector, reordered, {same, order}},
        {"shuffle2", code::shuffle, vector, reordered, {same, same, order}},

        {"convert_T", code::convert, anything, named, {same}},
        {"as_T", code::reinterpret, any, named, {reinterpreted}},

        {"vloadN", code::load_vector, any, same, {count, to_lane}, !follows_first, only_reads},
        {"vload_halfN vloada_halfN",
         code::load_vector, single, same, {count, to_half}, !follows_first, only_reads},
        {"vstoreN", code::store_vector, any, nothing, {same, count, to_lane}},
        {"vstore_halfN vstorea_halfN", code::store_vector, real, nothing, {same, count, to_half}},
        {"async_work_group_copy", code::copy_in_group, any, event, {to_shared, to_shared, plain_uint, event}},
        {"async_work_group_strided_copy",
         code::copy_in_group, any, event, {to_shared, to_shared, plain_uint, plain_uint, event}},
        {"wait_group_events", code::barrier, unused, nothing, {plain_int, to_event}},
        {"prefetch", code::hint, any, nothing, {to_shared, plain_uint}},

        {"atomic_inc atomic_dec atom_inc atom_dec", code::atomic, counter, same, {to_shared}},
        {"atomic_add atomic_sub atomic_min atomic_max atomic_and atomic_or atomic_xor "
         "atom_add atom_sub atom_min atom_max atom_and atom_or atom_xor",
         code::atomic, counter, same, {to_shared, same}},
        {"atomic_xchg atom_xchg", code::atomic, cell, same, {to_shared, same}},
        {"atomic_cmpxchg atom_cmpxchg", code::atomic, counter, same, {to_shared, same, same}},

        {"printf", code::print, unused, plain_int, {format}, !follows_first, only_reads},
    };
    // clang-format on
}

struct FamilyIndex {
    FamilyIndex() {
        for (const Family& family : families) {
            for (std::string_view rest = family.names; !rest.empty();) {
                const std::string_view name = rest.substr(0, rest.find(' '));
                by_stem[name] = &family;
                rest.remove_prefix(std::min(name.size() + 1, rest.size()));
            }
        }
    }

    std::vector<Family> families = all_families();
    std::map<std::string_view, const Family*> by_stem;
};

}  // namespace

const Family* family_of(std::string_view stem) {
    static const FamilyIndex* const index =
        new FamilyIndex;  // Never destroyed, for those who compile at exit.
    const auto found = index->by_stem.find(stem);
    return found == index->by_stem.end() ? nullptr : found->second;
}

bool is_builtin(std::string_view name) { return family_of(spelling_of(name).stem) != nullptr; }

Parts call_builtin(const Numbers& numbers, WorkItem& item, const Builtin& builtin,
                   std::span<const Parts> arguments) {
    const Spelling name = spelling_of(builtin.name);
    return family_of(name.stem)->code({numbers, item, builtin, name, arguments});
}

}  // namespace fragpu::compiler::clc
