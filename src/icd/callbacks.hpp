// A program's callbacks run in order on a thread of their own, with no lock held. So one can make any call,
// even a blocking one, and a slow one does not hold the device up.
#pragma once

#include <functional>

namespace fragpu::icd {

/// Once the process is exiting, it is dropped.
void call_back(std::function<void()> callback);

/// Lets the callbacks that are due return first, as many programs expect of a call that waits. It gives up
/// after a second, since one may itself be waiting for the caller.
void wait_for_callbacks();

}  // namespace fragpu::icd
