#pragma once

// The bundled runtime: a subset of SYCL 2020 on OpenCL. What it lacks does not compile.

#define SYCL_LANGUAGE_VERSION 202012L
#define SYCL_KHR_QUEUE_EMPTY_QUERY 1
#define SYCL_KHR_QUEUE_FLUSH 1
#define SYCL_EXTERNAL

#include <sycl/accessor.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/buffer.hpp>
#include <sycl/context.hpp>
#include <sycl/device.hpp>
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
#include <sycl/usm.hpp>
#include <sycl/usm_allocator.hpp>
