// Includes every public header but clc.hpp, opengl.hpp and opencl.hpp. docs/reference.md is a map of them.
#pragma once

#include <fragpu/algorithm.hpp>
#include <fragpu/args.hpp>
#include <fragpu/device_info.hpp>
#include <fragpu/element.hpp>
#include <fragpu/error.hpp>
#include <fragpu/expression.hpp>
#include <fragpu/gpu.hpp>
#include <fragpu/half.hpp>
#include <fragpu/memory.hpp>
#include <fragpu/operators.hpp>
#include <fragpu/options.hpp>
#include <fragpu/program.hpp>
#include <fragpu/range.hpp>
#include <fragpu/readback.hpp>
#include <fragpu/shape.hpp>
#include <fragpu/signal.hpp>
#include <fragpu/signature.hpp>
#include <fragpu/sparse.hpp>
#include <fragpu/timer.hpp>
#include <fragpu/views.hpp>
