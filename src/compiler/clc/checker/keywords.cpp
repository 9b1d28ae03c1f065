#include "compiler/clc/checker/keywords.hpp"

#include <string_view>
#include <unordered_map>

namespace fragpu::compiler::clc::checker {

Keyword keyword_of(const Token& token) {
    using K = Keyword;
    // clang-format off
    static const std::unordered_map<std::string_view, Keyword> keywords = {
        {"void", K::basic_type}, {"bool", K::basic_type}, {"_Bool", K::basic_type}, {"char", K::basic_type},
        {"int", K::basic_type}, {"half", K::basic_type}, {"float", K::basic_type}, {"double", K::basic_type},
        {"signed", K::signed_}, {"__signed__", K::signed_}, {"unsigned", K::unsigned_},
        {"short", K::short_}, {"long", K::long_},
        {"struct", K::record}, {"union", K::record}, {"enum", K::enum_},
        {"__typeof", K::type_of}, {"__typeof__", K::type_of},

        {"const", K::const_}, {"__const", K::const_}, {"__const__", K::const_},
        {"volatile", K::volatile_}, {"__volatile", K::volatile_}, {"__volatile__", K::volatile_},
        {"restrict", K::restrict_}, {"__restrict", K::restrict_}, {"__restrict__", K::restrict_},
        {"global", K::global}, {"__global", K::global}, {"local", K::local}, {"__local", K::local},
        {"constant", K::constant}, {"__constant", K::constant},
        {"private", K::private_}, {"__private", K::private_},
        {"read_only", K::access}, {"__read_only", K::access}, {"write_only", K::access},
        {"__write_only", K::access}, {"read_write", K::access}, {"__read_write", K::access},

        {"typedef", K::typedef_}, {"extern", K::extern_}, {"static", K::static_},
        {"auto", K::other_storage}, {"register", K::other_storage},
        {"inline", K::inline_}, {"__inline", K::inline_}, {"__inline__", K::inline_},
        {"kernel", K::kernel}, {"__kernel", K::kernel},
        {"__attribute", K::attribute}, {"__attribute__", K::attribute},

        {"if", K::if_}, {"else", K::else_}, {"for", K::for_}, {"while", K::while_}, {"do", K::do_},
        {"switch", K::switch_}, {"case", K::case_}, {"default", K::default_},
        {"break", K::break_}, {"continue", K::continue_}, {"return", K::return_}, {"goto", K::goto_},

        {"sizeof", K::size_of}, {"vec_step", K::vec_step},
        {"__alignof", K::align_of}, {"__alignof__", K::align_of}, {"_Alignof", K::align_of},
        {"true", K::true_}, {"false", K::false_},
        {"__func__", K::function_name}, {"__FUNCTION__", K::function_name},
        {"__asm", K::assembly}, {"__asm__", K::assembly}, {"_Static_assert", K::static_assertion},
    };
    // clang-format on
    if (!token.is_name()) return Keyword::none;
    const auto found = keywords.find(token.text);
    return found == keywords.end() ? Keyword::none : found->second;
}

}  // namespace fragpu::compiler::clc::checker
