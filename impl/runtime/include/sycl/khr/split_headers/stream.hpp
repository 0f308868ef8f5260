#pragma once

#include <sycl/stream.hpp>
#include <sycl/version.hpp>
