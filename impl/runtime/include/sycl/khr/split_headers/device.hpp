#pragma once

#include <sycl/device_selector.hpp>
#include <sycl/platform.hpp>
#include <sycl/version.hpp>
