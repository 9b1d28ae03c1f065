#include "kernel/rewrite.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "kernel/helpers.hpp"
#include "kernel/literals.hpp"
#include "kernel/names.hpp"
#include "kernel/own_indices.hpp"
#include "kernel/spelling.hpp"
#include "kernel/zero_results.hpp"

namespace fragpu::kernel {
namespace {

/// Each near read holds registers for the whole of a fragment.
constexpr std::size_t max_near_reads = 64;

/// If the tokens are a sum of `index` and literals, such as `index + 2 - 1`, the sum of the literals.
std::optional<int> offset_from(std::string_view index, TokenSpan tokens) {
    constexpr long long max_offset = 1 << 20;
    long long offset = 0;
    long long sign = 1;
    bool has_index = false;
    for (const Token& token : tokens) {
        if (token == "+" || token == "-") {
            if (token == "-") sign = -sign;
        } else if (const auto literal = integer_value(token)) {
            offset += std::exchange(sign, 1) * *literal;
        } else if (token != index || sign < 0 || std::exchange(has_index, true)) {
            return std::nullopt;
        }
    }
    return has_index && std::abs(offset) <= max_offset ? std::optional(static_cast<int>(offset))
                                                       : std::nullopt;
}

class Rewriter {
public:
    Rewriter(const Code& code, Kernel& kernel)
        : code_(code),
          tokens_(code.tokens()),
          kernel_(kernel),
          spelling_(code),
          own_indices_(kernel.dialect.sure_reads ? own_index_range(code, kernel) : OwnIndexRange()) {
        for (std::size_t at = 0; at < kernel.parameters.size(); ++at)
            parameters_[kernel.parameters[at].name] = at;
    }

    void run() {
        const HelperCalls helpers = find_helper_calls(code_, kernel_);
        kernel_.helper_code = helpers.code;
        const std::map<std::size_t, std::string> zeros = zero_results(code_);
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            // As one token, in which no error's search for a name can end.
            if (const auto zero = zeros.find(at); zero != zeros.end())
                kernel_.body.push_back({.text = zero->second, .offset = tokens_[at].offset, .spaces = 1});
            kernel_.body.push_back(tokens_[at]);
            if (tokens_[at] == "size_of") {
                at = rewrite_size_of(at);
            } else if (tokens_[at] == "extent_of") {
                at = rewrite_extent_of(at);
            } else if (const auto value = double_value(tokens_[at])) {
                kernel_.body.back().text = exact_double(*value);
            } else if (const auto helper = helpers.names.find(at); helper != helpers.names.end()) {
                kernel_.body.back().text = helper->second;
            } else if (tokens_[at].is_name()) {
                kernel_.body.back().text = generated_name(at);
            }
        }
    }

private:
    std::string generated_name(std::size_t at) {
        const Token& token = tokens_[at];
        const auto found = parameters_.find(token.text);
        if (found == parameters_.end() || !code_.is_call(at)) return spelling_.of(at);
        if (kernel_.parameters[found->second].is_array()) return accessor(at, found->second);
        if (!is_built_in_function(token.text) && !spelling_.is_struct(token.text)) {
            code_.source().fail_at(token.offset, "'", token.text,
                                   "' is a single value; in the parameter list, '", token.text,
                                   "[]' declares an array");
        }
        return spelling_.of(at);
    }

    std::string accessor(std::size_t at, std::size_t array) {
        const Parameter& parameter = kernel_.parameters[array];
        const std::vector<TokenSpan> indices = code_.arguments(at);
        if (indices.size() != parameter.rank) {
            code_.source().fail_at(tokens_[at].offset, "'", parameter.name, "' takes ",
                                   count_of(parameter.rank, "index", "indices"), ", not ", indices.size(),
                                   ": it is declared as '", to_string(parameter), "'");
        }
        const std::optional<std::size_t> near = near_read(array, indices, own_indices_.contains(at));
        return near ? names::near_read(*near) : names::accessor(array);
    }

    /// This goes by the indices' names alone. Unless `is_sure` it is a guess, which the generated code
    /// checks.
    std::optional<std::size_t> near_read(std::size_t array, const std::vector<TokenSpan>& indices,
                                         bool is_sure) {
        if (indices.size() != kernel_.signature.indices.size()) return std::nullopt;
        NearRead read{.parameter = array, .is_sure = is_sure};
        for (std::size_t axis = 0; axis < indices.size(); ++axis) {
            const std::optional<int> offset = offset_from(kernel_.signature.indices[axis], indices[axis]);
            if (!offset) return std::nullopt;
            read.offsets[axis] = *offset;
        }
        std::vector<NearRead>& reads = kernel_.near_reads;
        const auto position = static_cast<std::size_t>(std::ranges::find(reads, read) - reads.begin());
        if (position == max_near_reads) return std::nullopt;
        if (position == reads.size()) reads.push_back(read);
        return position;
    }

    /// The array that `size_of` or `extent_of` asks about, or the number of parameters for `gpu`.
    std::size_t subject(std::size_t at, std::size_t argument_count, std::string_view usage) const {
        const std::vector<TokenSpan> arguments =
            code_.is_call(at) ? code_.arguments(at) : std::vector<TokenSpan>();
        if (arguments.size() != argument_count || arguments[0].size() != 1) {
            code_.source().fail_at(tokens_[at].offset, "expected ", usage,
                                   ", where a is an array parameter or gpu");
        }
        const Token& name = arguments[0][0];
        if (name == "gpu") return kernel_.parameters.size();
        const auto found = parameters_.find(name.text);
        if (found == parameters_.end() || !kernel_.parameters[found->second].is_array()) {
            code_.source().fail_at(name.offset, "'", name.text, "' is not an array parameter");
        }
        return found->second;
    }

    bool is_result(std::size_t subject) const { return subject == kernel_.parameters.size(); }

    /// Returns the last token that it replaced.
    std::size_t rewrite_size_of(std::size_t at) {
        const std::size_t array = subject(at, 1, "size_of(a)");
        const std::string layout =
            is_result(array) ? std::string(names::result_layout) : names::layout(array);
        kernel_.body.back().text = concat("fragpu_size(", layout, ')');
        return code_.partner(at + 1);
    }

    /// Replaces the tokens up to the comma, and returns the comma.
    std::size_t rewrite_extent_of(std::size_t at) {
        const std::size_t array = subject(at, 2, "extent_of(a, axis)");
        const TokenSpan axis = code_.arguments(at)[1];
        if (const auto literal = axis.size() == 1 ? integer_value(axis[0]) : std::nullopt) {
            if (*literal >= static_cast<long long>(Shape::max_rank)) {
                code_.source().fail_at(axis[0].offset, "axes are numbered from 0 to 3");
            }
            kernel_.axis_uses.push_back({array, static_cast<std::size_t>(*literal), axis[0].offset});
        }
        const std::string extents =
            is_result(array) ? std::string(names::result_extents) : names::extents(array);
        kernel_.body.back().text = concat("fragpu_extent(", extents, ',');
        return at + 3;
    }

    const Code& code_;
    const Tokens& tokens_;
    Kernel& kernel_;
    Spelling spelling_;
    OwnIndexRange own_indices_;
    std::map<std::string, std::size_t> parameters_;
};

}  // namespace

void rewrite(const Code& code, Kernel& kernel) { Rewriter(code, kernel).run(); }

}  // namespace fragpu::kernel
