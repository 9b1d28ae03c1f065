#include "clc/plan.hpp"

#include <algorithm>

#include "support/fail.hpp"
#include "support/text.hpp"

namespace fragpu::clc {

void refuse_if_cancelled(const Code& code, const Work& work) {
    if (work.is_cancelled != nullptr && *work.is_cancelled)
        fail(Errc::no_context, "OpenCL kernel '", code.kernel.name, "' was cancelled");
}

Error fault_of_item(const Code& code, std::size_t place, const Sizes& item, std::string_view what) {
    const std::size_t axes = item[2] > 0 ? 3 : item[1] > 0 ? 2 : 1;
    const std::string id = axes == 1 ? concat(item[0]) : concat('(', join(std::span(item).first(axes)), ')');
    return {Errc::check_failed,
            code.unit->source.report(place, concat("work-item ", id, " of '", code.kernel.name, "' ", what))};
}

std::string bad_access(const compiler::clc::Object& object, std::size_t object_bytes, std::string_view verb,
                       std::int64_t offset, std::size_t bytes) {
    const auto size = static_cast<std::int64_t>(bytes);
    const auto end = static_cast<std::int64_t>(object_bytes);
    const std::string in_bytes =
        concat(verb, ' ', count_of(bytes, "byte", "bytes"), " at byte ", offset, " of '", object.name, '\'');
    if (offset >= 0 && offset + size <= end) {
        // Then it is misaligned, or so far outside that its address has wrapped.
        if (offset % size == 0) return concat(verb, " far outside '", object.name, "'");
        return concat(in_bytes, ", which is not a multiple of ", bytes);
    }
    const auto element = static_cast<std::int64_t>(std::max<std::size_t>(object.element_bytes, 1));
    // Elements would mislead if the last is only partly there, or if the access starts in one that exists.
    if (end % element != 0 || (offset >= 0 && offset < end))
        return concat(in_bytes, ", which has ", count_of(object_bytes, "byte", "bytes"));
    const std::int64_t index = (offset < 0 ? offset - element + 1 : offset) / element;
    return concat(verb, " element ", index, " of '", object.name, "', which has ", end / element);
}

}  // namespace fragpu::clc
