#include "array/job.hpp"

#include "array/node.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {

std::shared_ptr<Device> common_device(std::string_view call, std::initializer_list<Term> terms) {
    std::shared_ptr<Device> device;
    for (const Term& term : terms) {
        const std::shared_ptr<Device>& own = term.node().device;
        if (device && own && own != device)
            fail(Errc::wrong_gpu, call, " was given arrays of different GPUs");
        if (!device) device = own;
    }
    return device;
}

}  // namespace fragpu::algorithms
