#pragma once

// The bundled runtime: a subset of SYCL 2020 on OpenCL. What it lacks does not compile.

#include <sycl/accessor.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/backend.hpp>
#include <sycl/buffer.hpp>
#include <sycl/context.hpp>
#include <sycl/device.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/event.hpp>
#include <sycl/exception.hpp>
#include <sycl/handler.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/legacy_accessor.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/platform.hpp>
#include <sycl/properties.hpp>
#include <sycl/queue.hpp>
#include <sycl/stream.hpp>
#include <sycl/usm.hpp>
#include <sycl/usm_allocator.hpp>
#include <sycl/version.hpp>

// The specification's own examples print and assert without including these.
#include <cassert>
#include <iostream>
