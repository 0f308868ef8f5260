#pragma once

#include <sycl/properties.hpp>
#include <sycl/queue.hpp>
#include <sycl/version.hpp>
