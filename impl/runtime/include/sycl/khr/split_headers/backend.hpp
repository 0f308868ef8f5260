#pragma once

#include <sycl/backend.hpp>
#include <sycl/version.hpp>
