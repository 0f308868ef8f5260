#pragma once

#include <sycl/info.hpp>
#include <sycl/version.hpp>
