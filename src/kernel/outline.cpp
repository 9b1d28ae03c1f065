#include "kernel/outline.hpp"

#include "kernel/code.hpp"
#include "kernel/f64_guards.hpp"
#include "kernel/signature.hpp"

namespace fragpu::kernel {

Outline outline(std::string_view name, std::string_view source, const DeviceInfo& device) {
    const Code code(name, source, dialect_of(device));
    const Signature signature = read_signature(code);
    Outline result;
    result.uses_f64 = uses_f64(code, {});
    result.index_count = signature.indices.size();
    for (const Result& each : signature.results) {
        result.result_types.push_back(each.type_name);
        result.result_names.push_back(each.name);
    }
    for (std::size_t at = 0; at < code.tokens().size(); ++at) {
        const std::string& called = code.tokens()[at].text;
        if (code.is_call(at) && !result.calls.contains(called))
            result.calls[called] = code.arguments(at).size();
    }
    return result;
}

}  // namespace fragpu::kernel
