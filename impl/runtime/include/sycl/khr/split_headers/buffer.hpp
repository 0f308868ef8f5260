#pragma once

#include <sycl/buffer.hpp>
#include <sycl/properties.hpp>
#include <sycl/version.hpp>
